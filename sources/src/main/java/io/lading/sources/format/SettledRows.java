package io.lading.sources.format;

import io.lading.common.convert.Habits;
import io.lading.common.convert.Spelling;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.FileSource;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourceRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file's rows, with each doubtful value settled by the rest of the file: the order of day and month, the decimal mark, the
 * word NULL, and a last row that is a total. The answer goes to staging as the value's spelling, so it holds for reprocessing.
 */
final class SettledRows implements RowReader {

    private final RowReader rows;
    private final Lookahead ahead;
    private final String name;
    private final FileSource source;
    private final List<Column> columns;
    private final boolean isUnderlined;
    private final boolean mayHaveTotal;
    private final BooleanSupplier takesEveryRow;
    private final boolean mayHaveEscapes;
    private final List<String> notes = new ArrayList<>();
    private boolean sawEscapedNull;
    private long lineWithBackslash;

    /** @param isUnderlined whether the header has dashes under it, as from the tools that write NULL as that word */
    SettledRows(
            Supplier<RowReader> opener,
            String name,
            FileSource source,
            List<Column> columns,
            boolean isUnderlined,
            BooleanSupplier takesEveryRow) {
        this.takesEveryRow = takesEveryRow;
        FileSource.Format format = source.formatOf(name);
        this.ahead = new Lookahead(opener, columns);
        this.name = name;
        this.source = source;
        this.columns = columns;
        this.isUnderlined = isUnderlined;
        this.mayHaveTotal = format.isLaidOut()
                && columns.stream().anyMatch(column -> column.type().isNumeric());
        this.mayHaveEscapes = format == FileSource.Format.CSV && source.escape() == null && source.rowEnd() == null;
        this.rows = opener.get();
    }

    @Override
    public @Nullable SourceRow next() {
        SourceRow row = rows.next();
        while (row != null
                && row.malformed() == null
                && mayHaveTotal
                && ahead.isTotal(row)
                && !takesEveryRow.getAsBoolean()) {
            notes.add(
                    "Line " + row.line() + " of " + name + " is the total of the rows above it, and was passed over.");
            row = rows.next();
        }
        if (row == null) {
            return null;
        }
        if (mayHaveEscapes) {
            watchForEscapes(row);
        }
        List<SourceRow.Value> settled = null;
        for (int i = 0; i < row.values().size(); i++) {
            SourceRow.Value value = row.values().get(i);
            SourceRow.Value other = value.spelling().isWritten() ? settle(row.line(), i, value) : null;
            if (other != null) {
                settled = settled == null ? new ArrayList<>(row.values()) : settled;
                settled.set(i, other);
            }
        }
        return settled == null ? row : SourceRow.of(row.line(), settled);
    }

    @Override
    public List<String> notes() {
        return Stream.concat(rows.notes().stream(), notes.stream()).toList();
    }

    @Override
    public List<String> undeclared() {
        return rows.undeclared();
    }

    @Override
    public void close() {
        try (ahead) {
            rows.close();
        }
    }

    /** Null if it stays as it is. */
    private SourceRow.@Nullable Value settle(long line, int place, SourceRow.Value value) {
        Column column = columns.get(place);
        ColumnType type = column.type();
        String text = value.text();
        if (type.kind() == ColumnType.Kind.TEXT) {
            return !source.listsNulls() && standsForNull(line, place, value) ? SourceRow.Value.NULL : null;
        }
        Optional<Spelling> spelling = Optional.empty();
        if (type.isNumeric() && column.decimalMark() == null && Habits.isDoubtfulNumber(text)) {
            spelling = type.kind() == ColumnType.Kind.INTEGER || text.indexOf(',') >= 0
                    ? ahead.decimalMark(place)
                    : ahead.pointInFraction(place);
        } else if (type.isMoment() && column.format() == null && Habits.isDoubtfulDate(text)) {
            spelling = ahead.dateOrder(place);
        }
        return spelling.isEmpty() ? null : new SourceRow.Value(text, spelling.get());
    }

    private boolean standsForNull(long line, int place, SourceRow.Value value) {
        if (!NullWords.isWord(value)) {
            return NullWords.isEscaped(value);
        }
        if (isUnderlined || ahead.spellsNull(place)) {
            return true;
        }
        throw new LadingException(
                ErrorCode.SOURCE_MALFORMED,
                name + ", line " + line + ": the column '" + columns.get(place).name()
                        + "' has the word NULL, and nothing in the file shows what it means."
                        + " If it stands for no value, set nulls: [\"NULL\"] in 'from'; if it is text, set nulls: [].");
    }

    /** A file that writes NULL as MySQL does has most likely escaped its other backslashes. */
    private void watchForEscapes(SourceRow row) {
        boolean hasBackslash = row.malformed() != null
                && row.malformed().replace(NullWords.ESCAPED, "").contains("\\");
        for (SourceRow.Value value : row.values()) {
            if (value.text().indexOf('\\') >= 0) {
                sawEscapedNull |= NullWords.isEscaped(value);
                hasBackslash |= !NullWords.isEscaped(value);
            }
        }
        lineWithBackslash = hasBackslash && lineWithBackslash == 0 ? row.line() : lineWithBackslash;
        if (sawEscapedNull && lineWithBackslash > 0) {
            throw new LadingException(
                    ErrorCode.SOURCE_MALFORMED,
                    name + " writes NULL as \\N, and line " + lineWithBackslash + " has another backslash."
                            + " If that escapes the next character, as in MySQL's and PostgreSQL's exports, set escape: backslash;"
                            + " if it is only data, set escape: none.");
        }
    }
}
