package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import io.lading.engine.support.Packed;
import io.lading.engine.support.TestApi;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ZipTest extends LoadContract {
    private void items(String from) {
        load(
                "{from: {files: in/*.zip%s}, columns: {id: int, word: varchar(3)}, max_rejected: 5, into: {table: items, mode: merge, key: [id]}}"
                        .formatted(from));
    }

    @Test
    void anArchiveIsOneDeliveryWhoseMembersAreReadByTheirExtensions() {
        project.write(
                "in/day.zip",
                Packed.zip(
                        "__MACOSX/._a.csv",
                        "\0\5",
                        ".DS_Store",
                        "\0",
                        "sub/",
                        "",
                        "sub/c.json",
                        TestApi.items(List.of(4)),
                        "a.csv",
                        "id,word\n1,one\nx,bad\n",
                        "b.jsonl",
                        "{\"id\": 3}\n{\"id\": 9, \"word\": \"long\"}\n"));
        items(", archive: done");
        assertThat(dryRun().loads().get(0).counts().spell()).isEqualTo("staged 5, rejected 2, inserted 3");
        assertThat(run().succeeds().notes()).contains("in/day.zip/b.jsonl from 1000000001");
        assertThat(
                        warehouse.rows(
                                "SELECT id, source_file, source_line FROM items JOIN etl.row_lineage ON target_key = CAST(id AS varchar(9)) ORDER BY id"))
                .containsExactly("1|in/day.zip|2", "3|in/day.zip|1000000001", "4|in/day.zip|2000000001");
        assertThat(faults()).containsExactly("3|INVALID_NUMBER|id", "1000000002|TOO_LONG|word");
        assertThat(warehouse.rows("SELECT source_file FROM etl.delivery_statements WHERE column_name IS NULL"))
                .containsExactly("in/day.zip");
        assertThat(project.verify("items").compared()).isEqualTo(5);
        undo(1).succeeds();
        assertThat(contents("items")).isEmpty();
    }

    @Test
    void aGlobChoosesMembers() {
        project.write("in/day.zip", Packed.zip("README.txt", "Dear customer,\n", "data/a.csv", "id,word\n1,one\n"));
        items("");
        run().fails("README.txt", "'members'");
        items(", members: '*.tsv'");
        run().fails("no member that matches *.tsv", "data/a.csv");
        items(", members: '*.csv'");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
    }

    @Test
    void anArchiveThatIsCutDamagedOrExpandsTooFarLoadsNothing() {
        byte[] whole = Packed.zip("a.csv", "id,word\n1,one\n");
        items("");
        project.write("in/day.zip", Arrays.copyOf(whole, whole.length - 30));
        run().fails("in/day.zip is cut short");
        // The checksum in the central directory.
        whole[new String(whole, StandardCharsets.ISO_8859_1).indexOf("PK\1\2") + 16]++;
        project.write("in/day.zip", whole);
        run().fails("is damaged in a.csv");
        project.write("in/day.zip", Packed.zip("a.csv", new byte[101_000_000]));
        run().fails("more than 300 times its size");
        assertThat(warehouse.has("items")).isFalse();
    }

    @Test
    void anAppendWithoutAKeyKnowsWhatIsPackedAgain() {
        load("{from: {files: in/*.zip, members: '*.csv'}, columns: {id: int}, into: {table: items, mode: append}}");
        project.write("in/day.zip", Packed.zip("A.CSV", "id\n1\n2\n"));
        run().succeeds();
        project.write("in/day.zip", Packed.zip("A.CSV", "id\n1\n2\n", "README", "packed again"));
        assertThat(run().succeeds().counts()).isEmpty();
        project.write("in/day.zip", Packed.zip("A.CSV", "id\n1\n2\n", "b.csv", "id\n3\n"));
        run().fails("would be doubled");
        project.write("in/day.zip", Packed.zip("b.csv", "id\n3\n"));
        run().succeeds();
        assertThat(contents("items")).containsExactly("1", "2", "3");
    }
}
