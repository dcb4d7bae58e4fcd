package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.engine.support.ProjectFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTestsTest extends Contract {

    @BeforeEach
    void useTheEngineAsScratchServer() {
        project.set("LADING_SCRATCH_DATABASE_URL", warehouse.login().url())
                .set("LADING_DATABASE_URL", "")
                .set("LADING_SCRATCH_DATABASE_USER", engine.user())
                .set("LADING_SCRATCH_DATABASE_PASSWORD", engine.password());
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", "incremental", "lineage", "partner", "replication"})
    void theExamplesPassTheirTests(String example) {
        project.copy(ProjectFolder.CHECKOUT.resolve("examples").resolve(example));

        assertThat(project.lading("test").succeeds().out()).contains("PASSED");
    }

    @Test
    void itShowsTheRowsThatDifferAndReachesNothingReal() throws IOException {
        Path real = project.write("real/items.csv", "id,word\n9,real\n");
        project.write("lading.yaml", "connections: {erp: {url: \"${env:UNSET_ERP_URL}\"}}");
        pipeline("""
            loads:
              kinds: {from: {connection: erp, table: kinds}, into: {table: kinds, mode: replace}}
              items:
                from: {files: "%s/*.csv", archive: "%s/done"}
                columns: {id: int, word: varchar(5)}
                max_rejected: 50%%
                into: {table: items, mode: append}
            steps:
              job: {agent_job: Nightly, after: [items]}
              count: {sql: "INSERT INTO counts SELECT COUNT(*) FROM items", after: [job]}
            """.formatted(real.getParent(), project.folder()));
        for (String test : List.of("right", "wrong")) {
            project.write("tests/" + test + "/files" + real, "id,word\n1,one\n2,\"a,b\"\n3,too long\n");
            project.write("tests/" + test + "/given/setup.sql", "CREATE TABLE counts (n decimal(9,2))");
            project.write("tests/" + test + "/given/erp/kinds.csv", "kind,since\nx,2026-01-31\n");
            project.write("tests/" + test + "/expected/kinds.csv", "since,kind\n2026-01-31,x\n");
            project.write("tests/" + test + "/expected/counts.csv", "n\n2\n");
        }
        project.write("tests/right/expected/items.csv", "\uFEFFid,word\r\n2,\"a,b\"\r\n1,one\r\n");
        project.write("tests/right/expected/rejects.csv", "line,column,error\n4,word,TOO_LONG\n");
        project.write("tests/wrong/expected/items.csv", "id,word\n1,ONE\n2,\"a,b\"\n");

        Call call = project.lading(
                "test", "--junit", project.folder().resolve("out/results.xml").toString());

        assertThat(call.out())
                .contains(
                        "PASSED  right",
                        "FAILED  wrong",
                        "missing     1,ONE",
                        "unexpected  1,one",
                        "TOO_LONG",
                        "1 of 2 passed.");
        assertThat(call.status()).isOne();
        assertThat(Files.readString(project.folder().resolve("out/results.xml")))
                .contains("tests=\"2\" failures=\"1\" errors=\"0\"", "<failure ");
        assertThat(real).exists();
        assertThat(Stream.of("items", "etl.lading_run")).noneMatch(warehouse::has);
    }

    @Test
    void theProjectsOwnServerIsNoScratchServer() {
        project.copy(ProjectFolder.CHECKOUT.resolve("examples/orders"));
        project.set("LADING_DATABASE_URL", engine.login("production").url());
        project.lading("test").isRefused("a server that the project itself uses");
    }
}
