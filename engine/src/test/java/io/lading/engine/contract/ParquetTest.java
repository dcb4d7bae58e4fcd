package io.lading.engine.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.lading.engine.api.Verification;
import io.lading.engine.support.LoadContract;
import io.lading.engine.support.Packed;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;

class ParquetTest extends LoadContract {
    private static final String OWN_COLUMNS =
            "{from: {files: in/*.parquet, archive: done}, into: {table: items, mode: merge, key: [id]}}";

    @Test
    void itsOwnColumnsKeepTheirValues() {
        project.write("in/a.parquet", Packed.parquet("""
required int64 id; optional int32 small (DECIMAL(9,3)); optional binary wide (DECIMAL(30,2)); optional int32 day (DATE);
optional int64 wall (TIMESTAMP(MICROS,false)); optional int64 utc (TIMESTAMP(MILLIS,true)); optional int96 spark;
optional int32 big (INTEGER(32,false)); optional binary word (STRING);
optional group tags (LIST) { repeated group list { optional binary element (STRING); } }
optional group address { optional int32 zip; }
""", List.of(1L, 2L), (id, row) -> {
            row.append("id", id);
            if (id == 1) {
                row.append("small", -1234)
                        .append(
                                "wide",
                                Binary.fromConstantByteArray(new BigInteger("-1234567890123456789012").toByteArray()))
                        .append("day", -1)
                        .append("wall", 1_772_937_000_000_001L)
                        .append("utc", -1L)
                        .append("spark", new NanoTime(2_440_589, 1_000_000_000L))
                        .append("big", -1)
                        .append("word", " NULL ");
                Group tags = row.addGroup("tags");
                tags.addGroup("list").append("element", "a\"");
                tags.addGroup("list");
                row.addGroup("address").append("zip", 7);
            }
        }));
        load(OWN_COLUMNS);
        assertThat(run().succeeds().counts()).isEqualTo("staged 2, inserted 2");
        assertThat(warehouse.rows("SELECT small, wide, day, big, word, tags, address FROM items ORDER BY id"))
                .containsExactly(
                        "-1.234|-12345678901234567890.12|1969-12-31|4294967295| NULL |[\"a\\\"\",null]|{\"zip\":7}",
                        "NULL|NULL|NULL|NULL|NULL|NULL|NULL");
        assertThat(
                        warehouse.rows(
                                "SELECT id FROM items WHERE wall = '2026-03-08 02:30:00.000001' AND utc = '1969-12-31 23:59:59.999+00:00' AND spark = '1970-01-02 00:00:01'"))
                .containsExactly("1");
    }

    @Test
    void itsColumnsGrowWithItsFilesAndStayWhileThereAreNone() {
        load(OWN_COLUMNS);
        project.write("in/readme.txt", "");
        assertThat(run().succeeds().counts()).isEmpty();
        project.write("in/a1.parquet", Packed.parquetItems(List.of(1, 2)));
        run().succeeds();
        assertThat(run().succeeds().notes()).doesNotContain("no longer has");
        List<String> before = contents("items");
        assertThat(project.verify("items").result()).isEqualTo(Verification.Result.AGREES);
        project.write("in/a2.parquet", Packed.parquetItems(List.of(3)));
        assertThat(dryRun().loads().get(0).counts().spell())
                .isEqualTo(run().succeeds().counts());
        undo(4).succeeds();
        assertThat(contents("items")).isEqualTo(before);
        project.write(
                "in/a3.parquet",
                Packed.parquet(
                        "required int64 id; optional binary word (STRING); optional boolean fresh;",
                        List.of(5_000_000_000L),
                        (id, row) -> row.append("id", id).append("word", "new").append("fresh", true)));
        project.write("in/a4.parquet", Packed.parquetItems(List.of(4)));
        run().succeeds();
        assertThat(warehouse.rows("SELECT id, word, CASE WHEN fresh IS NULL THEN 0 ELSE 1 END FROM items ORDER BY id"))
                .containsExactly("1|w1|0", "2|w2|0", "4|w4|0", "5000000000|new|1");
    }

