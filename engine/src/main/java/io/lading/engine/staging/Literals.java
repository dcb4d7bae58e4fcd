package io.lading.engine.staging;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Dialect;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;

/** Lading's own values, in the type of the column that takes them. */
public record Literals(Dialect dialect) {
    private static final DateTimeFormatter TO_THE_MILLISECOND =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT);
    private static final String UNKNOWN = "Unknown";

    public static Sql flag(TableColumn column, boolean set) {
        return Sql.text(column.isText() ? (set ? "'Y'" : "'N'") : set ? "'1'" : "'0'");
    }

    /** A condition that is never NULL. */
    public static Sql is(Sql value, TableColumn column, boolean set) {
        return Sql.of("({} IS NOT NULL AND {} = {})", value, value, flag(column, set));
    }

    public Sql moment(TableColumn column, ZonedDateTime time) {
        ColumnType type = column.type();
        if (type == null || !type.isMoment()) {
            throw new LadingException(
                    ErrorCode.TABLE_MISMATCH,
                    "The column " + column.name() + " must be a date or a timestamp, not " + column.typeName() + ".");
        }
        String text =
                switch (type.kind()) {
                    case DATE -> time.toLocalDate().toString();
                    case TIMESTAMP -> TO_THE_MILLISECOND.format(time);
                    default -> TO_THE_MILLISECOND.format(time.withZoneSameInstant(ZoneOffset.UTC)) + "+00:00";
                };
        return Sql.of(
                "CAST({} AS {})", Sql.text("'" + text + "'"), dialect.types().columnType(type));
    }

    /** The types datetime and smalldatetime reach back no further. */
    public Sql beginningOfTime(TableColumn column) {
        return day(column, LocalDate.of(column.typeName().endsWith("datetime") ? 1900 : 1, 1, 1));
    }

    /** The valid_to of a current version. */
    public Sql openEnd(TableColumn column) {
        return column.nullable()
                ? Sql.value(null)
                : day(
                        column,
                        column.typeName().equals("smalldatetime")
                                ? LocalDate.of(2079, 6, 6)
                                : LocalDate.of(9999, 12, 31));
    }

    /** For a NOT NULL column of a member of which nothing is known. */
    public Sql placeholder(TableColumn column) {
        ColumnType type = requireNonNullElse(column.type(), ColumnType.TEXT);
        return switch (type.kind()) {
            case TEXT -> Sql.text(type.isBounded() && type.size() < UNKNOWN.length() ? "'?'" : "'" + UNKNOWN + "'");
            case INTEGER, DECIMAL, DOUBLE, BOOLEAN -> Sql.text("'0'");
            case DATE, TIMESTAMP, TIMESTAMPTZ -> day(column, LocalDate.of(1900, 1, 1));
            case TIME -> Sql.text("'00:00:00'");
            case UUID -> Sql.text("'" + new UUID(0, 0) + "'");
            case BINARY -> Sql.value(new byte[0]);
        };
    }

    private Sql day(TableColumn column, LocalDate day) {
        return moment(column, day.atStartOfDay(ZoneOffset.UTC));
    }
}
