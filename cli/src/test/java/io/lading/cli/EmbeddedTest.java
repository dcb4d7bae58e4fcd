package io.lading.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Project;
import io.lading.cli.support.Started;
import io.lading.engine.support.Engine;
import io.lading.engine.support.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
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
        project.write("pipelines/broken.yaml", "pipeline: broken\nsteps: {one: {sql: SELECT 1}}");
        dev.awaitSaying("Applied broken.");
        project.write("pipelines/broken.yaml", "pipeline: broken\nsteps: {one: {slq: SELECT 1}}");
        dev.awaitSaying("pipelines/broken.yaml:2");
        project.write("pipelines/extra.yaml", "pipeline: extra\nsteps: {one: {sql: SELECT 1}}");
        dev.awaitSaying("Applied extra.");
        assertThat(project.start("run", "extra", "--json").end().succeeds().out())
                .contains(":" + dev.pid() + ":worker");
        assertThat(dev.err()).doesNotContain("Removed");
        dev.kill();
        project.start("run", "extra").end().succeeds();
        assertThat(project.folder().resolve(".lading/postgres/postmaster.pid")).doesNotExist();
    }

    @Test
    void aSecondRunDoesNotNeedTheBrokerOfTheFirst() {
        for (String name : List.of("first", "second")) {
            project.write(
                    "pipelines/" + name + ".yaml",
                    "pipeline: %s\nsteps: {hold: {command: [sh, -c, 'until [ -e %1$s.go ]; do sleep 0.1; done']}, then: {sql: SELECT 1, after: [hold]}}"
                            .formatted(name));
        }
        Started first = project.start("run", "first").awaitSaying("running");
        Started second = project.start("run", "second").awaitSaying("running");
        project.write("first.go", "");
        first.end().succeeds();
        project.write("second.go", "");
        assertThat(second.end().succeeds().err()).doesNotContain("WARN");
        assertThat(project.folder().resolve(".lading/spare-1/.lading/kafka.port"))
                .exists();
        assertThat(project.lading("sql", "SELECT message_key FROM etl.lading_outbox")
                        .out())
                .contains("second");
    }

    /** The disk is a small one in memory, which only the command and its children see. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aRunWhoseDiskFillsSaysSoAndHowToGoOn(@TempDir Path plainFolder) {
        // Under a path with a comma, Kafka would lie in the cache.
        project = new Project(plainFolder);
        project.write(
                "pipelines/fill.yaml",
                IntStream.range(1, 500)
                        .mapToObj(step -> "  s%d: {sql: SELECT 1, after: [s%d]}\n".formatted(step, step - 1))
                        .collect(joining(
                                "",
                                "pipeline: fill\nsteps:\n  s0: {command: [sh, -c, 'cat /dev/zero > .lading/ballast; true']}\n",
                                "")));
        try (Warehouse warehouse = new Warehouse(Engine.postgres())) {
            project.write(".lading/.gitignore", "*");
            List<String> command = new ArrayList<>(List.of(
                    "unshare",
                    "-Urm",
                    "sh",
                    "-c",
                    "mount -t tmpfs -o size=64m none \"$0/.lading\" && exec \"$@\"",
                    project.folder().toString()));
            command.addAll(Started.command(
                    System.getProperty("java.class.path"),
                    List.of("run", "fill", "-C", project.folder().toString())));
            new Started(project.folder(), Started.builder(command, warehouse.settings()))
                    .end()
                    .fails("is full", "resume 1");
            assertThat(warehouse.row("SELECT batch_status FROM etl.batch_control"))
                    .isEqualTo("FAILED");
        }
    }
}
