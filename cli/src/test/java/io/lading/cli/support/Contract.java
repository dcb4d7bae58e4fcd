package io.lading.cli.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The contract suite: each test runs on every engine at hand, in a project and a database of its own. */
@Tag("contract")
@ParameterizedClass(name = "on {0}")
@MethodSource("io.lading.cli.support.Engine#available")
public abstract class Contract {
    protected static final String PIPELINE = "pipelines/nightly.yaml";

    @Parameter
    protected Engine engine;

    protected Warehouse warehouse;
    protected Project project;

    @BeforeEach
    void openProject(@TempDir Path folder) {
        warehouse = new Warehouse(engine);
        project = new Project(folder).on(warehouse);
    }

    @AfterEach
    void closeProject() {
        project.close();
        warehouse.close();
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
}
