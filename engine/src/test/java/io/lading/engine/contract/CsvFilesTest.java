package io.lading.engine.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lading.common.text.Json;
import io.lading.engine.support.LoadContract;
import io.lading.engine.support.RunResult;
import io.lading.engine.support.SharedData;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Files as they are really saved give the clean file's result, or a message. */
class CsvFilesTest extends LoadContract {
    private static final String TOWNS = """
        from: {files: inbox/*.csv}
        columns: {id: int, town: varchar(20), state: varchar(20)}
        max_rejected: 100%
        into: {table: dw.towns, mode: append}
        """;

    @Test
    void valuesFollowTheirNamesAndANewColumnIsReported() {
        load(TOWNS);
        deliver("id,town,state\n1,Ulm,BW\n");
        project.write("inbox/tuesday.csv", "id,zone,state,town\n2,7,BY,Hof\n");
        RunResult run = run().succeeds();
        assertThat(run.notes()).contains("not loaded: zone");
        assertThat(run.undeclaredColumns()).containsExactly("zone");
        assertThat(warehouse.rows("SELECT * FROM dw.towns ORDER BY id")).containsExactly("1|Ulm|BW", "2|Hof|BY");
    }

    @Test
    void everyUsualWayOfSavingGivesTheSameRow() {
        load(TOWNS);
        List<String> ways = List.of(
                "id,town,state\n1,Köln,NW",
                "\uFEFFid,town,state\r\n1,Köln,NW\r\n",
                "id;town;state\n1;Köln;NW\n;;\n",
                "id\ttown\tstate\r1\tKöln\tNW\r",
                "ID | Town | STATE\n 1 | Köln | NW \n",
                "Towns, as of May\n\nstate,id,town\n\nNW,1,Köln\n\n",
                "\"id\", \"town\", \"state\"\n\"1\", \"Köln\", \"NW\"\n",
                "sep=;\nid;town;state;\n1;Köln;NW;\n");
        ways.forEach(way -> project.write("inbox/" + ways.indexOf(way) + ".csv", way));
        assertThat(run().succeeds().counts()).isEqualTo("staged 8, inserted 8");
        assertThat(warehouse.row("SELECT DISTINCT id, town, state FROM dw.towns"))
                .isEqualTo("1|Köln|NW");
    }

    @Test
    void aStrayQuoteFailsTheStepAtItsLine() {
        load(TOWNS);
        project.write(
                "inbox/items.csv",
                IntStream.rangeClosed(1, 50)
                        .mapToObj(i -> i == 12 ? "12,\"6\" bolt\",3" : i + ",nut,3")
                        .collect(joining("\n", "id,town,state\n", "\n")));
        run().fails("inbox/items.csv, line 13", "quote");
        project.edit("inbox/items.csv", "\"6\" bolt\"", "\"6 bolt");
        resume().fails("inbox/items.csv, line 13", "quote");
        project.edit("inbox/items.csv", "\"6 bolt", "6\" bolt");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 50, inserted 50");
        assertThat(warehouse.row("SELECT town FROM dw.towns WHERE id = 12")).isEqualTo("6\" bolt");
    }

    @Test
    void aMissingColumnOrAnotherEncodingNamesTheSetting() {
        load(TOWNS);
        project.write("inbox/items.csv", "id,city,state\n1,Köln,NW\n");
        run().fails("has no column 'town'", "'from'");
        project.write("inbox/items.csv", "id,town,state\n1,Köln,NW\n".getBytes(Charset.forName("windows-1252")));
        resume().fails("is not UTF-8", "'encoding'");
        project.edit(PIPELINE, "*.csv", "*.csv, encoding: windows-1252");
        resume().succeeds();
        assertThat(warehouse.row("SELECT town FROM dw.towns")).isEqualTo("Köln");
        project.write("inbox/items.csv", "\uFEFFid,town,state\n2,Köln,NW\n");
        run().fails("is not windows-1252");
    }

    @Test
    void aFileWithoutHeaderOrQuotingIsReadByPosition() {
        load("""
            from: {files: inbox/*.csv, header: false, separator: "|", quote: none, nulls: [NULL, n/a]}
            columns: {town: {type: text, from: 3}, id: {type: int, from: 1}, state: {type: text, from: 2, default: none}}
            into: {table: dw.towns, mode: append}
            """);
        deliver("1|n/a|\"Ulm\n2|BY|NULL\n");
        assertThat(warehouse.rows("SELECT id, town, state FROM dw.towns ORDER BY id"))
                .containsExactly("1|\"Ulm|none", "2|NULL|BY");
    }

    @Test
    void aRowAboveTheHeaderThatMayBeDataIsRejectedAndAFooterIsSkippedByASetting() {
        load(TOWNS);
        assertThat(deliver("Towns\n1,Ulm,BW\nid,town,state\n2,Hof,BY\nTotal: 2\n"))
                .isEqualTo("staged 3, rejected 2, inserted 1");
        assertThat(faults()).containsExactly("2|MALFORMED_ROW|NULL", "5|MALFORMED_ROW|NULL");
        load(TOWNS.replace("*.csv", "*.csv, footer: 2"));
        assertThat(deliver("id,town,state\n3,Aue,SN\n\nTotal,1,\nEnd\n\n")).isEqualTo("staged 1, inserted 1");
    }

    @Test
    void anUnclosedQuoteInALongFileIsRefusedAtTheLimit() {
        load(TOWNS);
        project.write("inbox/items.csv", "id,town,state\n1,Ulm,BW\n2,\"Hof,BY\n" + "3,Aue,SN\n".repeat(1_000_000));
        run().fails("line 3", "limit of 4194304 characters");
    }

    @Test
    void csvSpectrumGivesItsExpectedValues() throws IOException {
        Path spectrum = SharedData.folder("csv-spectrum");
        Map<String, List<String>> expected = new TreeMap<>();
        StringBuilder loads = new StringBuilder("loads:\n");
        try (Stream<Path> files = Files.list(spectrum.resolve("json"))) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString().replace(".json", "");
                JsonNode rows = Json.read(Files.readString(file), JsonNode.class);
                expected.put(
                        name,
                        rows.valueStream()
                                .map(row ->
                                        row.valueStream().map(JsonNode::asText).collect(joining("|")))
                                .toList());
                loads.append(
                        "  %s: {from: {files: %s/csvs/%1$s.csv}, columns: {%s}, into: {table: dw.%1$s, mode: append}}\n"
                                .formatted(
                                        name,
                                        spectrum,
                                        rows.get(0)
                                                .propertyStream()
                                                .map(field -> field.getKey() + ": text")
                                                .collect(joining(", "))));
            }
        }
        pipeline(loads.toString());
        run().succeeds();
        assertThat(expected).hasSize(11).allSatisfy((name, rows) -> assertThat(
                        warehouse.rows("SELECT * FROM dw.\"" + name + "\""))
                .containsExactlyInAnyOrderElementsOf(rows));
    }
}
