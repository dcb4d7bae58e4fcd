package io.lading.cli.unattended;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lading.cli.support.Contract;
import io.lading.common.database.Sql;
import io.lading.engine.support.Io;
import io.lading.engine.support.Warehouse;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a person does to runs and positions, and the trail that it leaves. */
class OperatingTest extends Contract {
    private static final String VIEW_AND_READER = """
            loads:
              items: {from: {files: inbox/*.csv}, columns: {id: int}}
            steps:
              reader: {sql: INSERT INTO taken SELECT id FROM staging.items_valid}
              last: {sql: INSERT INTO taken VALUES (0), after: [reader]}
            """;
    private static final String TAKEN = "SELECT id FROM taken ORDER BY id";

    @BeforeEach
    void createTarget() {
        warehouse.execute("CREATE TABLE taken (id int)");
        project.write("inbox/items.csv", "id\n1\n2\n");
    }

    @Test
    void aSkippedStepStaysSkippedAndTheRowsThatItWouldHaveReadStayOnOffer() {
        pipeline(VIEW_AND_READER);
        warehouse.execute("ALTER TABLE taken ADD CONSTRAINT closed CHECK (id < 1)");
        run().fails("closed");
        project.lading("skip", "reeder", "--reason", "x").isRefused("did you mean 'reader'");
        project.lading("skip", "stage_items", "--reason", " ").isRefused("--reason");
        assertThat(project.lading("skip", "reader", "--reason", "closed for audit")
                        .succeeds()
                        .out())
                .contains("accept_items, reader", "resume 1");
        assertThat(project.lading("status").out())
                .contains("What failed has been skipped")
                .doesNotContain("BLOCKED");
        resume().succeeds();
        assertThat(warehouse.rows(TAKEN)).containsExactly("0");
        assertThat(warehouse.row("SELECT note FROM etl.step_control WHERE step_name = 'reader'"))
                .endsWith(": closed for audit");
        assertThat(warehouse.rows("SELECT action_name FROM etl.audit_trail ORDER BY audit_id"))
                .containsExactly("apply", "skip", "resume");
        warehouse.execute("ALTER TABLE taken DROP CONSTRAINT closed");
        run().succeeds();
        assertThat(warehouse.rows(TAKEN)).containsExactly("0", "0", "1", "2");
    }

    @Test
    void anOpenLoadCannotBeSkipped() {
        load("{from: {files: inbox/*.csv}, columns: {id: int}, into: {table: taken, mode: append, batch_rows: 1}}");
        warehouse.execute("ALTER TABLE taken ADD CONSTRAINT closed CHECK (id < 2)");
        run().fails("closed");
        project.lading("skip", "items", "--reason", "x").isRefused("checkpoint abandon items");
    }

    @Test
    void onlyRunsWhatItNamesAndAcceptsNoRowsThatNobodyRead() {
        pipeline(VIEW_AND_READER);
        run("--only", "items").succeeds();
        assertThat(steps())
                .containsExactly(
                        "accept_items|SKIPPED|0",
                        "last|SKIPPED|0",
                        "load_items|COMPLETED|1",
                        "reader|SKIPPED|0",
                        "stage_items|COMPLETED|1",
                        "validate_items|COMPLETED|1");
        run("--only", "load_items,reader").succeeds();
        run().succeeds();
        assertThat(warehouse.rows(TAKEN)).containsExactly("0", "1", "2");
    }

    @Test
    void anEnvironmentReplacesConnectionsAndParamsAndAResumeKeepsToIt() {
        Warehouse production = connectErp(engine);
        String erp = Io.get(() -> Files.readString(project.folder().resolve("lading.yaml")));
        project.write(
                "lading.yaml",
                "environments:\n  prod:\n    params: {n: 2}\n    " + erp.replace("{erp:", "{warehouse:"));
        pipeline("params: {n: 1}\nsteps: {note: {sql: \"INSERT INTO taken VALUES (:n)\"}}");
        run("--env", "prd").isRefused("did you mean 'prod'");
        run().succeeds();
        run("--env", "prod").fails("--env prod");
        production.execute("CREATE TABLE taken (id int)");
        resume().isRefused("began with --env prod");
        project.set("LADING_ENV", "prod");
        resume().succeeds();
        assertThat(List.of(warehouse.rows(TAKEN), production.rows(TAKEN))).containsExactly(List.of("1"), List.of("2"));
    }

    @Test
    void withOneSlotPriorityGoesFirstAndThenTheLongestPath() {
        pipeline("""
                steps:
                  short: {sql: SELECT 1}
                  long: {sql: SELECT 1}
                  tail: {sql: SELECT 1, after: [long], priority: -1}
                  urgent: {sql: SELECT 1, priority: 5}
                """);
        project.set("LADING_WORKER_SLOTS", "1");
        cluster("coordinator", "worker");
        run().succeeds();
        assertThat(warehouse.rows("SELECT step_name FROM etl.step_control ORDER BY started_at"))
                .containsExactly("urgent", "long", "short", "tail");
    }

