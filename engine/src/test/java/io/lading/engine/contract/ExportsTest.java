package io.lading.engine.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import io.lading.engine.support.Xlsx;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What databases' tools, spreadsheets and banks write. */
class ExportsTest extends LoadContract {
    private static final String PARTS = "id: int, name: text, price: \"decimal(9,2)\"";

    private void declare(String from, String columns) {
        load("from: {files: inbox/*" + from + "}\ncolumns: {" + columns + "}\ninto: {table: dw.items, mode: replace}");
    }

    private List<String> loaded(String text) {
        assertThat(deliver(text)).doesNotContain("rejected");
        return warehouse.rows("SELECT * FROM dw.items ORDER BY 1");
    }

    private void refused(String text, String... words) {
        project.write("inbox/items.csv", text);
        run().fails(words);
    }

    @Test
    void printedResultsNeedNoSetting() {
        declare("", PARTS);
        for (String text : List.of(
                "Changed database context to 'erp'.\r\nid,name,price\r\n--,----,-----\r\n1,Hex nut,.50\r\n2,NULL,7.00\r\n\r\n(2 rows affected)\r\n",
                "id   |name    |price\n-----|--------|-----\n    1|Hex nut |  .50\n    2|NULL    | 7.00\n\n(2 row(s) affected)\n",
                "\uFEFFid          name       price\r\n----------- ---------- -------\r\n1           Hex nut    0.50\r\n2           NULL       7.00\r\n"
                        + "\r\n(2 rows affected)\r\n\r\n\r\nCompletion time: 2026-03-02T09:15:00.1234567+01:00\r\n",
                " id |  name   | price \n----+---------+-------\n  1 | Hex nut |  0.50\n  2 |         |  7.00\n(2 rows)\n\n",
                "+----+---------+-------+\n| id | name    | price |\n+----+---------+-------+\n|  1 | Hex nut |  0.50 |\n|  2 |         |  7.00 |\n+----+---------+-------+\n",
                "id\tname\tprice\n1\tHex nut\t0.50\n2\t\\N\t7.00\n\032",
                "id,name,price\n1,\"Hex nut\",0.50\n2,NULL,7.00\n")) {
            assertThat(loaded(text)).as(text).containsExactly("1|Hex nut|0.50", "2|NULL|7.00");
        }
        refused(" id | name | price\n----+------+------\n  1 | two +|  0.50\n    | more |\n", "line 4", "psql --csv");
        refused("id name price\n-- ---- -----\n10 Nut 1.00\n", "'separator'");
    }

    @Test
    void aFooterThatCountsAToolsLineTakesNoRowOfData() {
        declare(", footer: 1", PARTS);
        assertThat(loaded("id,name,price\n--,----,-----\n1,Nut,1\n\n(1 row affected)\n"))
                .containsExactly("1|Nut|1.00");
    }

    @Test
    void bcpWritesTabsWithoutAHeaderAndEmptyTextAsANul() {
        declare(", header: false", PARTS);
        assertThat(loaded("1\tNut, hex\t.50\r\n2\t\0\t\r\n3\t\t1.00\r\n"))
                .containsExactly("1|Nut, hex|0.50", "2||NULL", "3|NULL|1.00");
    }

    @Test
    void theWordNullInTextIsSettledByTheFileOrByTheUser() {
        declare("", PARTS);
        assertThat(loaded("id,name,price\n1,NULL,1\n2,\"NULL\",NULL\n3,Null,1\n"))
                .containsExactly("1|NULL|1.00", "2|NULL|NULL", "3|Null|1.00");
        assertThat(warehouse.row("SELECT id FROM dw.items WHERE name IS NULL")).isEqualTo("1");
        String open = "id,name,price\n1,Nut,1\n2,NULL,2\n";
        refused(open, "line 3", "'name'", "nulls: [\"NULL\"]", "nulls: []");
        declare(", nulls: []", PARTS);
        loaded(open);
        assertThat(warehouse.rows("SELECT id FROM dw.items WHERE name IS NULL")).isEmpty();
    }

    @Test
    void backslashEscapesAreNamedAndThenRead() {
        declare("", PARTS);
        refused("id,name,price\n1,\"Rod 3\\\" wide\",1\n", "line 2", "escape: backslash");
        String folder = "id,name,price\n1,C:\\\\tmp,\\N\n";
        refused(folder, "line 2", "escape: backslash", "escape: none");
        declare(", escape: none", PARTS);
        assertThat(loaded(folder)).containsExactly("1|C:\\\\tmp|NULL");
        declare(", escape: backslash", PARTS);
        assertThat(loaded(folder + "2,\"Rod 3\\\" \"\"wide\"\"\",1\r\n3,a\\,b\\\nc\\td,2\n4,\\N,3\n5,\\\\N,4"))
                .containsExactly(
                        "1|C:\\tmp|NULL", "2|Rod 3\" \"wide\"|1.00", "3|a,b\nc\td|2.00", "4|NULL|3.00", "5|\\N|4.00");
        refused("id,name,price\n1,a\\\nb,1\n2,\"open,1\n", "line 4", "not closed");
    }

