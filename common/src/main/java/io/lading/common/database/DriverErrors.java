package io.lading.common.database;

import io.lading.common.error.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;

/** Sorts an error by its dialect, and by the state of its connection where the error itself says nothing. */
final class DriverErrors {
    private DriverErrors() {}

    /** Once a connection has broken, the pool refuses each later call with an error that has neither state nor number. */
    static DatabaseException translate(SQLException error, Dialect dialect, Connection connection) {
        if (error.getSQLState() == null
                && error.getErrorCode() == 0
                && error.getCause() == null
                && isClosed(connection)) {
            return new DatabaseException(
                    ErrorCode.DB_DISCONNECTED, "The connection to the database has been lost.", error);
        }
        return dialect.translate(error);
    }

    private static boolean isClosed(Connection connection) {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }
}
