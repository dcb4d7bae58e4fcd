package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the commands say of a load's files, rejects and failures. */
class LoadMessagesTest extends Contract {
    private static final String KEYED = """
        from: {files: inbox/*.csv}
        columns: {code: varchar(10), colour: varchar(10)}
        max_rejected: 100%
        into: {table: dw.items, mode: merge, key: [code]}
        """;
    private static final String TOWNS = """
        from: {files: inbox/*.csv}
        columns: {id: int, town: varchar(20), state: varchar(20)}
        max_rejected: 100%
        into: {table: dw.towns, mode: append}
        """;

    private void items(String from) {
        load(
                "from: {" + from
                        + "}\ncolumns: {id: int, amount: \"decimal(9,2)\"}\ninto: {table: dw.items, mode: append, batch_rows: 2}");
    }

    private List<String> files() {
        return project.lading("files", "--json")
                .succeeds()
                .json()
                .valueStream()
                .map(file -> file.get("file").asText() + " " + file.get("state").asText())
                .toList();
    }

    @Test
    void threeFaultsAreThreeLogRowsAndOneRejectedRow() {
        load("""
            from: {files: inbox/*.csv}
            columns: {id: int, day: date not null, amount: "decimal(5,2)", code: varchar(2), flag: boolean}
            rules: {positive: amount > 0}
            derive: {doubled: amount * 2}
            max_rejected: 4
            into: {table: dw.items, mode: append, key: [id]}
            """);
        assertThat(deliver("""
            id,day,amount,code,flag
            1,2025-02-30,=1+1,abc,1
            2,2025-01-01,1.5,ab,
            3,,1.005,ab,maybe
            4,2025-01-01,-1,ab,0
            5,2025-01-01
            6, 2025-01-01 ,,,
            """)).isEqualTo("staged 6, rejected 4, inserted 2");
        assertThat(faults())
                .containsExactly(
                        "2|INVALID_NUMBER|amount",
                        "2|TOO_LONG|code",
                        "2|INVALID_DATE|day",
                        "4|OUT_OF_RANGE|amount",
                        "4|MISSING_VALUE|day",
                        "4|INVALID_VALUE|flag",
                        "5|RULE_FAILED|amount",
                        "6|MALFORMED_ROW|NULL");
        assertThat(warehouse.rows("SELECT id, CAST(doubled AS int) FROM dw.items ORDER BY id"))
                .containsExactly("2|3", "6|NULL");
        assertThat(warehouse.row("SELECT raw_row FROM etl.rejected_rows WHERE source_line = 2"))
                .isEqualTo("\"1\",\"2025-02-30\",\"=1+1\",\"abc\",\"1\"");
        assertThat(warehouse.row(
                        "SELECT day, _source_file, _load_batch_id FROM staging.items_raw WHERE _source_line = 7"))
                .isEqualTo(" 2025-01-01 |inbox/items.csv|1");
        assertThat(project.lading("rejects", "--csv").succeeds().out())
                .contains("items,inbox/items.csv,2,1,amount,'=1+1,INVALID_NUMBER");
    }

    @Test
    void theGateStopsTheLoadBeforeItsTargetAndAResumeTakesTheFix() {
        load("""
            from: {files: inbox/*.csv}
            columns: {id: int, day: {type: date}}
            into: {table: dw.items, mode: append}
            """);
        project.write("inbox/items.csv", "id,day\n1,03/04/2026\n2,04/04/2026\n");
        run().fails("2 of 2 rows were rejected", "max_rejected", "'format'", "lading resume 1");
        assertThat(warehouse.has("dw.items")).isFalse();
        project.edit(PIPELINE, "type: date", "type: date, format: dd/MM/yyyy");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 2, inserted 2");
        assertThat(warehouse.rows("SELECT day FROM dw.items ORDER BY id")).containsExactly("2026-04-03", "2026-04-04");
        assertThat(faults()).isEmpty();
    }

    @Test
    void aBrokenRuleIsReportedUnderItsName() {
        load(KEYED + "rules: {shade: color <> 'red'}");
        project.write("inbox/items.csv", "code,colour\nK1,red\n");
        run().fails("validate_items", "rule shade", "color", "Blocked: load_items");
    }

    @Test
    void aMissingFileFailsOnlyIfItWasNamed() {
        load(TOWNS.replace("*.csv", "towns.csv"));
        run().fails("There is no folder", "inbox");
        project.write("inbox/other.txt", "");
        resume().fails("There is no file", "towns.csv", "correct 'files'");
        load(TOWNS);
        resume().succeeds();
        assertThat(steps())
                .containsExactly("load_items|SKIPPED|0", "stage_items|SKIPPED|3", "validate_items|SKIPPED|0");
    }

    @Test
    void aFileWaitsForItsMarkerIsAcceptedAndIsArchived() {
        items("files: inbox/*, ready: \"{file}.done\", archive: archive");
        project.write("inbox/a.csv", "id,amount\n1,1\n");
        project.write("inbox/b.csv.part", "id,amo");
        assertThat(run().succeeds().err()).contains("inbox/a.csv waits for inbox/a.csv.done");
        assertThat(files()).containsExactly("inbox/a.csv WAITING");
        project.write("inbox/a.csv.done", "");
        assertThat(files()).containsExactly("inbox/a.csv ARRIVED");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
        assertThat(project.folder().resolve("archive").toFile().list())
                .containsExactlyInAnyOrder("a.csv", "a.csv.done");

        project.write("inbox/again.csv", "id,amount\n1,1\n");
        project.write("inbox/again.csv.done", "");
        project.write("inbox/a.csv", "id,amount\n2,1\n");
        project.write("inbox/a.csv.done", "");
        assertThat(files()).containsExactly("inbox/a.csv ACCEPTED", "inbox/a.csv ARRIVED", "inbox/again.csv DUPLICATE");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
        assertThat(project.folder().resolve("inbox").toFile().list()).containsExactly("b.csv.part");
        assertThat(project.folder().resolve("archive/a.csv")).hasContent("id,amount\n1,1\n");
    }
}