    @Test
    void anEmptyFieldTooManyIsAcceptedOnlyAsTheHabitOfTheFile() {
        declare("", "id: int, name: text, note: text");
        assertThat(loaded("id,name,note\n1,Rent,,\n2,=\"007\",x,\n")).containsExactly("1|Rent|NULL", "2|007|x");
        assertThat(loaded("id,name,note,\n1,Rent,y\n")).containsExactly("1|Rent|y");
        refused("id,name,note\n1,Rent,\n2,Doe, Jane,\n3,Roe, Ann,\n", "2 MALFORMED_ROW");
    }

    @Test
    void aColumnsOwnValuesSettleItsOrderOfDayAndMonth() {
        declare("", "id: int, day: date, seen: timestamp");
        assertThat(loaded("id,day,seen\n1,03/04/2026,3/4/2026 1:05 PM\n2,15/01/2026,1/15/2026 0:00\n"))
                .containsExactly("1|2026-04-03|2026-03-04T13:05", "2|2026-01-15|2026-01-15T00:00");
        assertThat(loaded("id,day,seen\n1,04-04-2026,\n")).containsExactly("1|2026-04-04|NULL");
        refused("id,day,seen\n1,03/04/2026,\n2,45/01/2026,\n", "2 INVALID_DATE", "'format'");
        refused("id,day,seen\n1,03/04/2026,\n2,15/01/2026,\n3,01/15/2026,\n", "3 INVALID_DATE", "'format'");
    }

    @Test
    void aColumnsOwnValuesSettleItsDecimalMark() {
        declare("", "id: int, amount: money, rate: money");
        assertThat(loaded("id;amount;rate\n1;1.234;\"$1,234\"\n2;7,5;-$0.25\n"))
                .containsExactly("1|1234.0000|1234.0000", "2|7.5000|-0.2500");
        refused("id;amount;rate\n1;1.234;0,25\n", "INVALID_NUMBER in amount", "'decimal'");
        assertThat(loaded("id;amount;rate\n1.200;7,5;\n")).containsExactly("1200|7.5000|NULL");
    }

    @Test
    void aLastRowIsPassedOverIfItIsTheTotalAndOtherwiseTheFailureNamesFooter() {
        declare("", "name: text, day: date, amount: money");
        String rows = "name,day,amount\nTotal,,1.5\nShell,2026-01-31,2\n";
        for (String total : List.of("Total,,3.50\n", ",,3.5\n")) {
            assertThat(loaded(rows + total)).containsExactly("Shell|2026-01-31|2.0000", "Total|NULL|1.5000");
        }
        assertThat(loaded(rows + "Total,,9\n")).hasSize(3);
        refused(rows + ",Total,9\n", "1 of 3 rows", "'footer'");
    }

    @Test
    void aFileOfAnotherKindIsCalledWhatItIs() {
        declare("", PARTS);
        Map.of("a.avro", "an Avro file", "a.7z", "packed in a way").forEach((name, kind) -> {
            project.write("inbox/" + name, "[\n{\"id\": 1}]");
            run().fails(name + " is " + kind, "format");
            project.remove("inbox/" + name);
        });
        project.write("inbox/items.csv", new Xlsx().sheet("").bytes());
        run().fails("a zip archive", "format: xlsx");
    }

    @Test
    void jsonLinesNeedADeclaredKeyAndAUnitForTheirTimes() {
        declare(", format: jsonl", "id: int, seen: timestamptz");
        String line = "{\"id\": 1, \"seen\": 1767225600250}\n";
        refused(line, "INVALID_DATE", "epoch_millis");
        declare(", format: jsonl", "id: int, seen: {type: timestamptz, format: epoch_millis}");
        assertThat(loaded(line)).containsExactly("1|2026-01-01T00:00:00.250Z");
        refused(line + "{\"other\": 2}\n", "1 MALFORMED_ROW", "none of the declared keys");
    }

    @Test
    void aKeyThatNoIndexCanHoldIsOneReject() {
        load(
                "{from: {files: inbox/*}, columns: {code: text}, max_rejected: 1, into: {table: dw.items, mode: merge, key: [code]}}");
        String noise = new Random(1)
                .ints(12_000, 'a', 'z')
                .mapToObj(Character::toString)
                .collect(joining());
        // On SQL Server such a key gets no index.
        assertThat(deliver("code\na\n" + noise + "\n"))
                .isEqualTo(engine.pick("staged 2, rejected 1, inserted 1", "staged 2, inserted 2"));
    }
}
