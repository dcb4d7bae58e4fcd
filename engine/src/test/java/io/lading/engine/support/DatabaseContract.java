package io.lading.engine.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
@MethodSource("io.lading.engine.support.Engine#available")
public abstract class DatabaseContract<P extends ProjectFolder> {
    protected static final String PIPELINE = "pipelines/nightly.yaml";

    @Parameter
    protected Engine engine;

    protected Warehouse warehouse;
    protected P project;
    private final List<Warehouse> others = new ArrayList<>();

    protected abstract P newProject(Path folder);

    @BeforeEach
    void openProject(@TempDir Path folder) {
        warehouse = new Warehouse(engine, databasePrefix());
        project = newProject(folder);
        project.on(warehouse);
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

    /** The pipeline's file, after its name. */
    protected void pipeline(String yaml) {
        project.write(PIPELINE, "pipeline: nightly\n" + warehouse.inDialect(yaml));
    }

    /** A pipeline whose one load is called items. */
    protected void load(String yaml) {
        pipeline("loads:\n  items:\n" + yaml.indent(4));
    }

    protected void awaitRows(String query, String... rows) {
        Waits.patiently().untilAsserted(() -> assertThat(warehouse.rows(query)).containsExactly(rows));
    }

    /** A run's quality log: line, error type and column. */
    protected List<String> faultsOf(long batchId) {
        return warehouse.rows("SELECT source_line, error_type, column_name FROM etl.data_quality_log WHERE batch_id = "
                + batchId + " ORDER BY source_file, source_line, column_name, error_type");
    }
}
