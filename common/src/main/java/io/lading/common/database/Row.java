package io.lading.common.database;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The current row of a result. */
public final class Row {
    private final ResultSet result;

    /** Makes a value of a row. */
    @FunctionalInterface
    public interface Mapper<T> {
        T map(Row row) throws SQLException;
    }

    Row(ResultSet result) {
        this.result = result;
    }

    public String text(String column) throws SQLException {
        return requireNonNull(result.getString(column), column);
    }

    public @Nullable String textOrNull(String column) throws SQLException {
        return result.getString(column);
    }

    /** NULL is read as zero. */
    public long count(String column) throws SQLException {
        return result.getLong(column);
    }

    /** NULL is read as zero. */
    public int integer(String column) throws SQLException {
        return result.getInt(column);
    }

    public @Nullable Long countOrNull(String column) throws SQLException {
        long count = result.getLong(column);
        return result.wasNull() ? null : count;
    }

    /** Null too if the result has no such column, as in a store that has not been migrated yet. */
    public @Nullable Long countIfThere(String column) throws SQLException {
        return has(column) ? countOrNull(column) : null;
    }

    public @Nullable String textIfThere(String column) throws SQLException {
        return has(column) ? textOrNull(column) : null;
    }

    public @Nullable String hexOrNull(String column) throws SQLException {
        byte[] bytes = result.getBytes(column);
        return bytes == null ? null : HexFormat.of().formatHex(bytes);
    }

    public boolean flag(String column) throws SQLException {
        return result.getInt(column) != 0;
    }

    public Instant instant(String column) throws SQLException {
        return requireNonNull(instantOrNull(column), column);
    }

    public @Nullable Instant instantOrNull(String column) throws SQLException {
        Timestamp time = result.getTimestamp(column, utc());
        return time == null ? null : time.toInstant();
    }

    static Calendar utc() {
        return Calendar.getInstance(TimeZone.getTimeZone("UTC"), Locale.ROOT);
    }

    private boolean has(String column) throws SQLException {
        ResultSetMetaData about = result.getMetaData();
        for (int i = 1; i <= about.getColumnCount(); i++) {
            if (about.getColumnLabel(i).equals(column)) {
                return true;
            }
        }
        return false;
    }
}
