package io.lading.cli.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which steps run, and when. */
class OrderTest extends Contract {
    @ParameterizedTest
    @ValueSource(strings = {"share-group", "consumer-group"})
    void aFailureBlocksOnlyItsDescendantsAndAResumeRunsOnlyThose(String dispatch) {
        project.set("LADING_DISPATCH", dispatch);
        warehouse.execute("CREATE TABLE ran (step varchar(1))");
        Map<String, String> after = Map.of("D", "A", "F", "B", "G", "B, C", "H", "C", "I", "E, F", "J", "G");
        pipeline(Stream.of("ABCDEFGHIJ".split(""))
                .map(step -> "  %s: {sql: \"INSERT INTO %s VALUES ('%s')\", after: [%s]}"
                        .formatted(step, step.equals("E") ? "broken" : "ran", step, after.getOrDefault(step, "")))
                .collect(joining("\n", "steps:\n", "\n")));
        run().fails("Step E failed", "broken", "Blocked: I", "lading resume 1");
        assertThat(warehouse.rows("SELECT step FROM ran ORDER BY step"))
                .containsExactly("A", "B", "C", "D", "F", "G", "H", "J");
        assertThat(steps()).contains("E|FAILED|1", "I|BLOCKED|0");

        warehouse.execute("DELETE FROM ran");
        project.edit(PIPELINE, "broken", "ran");
        resume().succeeds();
        assertThat(warehouse.rows("SELECT step FROM ran ORDER BY step")).containsExactly("E", "I");
        assertThat(warehouse.row("SELECT batch_id, batch_status FROM etl.batch_control"))
                .isEqualTo("1|COMPLETED");
        assertThat(project.lading("status").succeeds().out())
                .containsPattern("E +COMPLETED +2")
                .contains("Run 1 COMPLETED");
    }

    @Test
    void whenAndEnabledDecideWhatFollowsAFailure() {
        pipeline("""
            steps:
              broken: {sql: SELECT 1 / 0}
              tidy: {sql: SELECT 1, after: [broken], when: always}
              warn: {sql: SELECT 1, after: [broken], when: failed}
              off: {sql: SELECT 1 / 0, enabled: false}
              past_off: {sql: SELECT 1, after: [off]}
              quiet: {sql: SELECT 1, after: [past_off], when: failed}
            """);
        run().fails("Step broken failed");
        assertThat(steps())
                .containsExactly(
                        "broken|FAILED|1",
                        "off|SKIPPED|0",
                        "past_off|COMPLETED|1",
                        "quiet|SKIPPED|0",
                        "tidy|COMPLETED|1",
                        "warn|COMPLETED|1");
        run().fails("Step broken failed");
        project.lading("resume", "1").isRefused("run 2 of nightly has started since");
    }

    @Test
    void aResumeDoesNotLoadBehindAStepThatHasGoneOn() {
        pipeline("""
            loads:
              items: {from: {files: inbox/*.csv}, columns: {id: int}, into: {table: dw.items, mode: append}}
            steps:
              total: {sql: SELECT 1, reads: [dw.items]}
              broken: {sql: SELECT 1 / 0}
            """);
        project.write("inbox/readme.txt", "");
        run().fails("Step broken failed");
        project.write("inbox/items.csv", "id\n1\n");
        project.edit(PIPELINE, "1 / 0", "1");
        assertThat(resume().succeeds().counts()).isEmpty();
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
    }

    @Test
    void stepsThatShareATableOrAPoolOfOneNeverOverlap() {
        project.write("lading.yaml", "pools: {narrow: 1}");
        pipeline("""
            steps:
              w1: {sql: SELECT 1, writes: [dw.t]}
              w2: {sql: SELECT 1, writes: [DW.T]}
              w3: {sql: SELECT 1, writes: [dw.t]}
              p1: {sql: SELECT 1, pool: narrow}
              p2: {sql: SELECT 1, pool: narrow, priority: 5}
              p3: {sql: SELECT 1, pool: narrow, priority: 1}
            """);
        run().succeeds();
        assertThat(warehouse.rows("""
            SELECT a.step_name FROM etl.step_attempts a JOIN etl.step_attempts b
            ON LEFT(a.step_name, 1) = LEFT(b.step_name, 1) AND a.step_name < b.step_name
            AND a.started_at < b.completed_at AND b.started_at < a.completed_at
            """)).isEmpty();
        assertThat(warehouse.rows(
                        "SELECT step_name FROM etl.step_attempts WHERE step_name LIKE 'p%' ORDER BY started_at"))
                .containsExactly("p2", "p3", "p1");
    }
}
