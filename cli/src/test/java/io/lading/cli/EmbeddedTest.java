package io.lading.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Project;
import io.lading.cli.support.Started;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example with no settings at all, in processes of its own. */
class EmbeddedTest {
    private static final String CONTENT =
            "SELECT COUNT(*), SUM(amount), SUM(customer_key), (SELECT SUM(amount) FROM dw.daily_sales) FROM dw.fact_orders";

    private Project project;

    @BeforeEach
    void copyTheExample(@TempDir Path folder) {
        project = new Project(folder.resolve("my orders, it's here"));
        project.copy(Project.CHECKOUT.resolve("examples/orders"));
    }

    @AfterEach
    void stop() {
        project.close();
    }

    @Test
    void theExampleRunsLeavesNothingRunningAndASecondRunChangesNothing() {
        Call first = project.start("run").end().succeeds();
        assertThat(first.out())
                .containsPattern("customers +dw.dim_customer +41 +1 +40 +0 +0")
                .containsPattern("orders +dw.fact_orders +200 +7 +193 +0 +0")
                .contains("lading rejects 1");
        assertThat(first.err()).containsPattern("update_aggregates +completed");
        assertThat(project.folder().resolve(".lading/postgres/postmaster.pid")).doesNotExist();

        String before = project.lading("sql", CONTENT).succeeds().out();
        assertThat(project.start("run", "--json").end().succeeds().counts("orders"))
                .isEmpty();
        assertThat(project.lading("sql", CONTENT).succeeds().out())
                .isEqualTo(before)
                .contains("\n193,");
    }

    @Test
    void devAppliesChangesAndACommandAfterItsCrashTakesOver() {
        Started dev = project.start("dev").awaitSaying("Ready.");
        assertThat(dev.out())
                .contains("export LADING_KAFKA_BOOTSTRAP_SERVERS=127.0.0.1:", "LADING_DATABASE_PASSWORD='${file:");
        project.write("pipelines/extra.yaml", "pipeline: extra\nsteps: {one: {sql: SELECT 1}}");
        dev.awaitSaying("Applied extra.");
        assertThat(project.start("run", "extra", "--json").end().succeeds().out())
                .contains(":" + dev.pid() + ":worker");
        dev.kill();
        project.start("run", "extra").end().succeeds();
        assertThat(project.folder().resolve(".lading/postgres/postmaster.pid")).doesNotExist();
    }
}
