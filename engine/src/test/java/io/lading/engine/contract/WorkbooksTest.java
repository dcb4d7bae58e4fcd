package io.lading.engine.contract;

import static io.lading.engine.support.Xlsx.header;
import static io.lading.engine.support.Xlsx.number;
import static io.lading.engine.support.Xlsx.row;
import static io.lading.engine.support.Xlsx.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import io.lading.engine.support.Xlsx;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A workbook loads as a person sees it, or the cell is named. */
class WorkbooksTest extends LoadContract {
    private List<String> loaded(String from, String columns, Xlsx book) {
        load("from: {files: book.xlsx" + from + "}\ncolumns: {id: int, " + columns
                + "}\nmax_rejected: 100%\ninto: {table: dw.items, mode: replace}");
        project.write("book.xlsx", book.bytes());
        run().succeeds();
        return warehouse.rows("SELECT * FROM dw.items ORDER BY id");
    }

    private List<String> rejectedValues() {
        return warehouse.rows("SELECT raw_value FROM etl.data_quality_log ORDER BY batch_id, source_line");
    }

    @Test
    void aFormulaWithoutAResultIsRejectedAndOneThatGivesEmptyTextIsNull() {
        Xlsx book = new Xlsx()
                .settings("<calcPr fullCalcOnLoad='1'/>")
                .sheet(header("id", "total")
                        + row(number(1), "<c><f>A2*2</f><v/></c>")
                        + row(number(2), "<c t='str'><f>T(1)</f><v></v></c>")
                        + row(number(3), "<c><f>A4*2</f><v>6</v></c>")
                        + row(number(4), "<c><f>A5*2</f><v>0</v></c>")
                        + row("<c><f>A5+1</f></c>"));
        assertThat(loaded("", "total: int", book)).containsExactly("2|NULL", "3|6");
        assertThat(rejectedValues()).containsExactly("=A2*2 in B2", "=A5*2 in B5", "=A5+1 in A6");
        assertThat(warehouse.row("SELECT DISTINCT detail FROM etl.data_quality_log"))
                .contains("open the workbook");
    }

    @Test
    void anErrorIsNoTextUnlessItIsListedAsNull() {
        Xlsx book = new Xlsx()
                .sheet(header("id", "name")
                        + row(number(1), "<c t='e'><v>#N/A</v></c>")
                        + row(number(2), "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>")
                        + row(number(3), text("#1")));
        assertThat(loaded("", "name: text", book)).containsExactly("3|#1");
        assertThat(rejectedValues()).containsExactly("#N/A in B2", "#DIV/0! in B3");
        assertThat(loaded(", nulls: [\"#N/A\"]", "name: text", book)).containsExactly("1|NULL", "3|#1");
    }

    @Test
    void textIsDecodedOnceAndTheFirstVisibleSheetIsRead() {
        Xlsx book = new Xlsx()
                .sharedTexts(
                        "<si><t>a_x000D_\nb</t></si><si><r><t>c </t></r><r><t>d</t></r><rPh><t>guide</t></rPh></si>")
                .namedSheet("Old", "hidden", header("id", "note") + row(number(9), text("old")))
                .sheet(header("id", "note")
                        + row(number(1), "<c t='s'><v>0</v></c>")
                        + row(number(2), "<c t='s'><v>1</v></c>")
                        + row(number(3), text("_x005F_x000D_ &amp; $_x0024_")));
        assertThat(loaded("", "note: text", book)).containsExactly("1|a\r\nb", "2|c d", "3|_x000D_ & $$");
        assertThat(loaded(", sheet: Old", "note: text", book)).containsExactly("9|old");
    }

    @Test
    void elapsedTimeIsHoursAsTextAndDaysAsANumber() {
        Xlsx book = new Xlsx()
                .formats("[h]:mm", "46", "h:mm")
                .sheet(header("id", "worked")
                        + row(number(1), number(0.25, 1))
                        + row(number(2), number(1.5, 1))
                        + row(number(3), number(1, 2))
                        + row(number(4), number(2.125, 3)));
        assertThat(loaded("", "worked: text, days: {type: double, from: worked}", book))
                .containsExactly("1|06:00:00|0.25", "2|36:00:00|1.5", "3|24:00:00|1.0", "4|51:00:00|2.125");
    }

    @Test
    void datesAreReadInEveryWayThatAWorkbookKeepsThem() {
        String rows = header("id", "seen")
                + row(number(1), number(46053.75, 1))
                + row(number(2), "<c t='d'><v>2026-01-31T06:30:00.000Z</v></c>")
                + row(number(3), number(59, 2));
        assertThat(loaded("", "seen: timestamp", new Xlsx().formats("22", "31").sheet(rows)))
                .containsExactly("1|2026-01-31T18:00", "2|2026-01-31T06:30", "3|1900-02-28T00:00");
        Xlsx from1904 = new Xlsx()
                .settings("<workbookPr date1904='1'/>")
                .formats("22", "31")
                .sheet(rows);
        assertThat(loaded("", "seen: timestamp", from1904))
                .containsExactly("1|2030-02-01T18:00", "2|2026-01-31T06:30", "3|1904-02-29T00:00");
    }

    @Test
    void aMergedCellCountsForEachOfItsRowsAndInItsFirstColumn() {
        Xlsx book = new Xlsx()
                .sheet(
                        header("Sales")
                                + header("id", "region", "amount")
                                + row(number(1), text("West"), number(5))
                                + row(number(2), "<c r='C4'><v>6</v></c>")
                                + row(number(3), text("unseen"), number(7))
                                + row(number(4), text("East"), number(8))
                                + row(number(5), "<c/>", number(9)),
                        "A1:C1",
                        "B3:B5",
                        "B6:C6");
        assertThat(loaded("", "region: text, amount: int", book))
                .containsExactly("1|West|5", "2|West|6", "3|West|7", "4|East|NULL", "5|NULL|9");
        assertThat(faults()).isEmpty();
    }
}
