package io.lading.cli.unattended;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import io.lading.cli.support.Coordination;
import io.lading.cli.support.Receiver;
import io.lading.common.control.ControlStore;
import io.lading.engine.support.Waits;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is applied: who may replace it, and what happens when it cannot be read. */
class AppliedTest extends Contract {
    private static final String APPLIED =
            "SELECT pipeline_name, version_hash, project_folder FROM etl.pipeline_control ORDER BY pipeline_name";

    @Test
    void whatApplyStoredOnlyApplyReplaces() {
        warehouse.execute("CREATE TABLE taken (id int)");
        project.write("lading.yaml", "environments: {prod: {params: {n: 2}}}");
        pipeline("params: {n: 1}\nsteps: {note: {sql: \"INSERT INTO taken VALUES (:n)\"}}");
        project.write("pipelines/other.yaml", "pipeline: other\nsteps: {one: {sql: SELECT 1}}");
        project.lading("apply", "--env", "prod").succeeds();
        List<String> applied = warehouse.rows(APPLIED);
        project.remove("pipelines/other.yaml");
        project.write("pipelines/trial.yaml", "pipeline: trial\nschedule: '* * * * *'\nsteps: {one: {sql: SELECT 1}}");
        pipeline("params: {n: 1}\nsteps: {note: {sql: \"INSERT INTO taken VALUES (:n + 10)\"}}");

        run("nightly").isRefused("nightly applied with --env prod", "apply");
        assertThat(run("nightly", "--env", "prod").succeeds().err()).contains("What is applied differs");

        assertThat(warehouse.rows("SELECT id FROM taken")).containsExactly("12");
        assertThat(warehouse.rows(APPLIED)).isEqualTo(applied);
        assertThat(project.lading("apply").succeeds().out()).containsPattern("other +removed");
    }

    @Test
    void anUnreadableDefinitionStopsOnlyItsOwnPipelineUntilItIsAppliedAgain() {
        try (Receiver web = new Receiver()) {
            project.write("lading.yaml", "alerts: {webhooks: {pager: {url: \"%s\"}}}".formatted(web.url("pager")));
            pipeline("owner: {runbook: the-runbook}\nsteps: {one: {sql: SELECT 1, priority: 1}}");
            project.write(
                    "pipelines/other.yaml",
                    "pipeline: other\ntrigger: {files: inbox/go.txt}\nsteps: {one: {sql: SELECT 1}}");
            project.lading("apply").succeeds();
            try (ControlStore store = new ControlStore(warehouse.login(), project.settings(), 1)) {
                Coordination.submit(store, project, "under the newer release");
            }
            warehouse.execute(
                    "UPDATE etl.lading_version SET content = REPLACE(content, 'priority', 'newer_key') WHERE pipeline_name = 'nightly'");
            Stream.of("version", "pipeline", "run")
                    .forEach(table -> warehouse.execute("UPDATE etl.lading_" + table
                            + " SET version_hash = 'newer' WHERE pipeline_name = 'nightly'"));
            project.write("inbox/go.txt", "go");

            project.serveHere("coordinator");
            project.serveHere("worker");

            String runs = "SELECT pipeline_name, batch_status FROM etl.batch_control ORDER BY batch_id";
            awaitRows(runs, "nightly|QUEUED", "other|COMPLETED");
            Waits.patiently().until(() -> !web.received("pager").isEmpty());
            assertThat(web.received("pager"))
                    .singleElement()
                    .asString()
                    .contains("UNREADABLE_DEFINITION", "newer_key", "the-runbook", "lading apply");

            assertThat(project.lading("apply").succeeds().out()).containsPattern("nightly .* applied");
            awaitRows(runs, "nightly|FAILED", "other|COMPLETED");
            project.lading("resume", "1").succeeds();
        }
    }
}
