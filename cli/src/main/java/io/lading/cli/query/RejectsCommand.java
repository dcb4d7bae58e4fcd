package io.lading.cli.query;

import io.lading.cli.output.Printable;
import io.lading.cli.output.Tables;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.Paging;
import io.lading.common.control.Run;
import io.lading.common.error.UsageException;
import io.lading.server.query.Faults;
import io.lading.server.rows.CsvRows;
import io.lading.server.rows.Rows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "rejects", description = "Lists the faults of a run's rejected rows, with file, line and value.")
public final class RejectsCommand extends Subcommand {
    private static final int ROWS_TO_READ = 1000;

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
            Faults faults = Faults.of(
                    run, services.store().versions().get(run.versionHash()), services.connections(), lading.folder());
            if (json || csv) {
                faults.writeTo(
                        csv
                                ? new CsvRows(lading.out(), Faults.HEADER, true)
                                : Tables.of(lading.out(), Faults.HEADER, true));
            } else {
                print(run, faults);
            }
        }
        return 0;
    }

    private void print(Run run, Faults faults) {
        Paging.Page<Faults.Fault> page = faults.page(Paging.first(ROWS_TO_READ));
        if (page.items().isEmpty()) {
            lading().out().println("Run " + run.batchId() + " rejected no rows.");
            return;
        }
        Rows table = Tables.of(lading().out(), Faults.HEADER, false);
        page.items()
                .forEach(fault -> table.add(Arrays.asList(
                        fault.load(),
                        fault.file(),
                        fault.line(),
                        fault.key(),
                        fault.column(),
                        fault.rawValue(),
                        fault.errorType(),
                        fault.detail())));
        table.end();
        if (page.next() != null) {
            lading().err()
                    .println("The table stops at " + Printable.count(ROWS_TO_READ) + " of "
                            + Printable.count(faults.count()) + " faults. --csv and --json give them all.");
        }
    }
}
