package io.lading.common.database;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A query's rows, read one by one as they arrive. Closing its session ends it. */
public final class Cursor {
    private final Session session;
    private final ResultSet result;

    Cursor(Session session, Statement statement) throws SQLException {
        this.session = session;
        this.result = statement.getResultSet();
    }

    /** Reads a value of the current row. */
    @FunctionalInterface
    public interface Reading<T> {
        T of(ResultSet row) throws SQLException;
    }

    /** The next row, or null after the last. */
    public <T> @Nullable T next(Reading<T> reading) {
        try {
            return session.advance(result) ? reading.of(result) : null;
        } catch (SQLException e) {
            throw session.dialect().translate(e);
        }
    }
}
