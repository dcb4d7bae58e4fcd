package io.lading.engine.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.Azurite;
import io.lading.engine.support.ChangeFeedStandIn;
import io.lading.engine.support.Engine;
import io.lading.engine.support.Io;
import io.lading.engine.support.LoadContract;
import io.lading.engine.support.Packed;
import io.lading.engine.support.RunResult;
import io.lading.engine.support.S3Server;
import io.lading.engine.support.TestApi;
import io.lading.engine.support.TestSftp;
import io.lading.engine.support.Warehouse;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of source, stopped after each chunk and resumed. A new kind adds one test that calls {@link #holdsThroughEveryStop}. */
class SourcesTest extends LoadContract {
    private static final String APPEND = "mode: append";
    private static final String MERGE = "mode: merge, key: [id]";
    private static final List<Integer> FIRST = List.of(10);
    private static final List<Integer> SECOND = List.of(11, 12, 13, 14, 15);
    /** Five rows in chunks of two leave two gaps in staging, and two in writing. */
    private static final int GAPS = 4;

    /** Where staging goes on after a stop. It starts over without a unique order, and for a change feed, which is read in one go. */
    private enum Resumes {
        FROM_ITS_LAST_CHUNK,
        FROM_THE_START
    }

    @Test
    void csvFiles() {
        holdsThroughEveryStop("files: in/*.csv", APPEND, Resumes.FROM_ITS_LAST_CHUNK, ids -> {
            // A chunk ends inside one file, and spans two.
            int half = ids.size() / 2 + 1;
            project.write(file(ids, "a.csv"), csv(ids.subList(0, half)));
            project.write(file(ids, "b.csv"), csv(ids.subList(half, ids.size())));
        });
    }

    @Test
    void gzip() {
        holdsThroughEveryStop(
                "files: in/*.gz",
                APPEND,
                Resumes.FROM_ITS_LAST_CHUNK,
                ids -> project.write(file(ids, ".csv.gz"), Io.get(() -> {
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    try (OutputStream out = new GZIPOutputStream(bytes)) {
                        out.write(csv(ids).getBytes(StandardCharsets.UTF_8));
                    }
                    return bytes.toByteArray();
                })));
    }

    @Test
    void fixedWidths() {
        holdsThroughEveryStop(
                "files: in/*.txt, widths: [3, 3], header: false",
                APPEND,
                Resumes.FROM_ITS_LAST_CHUNK,
                ids -> project.write(file(ids, ".txt"), lines(ids, "%1$d w%1$d\n")));
    }

    @Test
    void separatorsOfSeveralCharacters() {
        holdsThroughEveryStop(
                "files: in/*.txt, separator: '+|', row_end: '&|', header: false",
                APPEND,
                Resumes.FROM_ITS_LAST_CHUNK,
                ids -> project.write(file(ids, ".txt"), lines(ids, "%1$d+|w%1$d&|")));
    }

    @Test
    void jsonLines() {
        holdsThroughEveryStop(
                "files: in/*.jsonl",
                APPEND,
                Resumes.FROM_ITS_LAST_CHUNK,
                ids -> project.write(file(ids, ".jsonl"), lines(ids, "{\"id\": %1$d, \"word\": \"w%1$d\"}\n")));
    }

    @Test
    void workbooks() {
        holdsThroughEveryStop(
                "files: in/*.xlsx",
                APPEND,
                Resumes.FROM_ITS_LAST_CHUNK,
                ids -> project.write(file(ids, ".xlsx"), Io.get(() -> {
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    try (Workbook book = new Workbook(bytes, "test", "1.0")) {
                        Worksheet sheet = book.newWorksheet("Items");
                        sheet.value(0, 0, "id");
                        sheet.value(0, 1, "word");
                        for (int id : ids) {
                            sheet.value(1 + ids.indexOf(id), 0, id);
                            sheet.value(1 + ids.indexOf(id), 1, "w" + id);
                        }
                    }
                    return bytes.toByteArray();
                })));
    }

    @Test
    void s3(@TempDir Path data) {
        try (S3Server server = new S3Server(data)) {
            server.connect(project);
            holdsThroughEveryStop(
                    "files: 's3://feeds/in/*.csv'",
                    APPEND,
                    Resumes.FROM_ITS_LAST_CHUNK,
                    ids -> server.put(file(ids, ".csv"), csv(ids)));
        }
    }

    @Test
    void jsonDocuments() {
        holdsThroughEveryStop(
                "files: in/*.json, rows: data.items",
                APPEND,
                Resumes.FROM_ITS_LAST_CHUNK,
                ids -> project.write(file(ids, ".json"), "{\"data\": {\"items\": " + TestApi.items(ids) + "}}"));
    }

    @Test
    void parquetFiles() {
        holdsThroughEveryStop(
                "files: in/*.parquet",
                APPEND,
                Resumes.FROM_ITS_LAST_CHUNK,
                ids -> project.write(file(ids, ".parquet"), Packed.parquetItems(ids)));
    }

    @Test
    void zipArchives() {
        holdsThroughEveryStop(
                "files: in/*.zip",
                APPEND,
                Resumes.FROM_ITS_LAST_CHUNK,
                ids -> project.write(
                        file(ids, ".zip"),
                        Packed.zip(
                                "a.csv",
                                csv(ids.subList(0, ids.size() / 2 + 1)),
                                "b.parquet",
                                Packed.parquetItems(ids.subList(ids.size() / 2 + 1, ids.size())))));
    }

    @Test
    void sftp(@TempDir Path root) {
        try (TestSftp server = new TestSftp(root)) {
            server.connect(project);
            holdsThroughEveryStop(
                    "files: 'sftp://vendor/in/*.csv'",
                    APPEND,
                    Resumes.FROM_ITS_LAST_CHUNK,
                    ids -> server.put(file(ids, ".csv"), csv(ids)));
        }
    }

    @Test
    void azure(@TempDir Path data) {
        try (Azurite server = new Azurite(data)) {
            server.connect(project);
            holdsThroughEveryStop(
                    "files: 'az://feeds/in/*.csv'",
                    APPEND,
                    Resumes.FROM_ITS_LAST_CHUNK,
                    ids -> server.put(file(ids, ".csv"), csv(ids)));
        }
    }

    /** A chunk ends inside a page, or with it. */
    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void anApi(int pageSize) {
        try (TestApi api = new TestApi()) {
            project.write("lading.yaml", "connections: {crm: {url: '" + api.url() + "'}}");
            holdsThroughEveryStop(
                    "connection: crm, path: /items, rows: data, paging: {cursor: meta.next, param: after}",
                    APPEND,
                    Resumes.FROM_ITS_LAST_CHUNK,
                    ids -> api.serve(TestApi.byCursor(ids, pageSize)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"table: items", "query: 'SELECT id, word FROM items'"})
    void aWholeTableOrQuery(String from) {
        Warehouse erp = erp(engine);
        holdsThroughEveryStop(
                "connection: erp, " + from,
                MERGE,
                Resumes.FROM_ITS_LAST_CHUNK,
                ids -> erp.execute("DELETE FROM items", insert(ids)));
    }

    @Test
    void aWatermarkAndAKey() {
        Warehouse erp = erp(engine);
        holdsThroughEveryStop(
                "connection: erp, table: items, watermark: stamp",
                APPEND + ", key: [id]",
                Resumes.FROM_ITS_LAST_CHUNK,
                ids -> erp.execute(insert(ids)));
    }

    @Test
    void aWatermarkAlone() {
        Warehouse erp = erp(engine);
        holdsThroughEveryStop(
                "connection: erp, table: items, watermark: stamp",
                APPEND,
                Resumes.FROM_THE_START,
                ids -> erp.execute(insert(ids)));
    }

    @Test
    void aRowversion() {
        Warehouse erp = changeFeed(
                "ALTER TABLE items ADD version bytea",
                "CREATE TABLE active_rowversion AS SELECT int8send(0) AS lowest");
        holdsThroughEveryStop(
                "connection: erp, table: items, watermark: version",
                MERGE,
                Resumes.FROM_ITS_LAST_CHUNK,
                ids -> erp.execute(
                        insert(ids),
                        "UPDATE items SET version = int8send(id)",
                        "UPDATE active_rowversion SET lowest = (SELECT int8send(MAX(id) + 1) FROM items)"));
    }

    @Test
    void changeTracking() {
        Warehouse erp = changeFeed(
                "CREATE VIEW tracked_versions AS SELECT 0 AS oldest, MAX(id) AS newest FROM items",
                "CREATE VIEW changetable AS SELECT id, id AS sys_change_version FROM items");
        holdsThroughEveryStop(
                "connection: erp, table: items, change_tracking: true",
                MERGE + ", deletes: remove",
                Resumes.FROM_THE_START,
                ids -> erp.execute(insert(ids)));
    }

    @Test
    void cdc() {
        Warehouse erp = changeFeed(
                "CREATE FUNCTION lsn(n int) RETURNS bytea RETURN decode(lpad(to_hex(n), 20, '0'), 'hex')",
                "CREATE VIEW captured_range AS SELECT lsn(1) AS oldest, lsn(MAX(id)) AS newest FROM items",
                "CREATE SCHEMA cdc",
                "CREATE VIEW cdc.\"dbo_items_CT\" AS SELECT lsn(id) AS \"__$start_lsn\", 1 AS \"__$command_id\", lsn(1) AS \"__$seqval\", 2 AS \"__$operation\", * FROM items");
        holdsThroughEveryStop(
                "connection: erp, table: items, cdc: dbo_items",
                MERGE + ", deletes: remove",
                Resumes.FROM_THE_START,
                ids -> erp.execute(insert(ids)));
    }

    /** One load for each gap stops there, and load 0 stops at all of them. Each must end with every row, once. */
    private void holdsThroughEveryStop(String from, String into, Resumes resumes, Consumer<List<Integer>> deliver) {
        List<Integer> loads = IntStream.rangeClosed(0, GAPS).boxed().toList();
        pipeline(loads.stream()
                .map(load ->
                        "  at%d: {from: {%s}, columns: {id: int, word: varchar(3)}, into: {table: dw.at%1$d, batch_rows: 2, %s}}\n"
                                .formatted(load, from, into))
                .collect(joining("", "loads:\n", "")));
        deliver.accept(FIRST);
        run().succeeds();
        deliver.accept(SECOND);
        // Load 0 would stop at its first gap for ever if it kept nothing, so it gets just enough stops to show that.
        int mostStops = 2 * GAPS;
        project.stopAfter((load, gap) -> load.equals("at0") ? gap <= mostStops : load.equals("at" + gap));

        RunResult run = run().succeeds();

        assertThat(project.stopped()).isEqualTo(GAPS + (resumes == Resumes.FROM_ITS_LAST_CHUNK ? GAPS : mostStops));
        assertThat(loads).allSatisfy(load -> {
            assertThat(run.counts("at" + load)).isEqualTo("staged 5, inserted 5");
            assertThat(warehouse.rows("SELECT id, word FROM dw.at" + load + " ORDER BY id"))
                    .containsExactly("10|w10", "11|w11", "12|w12", "13|w13", "14|w14", "15|w15");
        });
    }

    private Warehouse erp(Engine on) {
        Warehouse erp = connectErp(on);
        erp.execute("CREATE TABLE items (id int PRIMARY KEY, word varchar(3), stamp int)");
        return erp;
    }

    private Warehouse changeFeed(String... standIns) {
        project.useConnectors(ChangeFeedStandIn.CONNECTORS);
        Warehouse erp = erp(Engine.postgres());
        erp.execute(standIns);
        return erp;
    }

    /** The rows of one delivery share a stamp. */
    private static String insert(List<Integer> ids) {
        return ids.stream()
                .map(id -> "(%1$d, 'w%1$d', %2$d)".formatted(id, ids.get(0)))
                .collect(joining(", ", "INSERT INTO items (id, word, stamp) VALUES ", ""));
    }

    private static String file(List<Integer> ids, String ending) {
        return "in/" + ids.get(0) + ending;
    }

    private static String csv(List<Integer> ids) {
        return "id,word\n" + lines(ids, "%1$d,w%1$d\n");
    }

    private static String lines(List<Integer> ids, String format) {
        return ids.stream().map(format::formatted).collect(joining());
    }
}
