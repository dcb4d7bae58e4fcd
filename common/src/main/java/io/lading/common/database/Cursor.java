package io.lading.common.database;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A query's rows, read one by one as they arrive. Closing its session ends it. */
public final class Cursor {
    private final ResultSet result;
    private final Pulse pulse;
    private final Function<SQLException, DatabaseException> translation;

    Cursor(ResultSet result, Pulse pulse, Function<SQLException, DatabaseException> translation) {
        this.result = result;
        this.pulse = pulse;
        this.translation = translation;
    }

    /** Reads a value of the current row. */
    @FunctionalInterface
    public interface Reading<T> {
        T of(ResultSet row) throws SQLException;
    }

    /** The next row, or null after the last. */
    public <T> @Nullable T next(Reading<T> reading) {
        try {
            return pulse.advance(result) ? reading.of(result) : null;
        } catch (SQLException e) {
            throw translation.apply(e);
        }
    }
}
