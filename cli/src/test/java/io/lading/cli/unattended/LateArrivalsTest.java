package io.lading.cli.unattended;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.lading.cli.support.Contract;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What an operator is told of files, rejects and transactions that are still to come. */
class LateArrivalsTest extends Contract {
    private static final String ALERTS = "SELECT kind FROM etl.alert_log ORDER BY raised_at";

    @Test
    void aDayWithoutItsFileIsMissingUntilTheSameBackfillTakesIt() {
        load(
                "{from: {files: 'inbox/{window_start:yyyyMMdd}.csv', archive: done}, columns: {day: date}, into: {table: items, mode: window, column: day}}");
        project.write("inbox/20260101.csv", "day\n2026-01-01\n");
        project.write("inbox/20260103.csv", "day\n2026-01-03\n");
        Supplier<String> backfill = () -> project.lading("backfill", "--from", "2026-01-01", "--to", "2026-01-04")
                .succeeds()
                .err();
        assertThat(backfill.get()).contains("have had no delivery: 1.");
        assertThat(warehouse.rows("SELECT reason, batch_id FROM etl.missing_windows"))
                .containsExactly("NO_DELIVERY|2");

        project.write("inbox/20260102.csv", "day\n2026-01-02\n");
        assertThat(backfill.get()).contains("Window 2 of 3", "has completed").doesNotContain("Window 1");
        assertThat(warehouse.row("SELECT COUNT(*) FROM items")).isEqualTo("3");
        assertThat(warehouse.rows("SELECT * FROM etl.missing_windows")).isEmpty();
        assertThat(backfill.get()).contains("backfilled already");
    }

    @Test
    void anOutstandingRejectIsShownApartAndRaisesOneAlert() {
        warehouse.execute("CREATE TABLE source (id int)", "INSERT INTO source VALUES (-1), (2)");
        load(
                "{from: {table: source, watermark: id}, rules: {positive: id > 0}, max_rejected: 1, into: {table: items, mode: merge, key: [id]}}");
        run().succeeds();
        assertThat(project.lading("run").succeeds().out()).contains("outstanding from earlier runs: 1");
        assertThat(warehouse.rows("SELECT rows_rejected, rows_outstanding FROM etl.load_accounts ORDER BY batch_id"))
                .containsExactly("1|0", "1|1");
        assertThat(warehouse.rows(ALERTS)).containsExactly("SEVERE_REJECTS");
    }

    @Test
    void aTransactionThatStaysOpenIsNamedOnce() {
        assumeFalse(
                engine.isSqlServer(), "it needs the list of open transactions, and a reader that they do not block");
        warehouse.execute("CREATE TABLE source (id int)", "INSERT INTO source VALUES (2)");
        pipeline(
                "stale_after: 1h\nloads: {items: {from: {table: source, watermark: id}, into: {table: items, mode: append}}}");
        try (Session open = warehouse.database().session()) {
            open.transaction(() -> {
                open.execute(Sql.text("INSERT INTO source VALUES (1)"));
                run().succeeds();
                assertThat(warehouse.rows(ALERTS)).isEmpty();
                warehouse.execute(
                        "UPDATE etl.lading_position SET fingerprint = regexp_replace(fingerprint, '\\d{13}(?=[,}])', '1700000000000')");
                run().succeeds();
                run().succeeds();
            });
        }
        assertThat(warehouse.row("SELECT kind, message FROM etl.alert_log"))
                .startsWith("OPEN_TRANSACTION|")
                .contains("process ");
    }

    @Test
    void aResetWaitsForAnOpenLoad() {
        warehouse.execute(
                "CREATE TABLE source (id int)",
                "INSERT INTO source VALUES (1), (2)",
                "CREATE TABLE items (id int CONSTRAINT not_two CHECK (id <> 2))");
        load("{from: {table: source, watermark: id}, into: {table: items, mode: append, batch_rows: 1}}");
        run().fails("not_two");
        project.lading("checkpoint", "reset", "items", "--reason", "x").isRefused("abandon");
    }
}
