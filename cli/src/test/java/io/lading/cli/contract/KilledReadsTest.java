package io.lading.cli.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.lading.cli.support.Contract;
import io.lading.cli.support.Started;
import io.lading.common.trial.Barrier;
import io.lading.engine.support.Azurite;
import io.lading.engine.support.Packed;
import io.lading.engine.support.TestApi;
import io.lading.engine.support.TestSftp;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of source loses its worker in the middle of a read, and the next one goes on from the last chunk. */
class KilledReadsTest extends Contract {
    private static final List<Integer> IDS = IntStream.rangeClosed(1, 9).boxed().toList();
    private static final String CSV =
            IDS.stream().map("%1$d,w%1$d\n"::formatted).collect(joining("", "id,word\n", ""));

    @BeforeEach
    void needsTriggersOnBulkCopies() {
        assumeFalse(engine.isSqlServer(), "a bulk copy fires no trigger, so nothing holds it");
    }

    @Test
    void anApi() {
        try (TestApi api = new TestApi()) {
            project.write("lading.yaml", "connections: {crm: {url: '%s', auth: none}}".formatted(api.url()));
            api.serve(TestApi.byCursor(List.of(0), 3));
            survives(
                    "connection: crm, path: /items, rows: data, paging: {cursor: meta.next, param: after}",
                    () -> api.serve(TestApi.byCursor(IDS, 3)));
            assertThat(api.requests())
                    .filteredOn(request -> request.query().isEmpty())
                    .hasSize(2);
        }
    }

    @Test
    void parquet() {
        project.write("in/a.parquet", Packed.parquetItems(List.of(0)));
        survives("files: in/*.parquet", () -> project.write("in/b.parquet", Packed.parquetItems(IDS)));
    }

    @Test
    void aJsonDocument() {
        project.write("in/a.json", TestApi.items(List.of(0)));
        survives("files: in/*.json", () -> project.write("in/b.json", TestApi.items(IDS)));
    }

    @Test
    void aZipArchive() {
        project.write("in/a.zip", Packed.zip("a.csv", "id,word\n0,w0\n"));
        survives(
                "files: in/*.zip",
                () -> project.write(
                        "in/b.zip",
                        Packed.zip(
                                "a.json",
                                TestApi.items(IDS.subList(0, 3)),
                                "b.parquet",
                                Packed.parquetItems(IDS.subList(3, 9)))));
    }

    @Test
    void sftp(@TempDir Path root) {
        try (TestSftp server = new TestSftp(root)) {
            server.connect(project);
            server.put("in/a.csv", "id,word\n0,w0\n");
            survives("files: 'sftp://vendor/in/*.csv'", () -> server.put("in/b.csv", CSV));
        }
    }

    @Test
    void azure(@TempDir Path data) {
        try (Azurite server = new Azurite(data)) {
            server.connect(project);
            server.put("in/a.csv", "id,word\n0,w0\n");
            survives("files: 'az://feeds/in/*.csv'", () -> server.put("in/b.csv", CSV));
        }
    }

    /** The source starts with the row 0, which makes the staging table. Without a key, a doubled row would show. */
    private void survives(String from, Runnable deliverTheRest) {
        load("{from: {%s}, batch_rows: 2, columns: {id: int, word: varchar(9)}, into: {table: items, mode: append}}"
                .formatted(from));
        run().succeeds();
        deliverTheRest.run();
        try (Barrier barrier = new Barrier(warehouse, "staging.items_rows", "_row = 6")) {
            Started run = project.start("run");
            barrier.awaitWriter();
            run.kill();
        }
        assertThat(warehouse.row("SELECT COUNT(*) FROM staging.items_rows")).isEqualTo("4");
        warehouse.execute("ALTER TABLE staging.items_rows ADD CONSTRAINT not_read_again CHECK (_row > 4) NOT VALID");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 9, inserted 9");

        assertThat(warehouse.rows("SELECT id, word FROM items WHERE id > 0 ORDER BY id"))
                .isEqualTo(IDS.stream().map("%1$d|w%1$d"::formatted).toList());
    }
}