    @Test
    void aPositionIsPreviewedBeforeItIsSet() {
        warehouse.execute(
                "CREATE TABLE source (id int, changed «timestamp|datetime2»)",
                "INSERT INTO source VALUES (1, '2026-01-01'), (2, '2026-01-02'), (3, '2026-01-03')");
        load("{from: {table: source, watermark: changed}, into: {table: dw.items, mode: merge, key: [id]}}");
        cluster("coordinator", "worker");
        run().succeeds();
        project.lading("checkpoint", "set", "items", "2026-01-01").isRefused("--reason");
        project.lading("checkpoint", "set", "items", "2999-01-01", "--reason", "x")
                .isRefused("after the source's clock");
        assertThat(project.lading("checkpoint", "set", "items", "2026-01-01", "--reason", "x")
                        .succeeds()
                        .out())
                .contains("read again: 2", "changed 2026-01-02T00:00:00, id 2", "Nothing has changed");
        assertThat(project.lading("checkpoint", "show").out()).contains("2026-01-03T00:00:00");

        project.lading("checkpoint", "set", "items", "2026-01-01", "--reason", "a bad export", "--yes")
                .succeeds();
        assertThat(run().succeeds().counts()).isEqualTo("staged 2, unchanged 2");
        warehouse.execute("INSERT INTO source VALUES (4, '2026-01-04'), (5, '2026-01-05')");
        assertThat(project.lading(
                                "checkpoint", "set", "items", "2026-01-04", "--reason", "a test row", "--yes", "--json")
                        .json()
                        .at("/skipped/rows")
                        .asInt())
                .isEqualTo(1);
        run().succeeds();
        assertThat(warehouse.rows("SELECT id FROM dw.items ORDER BY id")).containsExactly("1", "2", "3", "5");
        assertThat(warehouse.rows(
                        "SELECT detail FROM etl.audit_trail WHERE action_name = 'set position' ORDER BY audit_id"))
                .hasSize(2)
                .first()
                .isEqualTo(
                        "from 2026-01-03T00:00:00 to 2026-01-01T00:00:00, replaying 2 rows and skipping 0: a bad export");
    }

    @Test
    void eachDefinitionChangeIsAuditedWithItsDiffAndARemovedPipelineIsGone() {
        pipeline("steps:\n  a: {script: a.sql}\n");
        project.write("a.sql", "SELECT 1\n");
        project.write("pipelines/old.yaml", "pipeline: old\nschedule: '* * * * *'\nsteps: {b: {sql: SELECT 1}}");
        project.lading("apply").succeeds();
        project.write("a.sql", "SELECT 2\n");
        project.remove("pipelines/old.yaml");
        assertThat(project.lading("apply").succeeds().out()).containsPattern("old +removed");
        project.lading("apply").succeeds();
        assertThat(warehouse.rows("SELECT action_name, subject FROM etl.audit_trail ORDER BY audit_id"))
                .containsExactly("apply|nightly", "apply|old", "apply|nightly", "remove|old");
        assertThat(warehouse
                        .rows("SELECT detail FROM etl.audit_trail ORDER BY audit_id")
                        .get(2))
                .endsWith("--- a.sql\n+++ a.sql\n@@ -1,1 +1,1 @@\n-SELECT 1\n+SELECT 2");
        assertThat(warehouse.rows("SELECT pipeline_name FROM etl.pipeline_control"))
                .containsExactly("nightly");
    }

    @Test
    void theReportPutsTroubleFirstAndShowsTrends() {
        load("{from: {files: inbox/*.csv}, columns: {id: int}, into: {table: taken, mode: append}}");
        cluster("coordinator", "worker");
        run().succeeds();
        project.write("inbox/items.csv", "id\nnone\n");
        run().fails();
        deliver("id\n3\n4\n5\n6\n");
        awaitRows("SELECT kind FROM etl.alert_log", "RUN_FAILED");
        assertThat(project.lading("report").succeeds().out())
                .startsWith("Last 24h: 1 failed, 2 completed; 6 rows loaded, 1 rejected")
                .containsSubsequence("FAILED", "COMPLETED", "RUN_FAILED", "▅█");
        JsonNode trend = project.lading("report", "--json").json().at("/trends/0");
        assertThat(trend.get("failed_percent") + " " + trend.get("rows_trend") + " "
                        + trend.get("seconds_trend").size())
                .isEqualTo("33 [2,4] 2");
    }

    @Test
    void retentionRemovesWhatIsOldAndKeepsReceiptsAndTheLatestRun() {
        project.write("lading.yaml", "retention: {history: 30d, rejects: 10d, staging: 2d}");
        pipeline(
                "loads:\n  items: {from: {files: inbox/*.csv}, columns: {id: int}, max_rejected: 100%, into: {table: taken, mode: append}}\nsteps: {one: {sql: SELECT 1}}");
        deliver("id\n1\n" + "bad\n".repeat(2500));
        deliver("id\n2\nbad\n");
        Supplier<String> prune =
                () -> project.lading("prune", "--json").succeeds().json().get(0).toString();
        assertThat(prune.get()).contains("\"runs\":0,\"rejected_rows\":0,\"staged_loads\":0");

        Instant longAgo = Instant.now().minus(Duration.ofDays(40));
        Stream.of(
                        "lading_run SET completed_at = {}",
                        "lading_alert SET raised_at = {}",
                        "lading_load SET changed_at = {} WHERE batch_id = 1")
                .forEach(change -> warehouse.database().execute(Sql.of("UPDATE etl." + change, longAgo)));
        warehouse
                .database()
                .execute(Sql.of(
                        "UPDATE etl.lading_load SET changed_at = {} WHERE batch_id = 2",
                        Instant.now().minus(Duration.ofDays(3))));
        assertThat(prune.get()).contains("\"runs\":1,\"rejected_rows\":2500,\"staged_loads\":1");
        assertThat(Stream.of(
                                "etl.batch_control",
                                "etl.data_quality_log",
                                "etl.rejected_rows",
                                "etl.lading_step_mark",
                                "etl.step_attempts",
                                "etl.alert_log",
                                "staging.items_raw",
                                "etl.file_receipts")
                        .map(table -> warehouse.row("SELECT COUNT(*) FROM " + table)))
                .containsExactly("1", "1", "1", "1", "4", "0", "0", "2");
    }
}
