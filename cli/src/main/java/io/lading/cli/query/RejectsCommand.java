package io.lading.cli.query;

import io.lading.cli.Lading;
import io.lading.cli.Services;
import io.lading.cli.Subcommand;
import io.lading.cli.output.Printable;
import io.lading.cli.output.Rows;
import io.lading.common.control.Run;
import io.lading.common.database.Database;
import io.lading.common.database.Migrations;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.definition.Definition;
import io.lading.common.error.UsageException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "rejects", description = "Lists the faults of a run's rejected rows, with file, line and value.")
public final class RejectsCommand extends Subcommand {
    private static final int ROWS_TO_READ = 1000;
    private static final List<String> HEADER = List.of(
            "load_name",
            "source_file",
            "source_line",
            "source_key",
            "column_name",
            "raw_value",
            "error_type",
            "detail");

    @Parameters(arity = "0..1", paramLabel = "RUN", description = "Default: the latest run.")
    @Nullable
    Long batchId;

    @Option(names = "--json", description = "Prints them all, as JSON.")
    boolean json;

    @Option(names = "--csv", description = "Prints them all, as CSV that is safe to open in a spreadsheet.")
    boolean csv;

    @Override
    public Integer call() {
        Lading lading = lading();
        if (json && csv) {
            throw new UsageException("Give --json or --csv, not both.");
        }
        try (Services services = lading.services()) {
            Run run = findRun(services.store(), batchId);
            Definition definition = services.store().versions().get(run.versionHash());
            Rows rows = csv ? Rows.csv(lading.out(), HEADER, true) : Rows.table(lading.out(), HEADER, json);
            List<Database> databases = definition.pipeline().loads().stream()
                    .filter(load -> load.options().enabled())
                    .map(load -> services.database(load.options().connection(), definition.resources()))
                    .distinct()
                    .toList();
            long faults = databases.stream()
                    .mapToLong(database -> list(database, run, rows))
                    .sum();
            if (faults == 0 && !json && !csv) {
                lading.out().println("Run " + run.batchId() + " rejected no rows.");
            } else {
                rows.end();
            }
            if (faults > ROWS_TO_READ && !json && !csv) {
                lading.err()
                        .println("The table stops at " + Printable.count(ROWS_TO_READ) + " of "
                                + Printable.count(faults) + " faults. --csv and --json give them all.");
            }
        }
        return 0;
    }

    private long list(Database database, Run run, Rows rows) {
        try (Session session = database.session()) {
            if (!Migrations.LEDGER.isPresent(session)) {
                return 0;
            }
            Sql faults = Sql.of("FROM {etl}.data_quality_log WHERE run_uuid = {}", run.uuid());
            Sql limit =
                    json || csv ? Sql.EMPTY : Sql.of("OFFSET 0 ROWS FETCH NEXT {} ROWS ONLY", Sql.number(ROWS_TO_READ));
            Sql query = Sql.of(
                    "SELECT {} {} ORDER BY load_name, source_file, source_line, column_name {}",
                    Sql.text(String.join(", ", HEADER)),
                    faults,
                    limit);
            // PostgreSQL's driver streams a result only inside a transaction.
            session.transaction(() -> session.execute(query, rows::addAll));
            return session.count(Sql.of("SELECT COUNT(*) AS n {}", faults));
        }
    }
}