    @Test
    void declaredColumnsAreFoundAndTheirRejectsHaveTheirRows() {
        project.write(
                "in/a.parquet",
                Packed.parquet(
                        "required int64 ItemId; optional binary word; optional group address { optional binary town (STRING); } optional int32 other;",
                        List.of(1L, 2L, 3L, 1L << 40, 5L),
                        (id, row) -> row.append("ItemId", id)
                                .append(
                                        "word",
                                        id == 5
                                                ? Binary.fromConstantByteArray(new byte[] {-1})
                                                : Binary.fromString("é"))
                                .addGroup("address")
                                .append("town", "t" + id % 10)));
        load(
                "{from: {files: in/*.parquet}, columns: {item_id: int, word: nvarchar(1), town: {type: text, from: address.town}}, max_rejected: 2, into: {table: items, mode: append}}");
        assertThat(run().succeeds().undeclaredColumns()).containsExactly("other");
        assertThat(warehouse.rows("SELECT * FROM items ORDER BY 1")).containsExactly("1|é|t1", "2|é|t2", "3|é|t3");
        assertThat(faults()).containsExactly("4|OUT_OF_RANGE|item_id", "5|MALFORMED_ROW|NULL");
        project.write("in/b.parquet", Packed.parquetItems(List.of(1)));
        run().fails("in/b.parquet has no column 'item_id'. It has: id, word");
    }

    @Test
    void aFileThatIsCutOrDamagedLoadsNothing() {
        byte[] whole = Packed.parquetItems(List.of(1, 2, 3, 4));
        load("{from: {files: in/*.parquet}, into: {table: items, mode: append}}");
        project.write("in/a.parquet", Arrays.copyOf(whole, whole.length - 3));
        run().fails("in/a.parquet is cut short");
        whole[new String(whole, StandardCharsets.ISO_8859_1).indexOf("w2") + 1] = '9';
        project.write("in/a.parquet", whole);
        run().fails("does not match its checksum");
        assertThat(warehouse.has("items")).isFalse();
    }

    /** -Dparquet.testing names the data folder of Apache's parquet-testing. */
    @Test
    void theFormatsOwnTestFilesLoad() throws IOException {
        assumeTrue(System.getProperty("parquet.testing") != null, "-Dparquet.testing is not set");
        Path data = Path.of(System.getProperty("parquet.testing"));
        List<String> names;
        try (Stream<Path> files = Files.list(data)) {
            // Two of the others have a time and a value that no table holds.
            names = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".parquet")
                            && !name.matches(".*(corrupt|malformed|large_string_map|int96_from_spark).*"))
                    .map(name -> name.replace(".parquet", ""))
                    .toList();
        }
        Function<String, String> table = name -> name.replaceAll("\\W", "_");
        pipeline(names.stream()
                .map(name ->
                        "  %s: {from: {files: '%s.parquet'}, max_rejected: 0, into: {table: %1$s_rows, mode: append}}\n"
                                .formatted(table.apply(name), data.resolve(name)))
                .collect(joining("", "loads:\n", "")));
        run().succeeds();
        assertThat(names).hasSizeGreaterThan(50);
        for (String name : names.stream()
                .filter(each -> Files.exists(data.resolve(each + "_expect.csv")))
                .toList()) {
            try (CsvReader<CsvRecord> expected = CsvReader.builder().ofCsvRecord(data.resolve(name + "_expect.csv"))) {
                assertThat(warehouse.rows("SELECT * FROM " + table.apply(name) + "_rows").stream()
                                .map(row -> row.replaceAll("(?<=^|\\|)NULL(?=$|\\|)", "")))
                        .as(name)
                        .containsExactlyInAnyOrderElementsOf(expected.stream()
                                .skip(1)
                                .map(row -> String.join("|", row.getFields()))
                                .toList());
            }
        }
    }
}
