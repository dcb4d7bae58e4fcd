package io.lading.cli.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.settings.Settings;
import io.lading.common.text.Json;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The contract suite: each test runs on every engine at hand, in a project and a database of its own. */
@Tag("contract")
@Execution(ExecutionMode.CONCURRENT)
@ParameterizedClass(name = "on {0}")
@MethodSource("io.lading.cli.support.Engine#available")
public abstract class Contract {
    protected static final String PIPELINE = "pipelines/nightly.yaml";

    @Parameter
    protected Engine engine;

    protected Warehouse warehouse;
    protected Project project;
    private final List<Warehouse> others = new ArrayList<>();

    @BeforeEach
    void openProject(@TempDir Path folder) {
        warehouse = new Warehouse(engine, databasePrefix());
        project = new Project(folder).on(warehouse);
    }

    @AfterEach
    void closeProject() {
        project.close();
        warehouse.close();
        others.forEach(Warehouse::close);
    }

    protected String databasePrefix() {
        return Warehouse.USUAL_PREFIX;
    }

    /** A further database, which the project knows as the connection erp. */
    protected Warehouse connectErp(Engine on) {
        Warehouse erp = new Warehouse(on, databasePrefix());
        others.add(erp);
        project.set("ERP_PASSWORD", on.password())
                .write(
                        "lading.yaml",
                        "connections: {erp: {url: %s, user: %s, password: \"${env:ERP_PASSWORD}\"}}"
                                .formatted(Json.write(erp.login().url()), on.user()));
        return erp;
    }

    /** Runs in a process of its own, which is killed when the step has committed so many rows and is held at the next. */
    protected void killRunAt(String step, long rowsDone, String table, String heldRow) {
        try (Barrier barrier = new Barrier(warehouse, table, heldRow)) {
            Started run = project.start("run");
            awaitRows(
                    "SELECT rows_done FROM etl.step_attempts WHERE outcome = 'RUNNING' AND step_name = '" + step + "'",
                    String.valueOf(rowsDone));
            run.kill();
            barrier.open();
        }
    }

    /** The pipeline's file, after its name. */
    protected void pipeline(String yaml) {
        project.write(PIPELINE, "pipeline: nightly\n" + warehouse.inDialect(yaml));
    }

    /** A pipeline whose one load is called items. */
    protected void load(String yaml) {
        pipeline("loads:\n  items:\n" + yaml.indent(4));
    }

    protected Call run(String... arguments) {
        return project.lading(
                Stream.concat(Stream.of("run", "--json"), Stream.of(arguments)).toArray(String[]::new));
    }

    protected CompletableFuture<Call> runInBackground() {
        return CompletableFuture.supplyAsync(this::run, work -> new Thread(work).start());
    }

    protected Call resume() {
        return project.lading("resume", "--json");
    }

    /** Writes inbox/items.csv, runs, and returns the counts. */
    protected String deliver(String csv, String... arguments) {
        project.write("inbox/items.csv", csv);
        return run(arguments).succeeds().counts();
    }

    protected void awaitRows(String query, String... rows) {
        Waits.patiently().untilAsserted(() -> assertThat(warehouse.rows(query)).containsExactly(rows));
    }

    /** Applies the project, and serves these roles in this process until the test ends. */
    protected List<Project.Serving> cluster(String... roles) {
        project.lading("apply").succeeds();
        String nodes = "SELECT COUNT(*) FROM etl.lading_node";
        int before = Integer.parseInt(warehouse.row(nodes));
        List<Project.Serving> serving = Stream.of(roles).map(project::serveHere).toList();
        awaitRows(nodes, String.valueOf(before + roles.length));
        return serving;
    }

    /** Like {@link #cluster}, with one coordinator and these further roles. Returns the address of its page. */
    protected String clusterWithPage(String... roles) {
        int port = TestServices.freePort();
        project.set(Settings.HTTP_PORT, String.valueOf(port));
        cluster("coordinator");
        project.set(Settings.HTTP_PORT, "0");
        cluster(roles);
        URI ready = URI.create("http://127.0.0.1:" + port + "/health/ready");
        Waits.patiently().ignoreExceptions().until(() -> IOUtils.toString(ready, StandardCharsets.UTF_8)
                .equals("yes\n"));
        return "http://127.0.0.1:" + port;
    }

    protected Topics topics() {
        return new Topics(project.settings().get(Settings.KAFKA_SERVERS).orElseThrow());
    }
}
