package io.lading.common.database.sqlserver;

import static java.util.Objects.requireNonNullElse;

import com.microsoft.sqlserver.jdbc.SQLServerError;
import com.microsoft.sqlserver.jdbc.SQLServerException;
import io.lading.common.database.DatabaseException;
import io.lading.common.error.ErrorCode;
import java.sql.SQLException;
import java.util.Set;

/** Sorts SQL Server's errors by number, and words them as its own tools do. */
final class SqlServerErrors {
    static final int GUARD = 50_871;

    /** Deadlock, lock timeout, snapshot conflicts, and a schema change under a bulk copy. */
    private static final Set<Integer> TRANSIENT = Set.of(1205, 1222, 3960, 3961, 4891);

    /** Broken connections, a killed session, shutdown, and Azure SQL's failovers and throttling. */
    private static final Set<Integer> UNAVAILABLE = Set.of(
            64, 233, 596, 615, 926, 4221, 6005, 10_053, 10_054, 10_928, 10_929, 40_020, 40_143, 40_166, 40_197, 40_501,
            40_540, 40_613, 42_108, 42_109, 49_918, 49_919, 49_920);

    private static final int FATAL_SEVERITY = 20;

    private SqlServerErrors() {}

    static DatabaseException translate(SQLException error) {
        SQLServerError server = error instanceof SQLServerException e ? e.getSQLServerError() : null;
        if (server == null) {
            return new DatabaseException(codeOf(error, 0), String.valueOf(error.getMessage()), error);
        }
        String procedure = server.getProcedureName();
        String place = "Msg " + server.getErrorNumber()
                + (procedure == null || procedure.isEmpty() ? "" : ", procedure " + procedure)
                + ", line " + server.getLineNumber();
        return new DatabaseException(
                codeOf(error, server.getErrorSeverity()), server.getErrorMessage() + " (" + place + ")", error);
    }

    private static ErrorCode codeOf(SQLException error, int severity) {
        int number = error.getErrorCode();
        if (number == GUARD) {
            return ErrorCode.DB_STATE_CHANGED;
        }
        if (number == 2601 || number == 2627) {
            return ErrorCode.DB_DUPLICATE_KEY;
        }
        if (number == 18_456) {
            return ErrorCode.DB_LOGIN_REFUSED;
        }
        if (TRANSIENT.contains(number)) {
            return ErrorCode.DB_CONFLICT;
        }
        if (UNAVAILABLE.contains(number)
                || requireNonNullElse(error.getSQLState(), "").startsWith("08")) {
            return ErrorCode.DB_DISCONNECTED;
        }
        // A fatal error ends the connection, but need not mean that the server is down: it uses up retries.
        return severity >= FATAL_SEVERITY ? ErrorCode.DB_CONFLICT : ErrorCode.DB_REFUSED;
    }
}
