package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.lading.cli.support.Contract;
import io.lading.common.control.ControlStore;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the coordinators read of a long queue does not depend on when PostgreSQL last took its statistics. */
class StatisticsTest extends Contract {
    @BeforeEach
    void queueManyRuns() {
        assumeFalse(engine.isSqlServer(), "it reads PostgreSQL's statistics and plans");
        pipeline("steps: {one: {sql: SELECT 1}}");
        project.lading("migrate").succeeds();
        warehouse.execute(
                "ALTER TABLE etl.lading_run SET (autovacuum_analyze_threshold = 1000000, autovacuum_vacuum_threshold = 1000000,"
                        + " autovacuum_vacuum_insert_threshold = -1)",
                """
        INSERT INTO etl.lading_run (run_uuid, pipeline_name, trigger_key, triggered_by, status, holder, version_hash, project_folder,
                                    parameters, forced, tidied, announced, submitted_at, stale_at)
        SELECT n, 'other', n, 'test', 'QUEUED', 'cluster', '', '', '{}', 0, 1, 1, now(), now() FROM generate_series(1, 2000) n
        """);
    }

    @Test
    void aCoordinatorAnalyzesATableThatHasDoubled() {
        warehouse.execute("UPDATE etl.lading_run SET status = 'COMPLETED'");
        pipeline("""
        steps:
          wait:
            timeout: 30s
            retries: 0
            sql: |
              DO $$ BEGIN
                WHILE (SELECT reltuples FROM pg_class WHERE oid = CAST('etl.lading_run' AS regclass)) < 2000 LOOP
                  PERFORM pg_sleep(0.02);
                END LOOP;
              END $$
        """);
        run().succeeds();
        try (ControlStore store = new ControlStore(warehouse.login(), project.settings(), 3)) {
            assertThat(store.statistics().refresh()).doesNotContain("lading_run");
            warehouse.execute("UPDATE etl.lading_run SET parameters = repeat(' ', 1000)");
            assertThat(store.statistics().refresh()).contains("lading_run");
        }
    }

    @Test
    void statisticsOfALongQueueDoNotMakeARoundReadItsHistory() {
        warehouse.execute(
                "ANALYZE etl.lading_run", "UPDATE etl.lading_run SET status = 'COMPLETED' WHERE batch_id < 1000");
        SqlFile schedule = SqlFile.of(ControlStore.class, "schedule", "postgresql");
        Sql durations = schedule.get("past-durations").with("pipeline", "other").with("batch_id", 1000L);
        assertThat(List.of(
                        schedule.get("head-of-next-queue").with("after", ""),
                        schedule.get("queued-by-commands"),
                        durations))
                .allSatisfy(query -> assertThat(plan(query))
                        .anyMatch(line -> line.contains("on lading_run"))
                        .noneMatch(line ->
                                line.matches(".*(rows=\\d{3,}[.\\d]* loops|Rows Removed by Filter: \\d{3,}).*")));

        warehouse.execute("UPDATE etl.lading_run SET status = 'FAILED'");
        assertThat(plan(durations)).anyMatch(line -> line.endsWith("Rows Removed by Filter: 100"));
    }

    private List<String> plan(Sql query) {
        return warehouse.database().query(Sql.of("EXPLAIN ANALYZE {}", query), row -> row.text("QUERY PLAN"));
    }
}
