package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Proxy;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a run costs, and says, when little or nothing has changed. */
class QuietNightsTest extends Contract {
    @Test
    void noRowOfAnIncrementalSourceCrossesTheWireUnlessOneOfItsKindHasChanged() {
        warehouse.execute(
                "CREATE TABLE src (id int, word varchar(20), version int)",
                "INSERT INTO src VALUES (1, 'old', 1), (2, 'at the edge', 2), (3, 'unstamped', NULL)");
        StringBuffer sent = new StringBuffer();
        try (Proxy wire = new Proxy(() -> Proxy.portOf(warehouse.login().url()), link -> new Proxy.Tap() {
            @Override
            public void reply(String text) {
                sent.append(text);
            }
        })) {
            project.write(
                    "lading.yaml",
                    "connections: {erp: {url: '%s', user: '${env:LADING_DATABASE_USER}', password: '${env:LADING_DATABASE_PASSWORD}'}}"
                            .formatted(wire.reroute(warehouse.login().url())));
            load(
                    "{from: {connection: erp, table: src, watermark: version}, into: {table: items, mode: merge, key: [id]}}");
            run().succeeds();
            assertThat(sent.toString()).contains("at the edge", "unstamped");
            sent.setLength(0);
            Call quiet = run().succeeds();
            assertThat(sent.toString()).doesNotContain("at the edge", "unstamped");
            assertThat(quiet.err().lines().filter(line -> line.contains("skipped")))
                    .singleElement()
                    .asString()
                    .startsWith("  items ");

            warehouse.execute("UPDATE src SET word = 'Unstamped' WHERE id = 3");
            assertThat(run().succeeds().counts()).isEqualTo("staged 1, updated 1");
            assertThat(sent.toString()).doesNotContain("at the edge");
            warehouse.execute("UPDATE src SET word = 'moved' WHERE id = 2");
            assertThat(run().succeeds().counts()).isEqualTo("staged 1, updated 1");
        }
    }

    @Test
    void valuesThatChangePlacesAmongUnstampedRowsAreNoticed() {
        warehouse.execute(
                "CREATE TABLE src (id int, place int, version int)",
                "INSERT INTO src VALUES (0, 0, NULL), (1, 1, NULL), (2, 2, NULL), (3, 3, NULL)");
        load(
                "{from: {connection: warehouse, table: src, watermark: version}, into: {table: items, mode: merge, key: [id]}}");
        run().succeeds();
        for (int turn = 0; turn < 3; turn++) {
            warehouse.execute("UPDATE src SET place = (place + 1) % 4");
            assertThat(run().succeeds().counts()).isEqualTo("staged 4, updated 4");
        }
    }

    @Test
    void aMendDoesNotGoBackBehindADeliveryThatIsGoneAndChangedNothing() throws IOException {
        load(
                "{from: {files: inbox/*.csv}, columns: {id: int, word: varchar(9)}, into: {table: items, mode: merge, key: [id]}}");
        project.write("inbox/1.csv", "id,word\n1,old\n");
        run().succeeds();
        warehouse.execute("UPDATE items SET word = 'new'");
        project.write("inbox/2.csv", "id,word\n1,new\n");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, unchanged 1");
        Files.delete(project.folder().resolve("inbox/2.csv"));
        project.lading("verify", "--mend");
        assertThat(warehouse.row("SELECT word FROM items")).isEqualTo("new");
    }

    @Test
    void unchangedRowsAreOnlyCounted() {
        for (String mode : List.of("merge", "append", "history")) {
            load(
                    "{from: {files: inbox/items.csv}, columns: {id: int, word: varchar(9)}, into: {table: by_%s, mode: %1$s, key: [id]}}"
                            .formatted(mode));
            deliver("id,word\n1,a\n2,b\n");
            assertThat(deliver("id,word\n2,b\n3,c\n")).isEqualTo("staged 2, inserted 1, unchanged 1");
            assertThat(
                            warehouse.rows(
                                    "SELECT target_key, outcome FROM etl.row_lineage WHERE batch_id = (SELECT MAX(batch_id) FROM etl.batch_control)"))
                    .containsExactly("3|INSERTED");
        }
    }

    @Test
    void aDatabasesTimesAreStagedOnceAndStillShownAsText() {
        warehouse.execute(
                "CREATE TABLE src (id int, plain «timestamp|datetime2», zoned «timestamptz|datetimeoffset»)",
                "INSERT INTO src VALUES (1, '2026-03-01 10:20:30.25', '2026-03-01 10:20:30 +00:00')");
        load(
                "{from: {connection: warehouse, table: src}, rules: {never: id < 0}, max_rejected: 1, into: {table: items, mode: append}}");
        run().succeeds();
        assertThat(warehouse.row("SELECT COUNT(text_1), COUNT(text_2) FROM staging.items_rows"))
                .isEqualTo("0|0");
        assertThat(warehouse.row("SELECT plain, zoned FROM staging.items_raw"))
                .isEqualTo("2026-03-01T10:20:30.25|2026-03-01T10:20:30+00:00");
    }
}
