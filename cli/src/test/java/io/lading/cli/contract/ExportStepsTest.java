package io.lading.cli.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import io.lading.cli.support.Started;
import io.lading.common.trial.Barrier;
import io.lading.engine.support.Azurite;
import io.lading.engine.support.Io;
import io.lading.engine.support.S3Server;
import io.lading.engine.support.TestSftp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportStepsTest extends Contract {
    private static final String RECEIPTS = "SELECT file_name, row_count FROM etl.export_receipts ORDER BY batch_id";
    private static final String COLUMNS =
            "{id: bigint, word: nvarchar(40), amount: 'decimal(28,8)', day: date, moment: datetime2(6), zoned: datetimeoffset(6), flag: bit, ratio: float}";

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv.gz", "jsonl", "parquet", "xlsx"})
    void whatItWritesLoadsBackEqual(String extension) {
        project.write("inbox/items.jsonl", """
    {"id": 9223372036854775807, "word": "=1+1", "amount": 12345678901234567890.12345678, "day": "0001-01-01", "moment": "2026-03-08 02:30:00.000001", "zoned": "2026-03-08 02:30:00.5+05:30", "flag": true, "ratio": 0.1}
    {"id": 2, "word": " a,\\"b\\"\\r\\n\\t_x0041_ é😀 ", "amount": -0.00000001, "day": "1900-02-28", "moment": "9999-12-31 23:59:59", "flag": false, "ratio": 1e300}
    {"id": 3, "word": "", "day": "2026-01-31", "moment": "2026-01-31 10:00:00"}
    {"id": 4}
    {"id": 5, "word": "NULL"}
    {"id": 6, "word": "007"}
    """);
        pipeline("""
    loads:
      items: {from: {files: inbox/*.jsonl}, columns: %1$s, into: {table: items, mode: append}}
      back: {after: [send], from: {files: 'out/new/*.%2$s', ready: '{file}.ok', control: '{file}.ctl'}, columns: %1$s, max_rejected: 0, into: {table: back, mode: append}}
    steps:
      send: {export: {table: items, file: 'out/new/items_{batch_id}.%2$s', ready: '{file}.ok', control: '{file}.ctl'}}
    """.formatted(COLUMNS, extension));
        assertThat(run().succeeds().counts("back")).isEqualTo("staged 6, inserted 6");
        assertThat(warehouse.rows("SELECT * FROM back ORDER BY id"))
                .isEqualTo(warehouse.rows("SELECT * FROM items ORDER BY id"));
        assertThat(warehouse.rows("SELECT id FROM back WHERE word IS NULL")).containsExactly("4");
        assertThat(warehouse.rows(RECEIPTS)).containsExactly("out/new/items_1." + extension + "|6");
        assertThat(warehouse.rows("SELECT sha256 FROM etl.export_receipts"))
                .isSubsetOf(warehouse.rows("SELECT sha256 FROM etl.lading_file"));
        assertThat(delivered("out/new")).hasSize(3);
    }

    @Test
    void everyStoreTakesOneAndKeepsNoDraft(@TempDir Path sftp, @TempDir Path azure, @TempDir Path s3) {
        try (TestSftp vendor = new TestSftp(sftp);
                Azurite blobs = new Azurite(azure);
                S3Server bucket = new S3Server(s3)) {
            vendor.connect(project);
            blobs.connect(project);
            bucket.connect(project);
            Map<String, String> roots = Map.of("a", "sftp://vendor", "b", "az://feeds", "c", "s3://feeds");
            pipeline(
                    "steps:\n"
                            + each(
                                    roots,
                                    "  send_%s: {export: {query: 'SELECT :batch_id AS id', file: '%s/out/a.csv', ready: '{stem}.ok'}}\n")
                            + "loads:\n"
                            + each(
                                    roots,
                                    "  %s: {after: [send_%1$s], from: {files: '%s/out/*.csv', ready: '{stem}.ok'}, columns: {id: int}, into: {table: %1$s, mode: merge, key: [id]}}\n"));
            run().succeeds();
            run().succeeds();
            assertThat(roots.keySet())
                    .allSatisfy(table -> assertThat(warehouse.rows("SELECT id FROM " + table + " ORDER BY id"))
                            .containsExactly("1", "2"));
            assertThat(List.of(vendor.files(), blobs.names(), bucket.keys()))
                    .allSatisfy(files -> assertThat(files).containsExactlyInAnyOrder("out/a.csv", "out/a.ok"));
        }
    }

    @Test
    void aFileThatItsReaderHasTakenDoesNotComeAgain() {
        pipeline("steps: {send: {export: {query: SELECT 1 AS id, file: out/a.csv}}}");
        project.lading("migrate").succeeds();
        warehouse.execute("ALTER TABLE etl.lading_export ADD CONSTRAINT unnoted CHECK (delivered_at IS NULL)");
        run().fails("unnoted");
        assertThat(delivered("out")).containsExactly("a.csv");
        project.remove("out/a.csv");
        warehouse.execute("ALTER TABLE etl.lading_export DROP CONSTRAINT unnoted");
        resume().succeeds();
        assertThat(delivered("out")).isEmpty();
        assertThat(warehouse.rows(RECEIPTS)).containsExactly("out/a.csv|1");
    }

    @Test
    void aWorkerThatDiesWhileItWritesLeavesYesterdaysFileAndItsSuccessorDeliversOnce() {
        warehouse.execute("CREATE TABLE sent (id int)");
        project.write("out/a.csv", "yesterday");
        pipeline("steps: {send: {export: {query: %s, file: out/a.csv}}}"
                .formatted(warehouse.pick(
                        "INSERT INTO sent VALUES (7) RETURNING id",
                        "INSERT INTO sent VALUES (7); SELECT id FROM sent")));
        try (Barrier barrier = new Barrier(warehouse, "sent", "id = 7")) {
            Started run = project.start("run");
            barrier.awaitWriter();
            run.kill();
        }
        assertThat(project.folder().resolve("out/a.csv")).hasContent("yesterday");
        resume().succeeds();
        assertThat(project.folder().resolve("out/a.csv")).hasContent("id\n7");
        assertThat(delivered("out")).containsExactly("a.csv");
        assertThat(warehouse.rows("SELECT id FROM sent")).containsExactly("7");
    }

    @Test
    void aQueryThatFailsOrCannotBeWrittenDeliversNothing() {
        warehouse.execute("CREATE TABLE items (id int)", "INSERT INTO items VALUES (1), (0)");
        pipeline(
                "params: {region: north}\nsteps: {send: {export: {query: 'SELECT 1 / id AS n FROM items', file: 'out/{region}.csv', ready: '{stem}.ok'}}}");
        run().fails("by zero");
        project.edit(PIPELINE, "1 / id AS n", "id, id");
        run().fails("a name of its own");
        project.edit(PIPELINE, "id, id", "id");
        run("--param", "region=../north").fails("another folder");
        assertThat(delivered("")).noneMatch(name -> name.contains("north"));
        assertThat(delivered("out")).isEmpty();
        assertThat(warehouse.rows(RECEIPTS)).isEmpty();
    }

    private List<String> delivered(String folder) {
        return Io.get(() -> List.of(Files.createDirectories(project.folder().resolve(folder))
                .toFile()
                .list()));
    }

    private static String each(Map<String, String> roots, String line) {
        return roots.entrySet().stream()
                .map(root -> line.formatted(root.getKey(), root.getValue()))
                .collect(joining());
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "xlsx"})
    void rowsThatLookBlankOrLikeATotalComeBackIfTheControlFileCountsThem(String extension) {
        warehouse.execute(
                "CREATE TABLE items (place int, word varchar(9), n int)",
                "INSERT INTO items VALUES (1, 'a', 1), (2, NULL, NULL), (3, 'b', 2), (4, 'Total', 3)");
        pipeline("""
    steps:
      send: {export: {query: 'SELECT word, n FROM items ORDER BY place', file: out/a.%1$s, control: '{stem}.ctl'}}
      one: {export: {query: 'SELECT n FROM items ORDER BY place', file: out/b.%1$s, control: '{stem}.ctl'}}
    loads:
      back: {after: [send], from: {files: out/a.%1$s, control: '{stem}.ctl'}, columns: {word: varchar(9), n: int}, into: {table: back, mode: append}}
      lone: {after: [one], from: {files: out/b.%1$s, control: '{stem}.ctl'}, columns: {n: int}, into: {table: lone, mode: append}}
    """.formatted(extension));
        run().succeeds();
        assertThat(warehouse.rows("SELECT * FROM back"))
                .containsExactlyInAnyOrder("a|1", "NULL|NULL", "b|2", "Total|3");
        assertThat(warehouse.rows("SELECT * FROM lone")).containsExactlyInAnyOrder("1", "NULL", "2", "3");
    }

    @Test
    void moneyIsANumberAndNoTwoExportsShareAName() {
        pipeline(
                "steps: {send: {export: {query: 'SELECT CAST(-1234.5 AS money) AS m', file: a.jsonl, control: '{stem}.ctl'}}}");
        run().succeeds();
        assertThat(project.folder().resolve("a.jsonl")).content().matches("\\{\"m\":-1234.50*}\n");
        project.edit(
                PIPELINE, "steps: {", "steps: {other: {export: {table: items, file: a.csv, control: '{stem}.ctl'}}, ");
        run().isRefused("also writes a.ctl");
    }
}
