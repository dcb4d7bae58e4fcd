package io.lading.sources.export;

import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** One sheet. Text is never a formula, and a number or a time that a cell would alter is written as text. */
final class WorkbookExport implements RowWriter {
    private static final int MOST_ROWS = 1_048_576;
    private static final int LONGEST_TEXT = 32_767;
    private static final int EXACT_DIGITS = 15;
    private static final int CELLS_PER_FLUSH = 10_000;
    private static final int WIDTH = 20;
    /** Before it, spreadsheets count a day that never was. */
    private static final String FIRST_TRUE_DAY = "1900-03-01";

    private static final Pattern TO_THE_SECOND = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T\\d\\d:\\d\\d:\\d\\d)?");
    /** What XML cannot hold or a spreadsheet would trim, and the underscore of a text that looks like their escape. */
    private static final Pattern TO_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})|\\A\\s|\\s\\z");

    private final Workbook book;
    private final Worksheet sheet;
    private final List<Column> columns;
    private int row;

    WorkbookExport(OutputStream out, List<Column> columns) {
        this.book = new Workbook(out, "Lading", null);
        this.sheet = book.newWorksheet("Sheet1");
        this.columns = columns;
        for (int i = 0; i < columns.size(); i++) {
            sheet.width(i, WIDTH);
            text(i, columns.get(i).name());
        }
    }

    @Override
    public void write(@Nullable String[] values) throws IOException {
        if (++row == MOST_ROWS) {
            throw new LadingException(
                    ErrorCode.EXPORT_FAILED,
                    "a sheet holds " + (MOST_ROWS - 1) + " rows under its header. Export CSV or Parquet");
        }
        for (int i = 0; i < values.length; i++) {
            String value = values[i];
            if (value != null) {
                cell(i, value);
            }
        }
        if (Stream.of(values).allMatch(Objects::isNull)) {
            // A row without a cell would not be in the file.
            sheet.style(row, 0).format("@").set();
        }
        if (row % Math.max(1, CELLS_PER_FLUSH / values.length) == 0) {
            sheet.flush();
        }
    }

    @Override
    public void end() throws IOException {
        book.finish();
    }

    private void cell(int place, String value) {
        ColumnType type = columns.get(place).type();
        if (type.kind() == ColumnType.Kind.BOOLEAN) {
            sheet.value(row, place, value.equals("1"));
        } else if (type.isNumeric() && RowWriter.isFinite(value) && fits(new BigDecimal(value).stripTrailingZeros())) {
            sheet.value(row, place, new BigDecimal(value));
        } else if (type.isMoment() && TO_THE_SECOND.matcher(value).matches() && value.compareTo(FIRST_TRUE_DAY) >= 0) {
            boolean isDay = type.kind() == ColumnType.Kind.DATE;
            sheet.value(row, place, isDay ? LocalDate.parse(value).atStartOfDay() : LocalDateTime.parse(value));
            sheet.style(row, place)
                    .format(isDay ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss")
                    .set();
        } else {
            text(place, type.kind() == ColumnType.Kind.BINARY ? "0x" + value : value);
        }
    }

    private static boolean fits(BigDecimal number) {
        return number.precision() <= EXACT_DIGITS && Math.abs((long) number.scale()) < 290;
    }

    private void text(int place, String value) {
        if (value.length() > LONGEST_TEXT) {
            throw RowWriter.cannotHold(
                    columns.get(place),
                    "is longer than the " + LONGEST_TEXT + " characters of a cell. Cut it, or export CSV or Parquet");
        }
        sheet.inlineString(
                row,
                place,
                TO_ESCAPE
                        .matcher(value)
                        .replaceAll(found -> String.format(
                                Locale.ROOT, "_x%04X_", (int) found.group().charAt(0))));
    }
}
