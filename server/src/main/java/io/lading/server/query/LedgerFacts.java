package io.lading.server.query;

import io.lading.common.control.Paging;
import io.lading.common.control.Run;
import io.lading.common.database.Database;
import io.lading.common.database.Migrations;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.engine.api.LoadAdmin;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one database's ledger says of its loads and exports. One that has no ledger yet says nothing. */
public record LedgerFacts(Database database) {
    private static final SqlFile SQL = SqlFile.of(LedgerFacts.class, "ledger-facts");

    /** The rejected rows of a load that its next run tries again, and the run that lists them. */
    public record Outstanding(long rows, long batchId) {}

    /** A file that an export has delivered. */
    public record Export(
            long batchId, String step, String file, long rows, long bytes, String sha256, Instant deliveredAt) {}

    /** By load. */
    public Map<String, Outstanding> outstandingRejects() {
        return ask(session -> session.query(
                        SQL.get("outstanding-rejects"),
                        row -> Map.entry(
                                row.text("load_name"), new Outstanding(row.count("n"), row.count("batch_id")))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** How far each incremental load has come, by load. */
    public Map<String, String> positions() {
        return ask(session -> new LoadAdmin(session).positions()).stream()
                .collect(Collectors.toMap(LoadAdmin.Reached::load, LoadAdmin.Reached::position));
    }

    /** The newest of one run, or of all. */
    public List<Export> exports(@Nullable Run run, Paging paging) {
        return ask(session -> session.query(
                SQL.get("exports")
                        .with("filter", run == null ? Sql.text("1 = 1") : Sql.of("run_uuid = {}", run.uuid()))
                        .with("page", paging.clause()),
                row -> new Export(
                        row.count("batch_id"),
                        row.text("step_name"),
                        row.text("file_name"),
                        row.count("row_count"),
                        row.count("size_bytes"),
                        row.text("sha256"),
                        row.instant("delivered_at"))));
    }

    private <T> List<T> ask(Function<Session, List<T>> question) {
        return database.call(session -> Migrations.LEDGER.isPresent(session) ? question.apply(session) : List.of());
    }
}
