package io.lading.sources.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.convert.IsoTimes;
import io.lading.common.convert.Spelling;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.common.source.SourceRow;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a database's values as text that loses nothing, and that does not depend on this process's time zone. */
public final class SourceValues {
    private static final Pattern LEAP_DAY_BC = Pattern.compile("(\\d{4})(-02-29.*) BC");

    private SourceValues() {}

    /** Reads one value as text. */
    interface Reader {
        @Nullable
        String text(ResultSet row, int index, TableColumn column) throws SQLException;
    }

    /** Of a target, whose values need no care of a dialect's. */
    static List<SourceRow.Value> read(ResultSet row, List<TableColumn> columns) throws SQLException {
        return read(
                row,
                columns,
                (result, index, column) -> text(
                        result,
                        index,
                        requireNonNullElse(column.type(), ColumnType.TEXT).kind()));
    }

    static List<SourceRow.Value> read(ResultSet row, List<TableColumn> columns, Reader reader) throws SQLException {
        List<SourceRow.Value> values = new ArrayList<>(columns.size());
        for (TableColumn column : columns) {
            ColumnType.Kind kind =
                    requireNonNullElse(column.type(), ColumnType.TEXT).kind();
            String text = reader.text(row, values.size() + 1, column);
            values.add(
                    text == null
                            ? SourceRow.Value.NULL
                            : new SourceRow.Value(
                                    text, kind == ColumnType.Kind.TEXT ? Spelling.QUOTED : Spelling.TYPED));
        }
        return values;
    }

    public static @Nullable String text(ResultSet row, int index, ColumnType.Kind kind) throws SQLException {
        try {
            return byKind(row, index, kind);
        } catch (DateTimeException e) {
            // PostgreSQL's driver checks the day before it applies the era, so it knows no leap day before Christ.
            Matcher day = LEAP_DAY_BC.matcher(row.getString(index));
            if (!day.matches()) {
                throw e;
            }
            int year = 1 - Integer.parseInt(day.group(1));
            return String.format(Locale.ROOT, year < 0 ? "%05d" : "%04d", year)
                    + day.group(2).replace(' ', 'T').replaceFirst("(T.*[+-]\\d\\d)$", "$1:00");
        }
    }

    private static @Nullable String byKind(ResultSet row, int index, ColumnType.Kind kind) throws SQLException {
        return switch (kind) {
            case TEXT, INTEGER, DECIMAL, DOUBLE, UUID -> row.getString(index);
            case BOOLEAN -> spell(row.getObject(index), truth -> Boolean.TRUE.equals(truth) ? "1" : "0");
            case DATE -> spell(row.getObject(index, LocalDate.class), LocalDate::toString);
            case TIME -> spell(row.getObject(index, LocalTime.class), DateTimeFormatter.ISO_LOCAL_TIME::format);
            case TIMESTAMP -> spell(row.getObject(index, LocalDateTime.class), IsoTimes::write);
            case TIMESTAMPTZ -> spell(row.getObject(index, OffsetDateTime.class), IsoTimes::write);
            case BINARY -> spell(row.getBytes(index), HexFormat.of()::formatHex);
        };
    }

    private static <T> @Nullable String spell(@Nullable T value, Function<T, String> spelling) {
        return value == null ? null : spelling.apply(value);
    }
}
