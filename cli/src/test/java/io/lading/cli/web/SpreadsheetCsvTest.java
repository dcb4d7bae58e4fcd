package io.lading.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.server.rows.CsvRows;
import io.lading.server.rows.Rows;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Text stays text, whether a spreadsheet splits at commas, semicolons or tabs. */
class SpreadsheetCsvTest {
    static Stream<Arguments> cells() {
        return Stream.of(
                Arguments.of("=1+1", "'=1+1"),
                Arguments.of(" =1+1", "' =1+1"),
                Arguments.of("\u00a0@SUM(A1)", "'\u00a0@SUM(A1)"),
                Arguments.of("＝1+1", "'＝1+1"),
                Arguments.of("\n=1+1", "\"\n'=1+1\""),
                Arguments.of("a\r\n +1+1", "\"a\r\n' +1+1\""),
                Arguments.of("a;=1+1;b", "\"a;'=1+1;b\""),
                Arguments.of("a\t-b", "\"a\t'-b\""),
                Arguments.of("a;\"=1", "\"a;'\"\"=1\""),
                Arguments.of("a;-3;b", "\"a;-3;b\""),
                Arguments.of("-3.5", "-3.5"),
                Arguments.of("a=b", "a=b"),
                Arguments.of("", "\"\""));
    }

    @ParameterizedTest
    @MethodSource("cells")
    void whatCouldBeginAFormulaIsMarked(String text, String written) {
        StringWriter out = new StringWriter();
        Rows rows = new CsvRows(out, List.of("value"), true);
        rows.add(List.of(text));
        rows.end();

        assertThat(out).hasToString("value\n" + written + "\n");
    }
}
