package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import io.lading.common.settings.Settings;
import io.lading.engine.support.Ports;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A wrong set-up gets a few lines that name the cause and the fix, from a real process. */
class SetUpErrorsTest extends Contract {
    @BeforeEach
    void defineOneStep() {
        pipeline("steps: {one: {sql: SELECT 1}}");
    }

    @Test
    void aBadDefinitionListsEveryProblemWithItsLine() {
        pipeline("steps:\n  one: {sql: SELECT 1, retrys: 2}\n  two: {sql: SELECT 1, after: [onne]}");
        assertThat(project.start("run")
                        .end()
                        .isRefused("nightly.yaml:3", "did you mean 'retries'", "nightly.yaml:4", "did you mean 'one'")
                        .err())
                .hasLineCount(2);
    }

    @Test
    void aWrongPasswordIsNamedAndNotShown() {
        project.set(Settings.DATABASE_PASSWORD, "not-this-one");
        assertThat(project.start("run").end().fails("LADING_DATABASE_PASSWORD").err())
                .hasLineCount(2)
                .doesNotContain("not-this-one");
    }

    @Test
    void anUnreachableBrokerIsNamed() {
        String address = "127.0.0.1:" + Ports.free();
        project.set(Settings.KAFKA_SERVERS, address);
        assertThat(project.start("run")
                        .end()
                        .fails("Cannot reach the Kafka broker at " + address, Settings.KAFKA_SERVERS)
                        .err())
                .hasLineCount(2);
    }

    @Test
    void aClusterRefusesAProjectThatIsNotApplied() {
        project.serve("coordinator");
        run().isRefused("lading apply");
    }

    @Test
    void aBrokenPipelineStopsNoOtherAndIsNotTakenForRemoved() {
        pipeline("steps: {one: {sql: SELECT 1}}");
        project.write("pipelines/other.yaml", "pipeline: other\nsteps: {one: {sql: SELECT 1}}");
        run("nightly").succeeds();
        project.write("pipelines/other.yaml", "pipeline: other\nsteps: {one: {sql: [");
        assertThat(run("nightly").succeeds().err()).contains("Another pipeline has a fault");
        assertThat(warehouse.rows("SELECT pipeline_name FROM etl.lading_pipeline"))
                .contains("other");
        run("other").isRefused("pipelines/other.yaml:2");
        run().isRefused("pipelines/other.yaml:2");
        project.write("pipelines/a-copy.yaml", "pipeline: nightly\nsteps: {half_edited: {sql: SELECT 1}}");
        run("nightly").isRefused("also has a pipeline 'nightly'");
        project.remove("pipelines/a-copy.yaml");
        project.write("lading.yaml", "pools: many");
        run("nightly").isRefused("lading.yaml:1");
    }
}
