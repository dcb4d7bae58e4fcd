package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

/** Files that are not CSV. */
class FormatsTest extends LoadContract {
    private static final String FIRST_ROW = "007|Köln|2026-01-31|0.300";

    private void towns(String from) {
        load("from: {" + from + "}\n" + """
            columns: {code: varchar(5), town: varchar(20), day: {type: date, format: dd/MM/yyyy}, amount: {type: "decimal(9,3)", decimal: ","}}
            max_rejected: 100%
            into: {table: dw.towns, mode: append}
            """);
    }

    private List<String> loaded() {
        run().succeeds();
        return warehouse.rows("SELECT * FROM dw.towns ORDER BY code");
    }

    @Test
    void fixedWidths() {
        towns("files: towns.txt, widths: [4, 6, 10, 5], header: false");
        project.write("towns.txt", "007 Köln  31/01/2026  0,3\r\n008 😀\r\n009 Ulm   31/01/2026  0,3 more\r\n");
        assertThat(loaded()).containsExactly(FIRST_ROW, "008|😀|NULL|NULL");
        assertThat(faults()).containsExactly("3|MALFORMED_ROW|NULL");
    }

    @Test
    void separatorsAndRowEndsOfSeveralCharacters() {
        towns("files: towns.txt, separator: \"+|\", row_end: \"&|\\n\"");
        project.write(
                "towns.txt",
                "code+|town+|day+|amount&|\n007+|Köln+|31/01/2026+|0,3&|\r\n008+|\"two\nlines &|,+|+|&|\n009+|x&|");
        assertThat(loaded()).containsExactly(FIRST_ROW, "008|\"two\nlines &|,|NULL|NULL");
        assertThat(faults()).containsExactly("5|MALFORMED_ROW|NULL");
    }

    @Test
    void jsonLines() {
        towns("files: towns.jsonl");
        project.edit(PIPELINE, "town: varchar(20)", "town: {type: varchar(20), from: address.town}");
        project.write("towns.jsonl", """
            {"Code": "007", "address": {"town": "Köln"}, "day": "31/01/2026", "amount": 0.3}

            {"code": 8, "address": {"town": ["a"]}, "day": null, "amount": 1.234}
            {"code": "9"
            {"code": "9", "code": "10"}
            """);
        assertThat(loaded()).containsExactly(FIRST_ROW, "8|[\"a\"]|NULL|1.234");
        assertThat(faults()).containsExactly("4|MALFORMED_ROW|NULL", "5|MALFORMED_ROW|NULL");
    }

    @Test
    void aSheetOfAWorkbook() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook book = new Workbook(bytes, "test", "1.0")) {
            book.newWorksheet("Cover").value(0, 0, "Nothing here");
            Worksheet sheet = book.newWorksheet("Towns");
            sheet.value(0, 1, "Towns of January");
            List<String> header = List.of("Code", "Town", "Day", "Amount");
            header.forEach(name -> sheet.value(2, 1 + header.indexOf(name), name));
            sheet.value(3, 1, 7);
            sheet.style(3, 1).format("000").set();
            sheet.value(3, 2, "Köln");
            sheet.value(3, 3, LocalDate.of(2026, 1, 31));
            sheet.style(3, 3).format("d-mmm-yy").set();
            sheet.value(3, 4, 0.1 + 0.2);
            sheet.style(3, 4).format("0.00 \"days\";[Red]0").set();
            sheet.value(5, 1, "008");
        }
        towns("files: towns.xlsx, sheet: Villages");
        project.write("towns.xlsx", bytes.toByteArray());
        run().fails("has no sheet 'Villages'", "Cover, Towns");
        towns("files: towns.xlsx, sheet: towns");
        assertThat(loaded()).containsExactly(FIRST_ROW, "008|NULL|NULL|NULL");
        project.write("towns.xlsx", "code,town\n");
        run().fails("not a whole xlsx workbook");
    }
}
