package io.lading.common.database.sqlserver;

import static java.util.Objects.requireNonNullElse;

import com.microsoft.sqlserver.jdbc.SQLServerError;
import com.microsoft.sqlserver.jdbc.SQLServerException;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.ForeignWords;
import io.lading.common.definition.Column;
import io.lading.common.error.ErrorCode;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Sorts SQL Server's errors by number, and words them as its own tools do. */
final class SqlServerErrors {
    static final int GUARD = 50_871;

    /** Deadlock, lock timeout, snapshot conflicts, a schema change under a bulk copy, and the conflicts of memory-optimized tables. */
    private static final Set<Integer> TRANSIENT =
            Set.of(1205, 1222, 3960, 3961, 4891, 41_301, 41_302, 41_305, 41_325, 41_839);

    /** A database that is failing over gives it, and so does a mistyped one. */
    static final int CANNOT_OPEN_DATABASE = 4060;

    /** Broken connections, a killed session, shutdown, recovery, a replica that is not serving, and Azure SQL's failovers and throttling. */
    private static final Set<Integer> UNAVAILABLE = Set.of(
            64, 233, 596, 615, 922, 926, 976, 978, 983, 988, 4221, 6005, 10_053, 10_054, 10_928, 10_929, 18_401, 40_020,
            40_143, 40_166, 40_197, 40_501, 40_540, 40_613, 42_108, 42_109, 49_918, 49_919, 49_920);

    /** Unknown objects, rights, constraints, arguments and full files: their messages have names, and no values. */
    private static final Set<Integer> NAMES_ONLY =
            Set.of(201, 207, 208, 229, 230, 262, 515, 544, 547, 1105, 2812, 4104, 8144, 9002);

    /** A duplicate key and a truncation, which name the table first. */
    private static final Set<Integer> VALUE_LAST = Set.of(2601, 2627, 2628);

    private static final Pattern NAMES_THEN_VALUE = Pattern.compile(
            ".*?(The duplicate key value is|Truncated value:)|duplicate key value violates unique constraint \"[^\"]*\"");

    private static final int FIRST_USERS_OWN = 50_000;
    private static final int UNMAPPED_BY_BABELFISH = 33_557_097;
    private static final int FATAL_SEVERITY = 20;

    private SqlServerErrors() {}

    static DatabaseException translate(SQLException error) {
        SQLServerError server = error instanceof SQLServerException e ? e.getSQLServerError() : null;
        // The driver wraps a lost connection, as in a bulk copy or in the midst of a value, in an error with no state.
        SQLException wrapped = ExceptionUtils.throwableOfType(error.getCause(), SQLException.class);
        if (server == null && error.getSQLState() == null && wrapped != null) {
            return translate(wrapped);
        }
        if (server == null) {
            String message = String.valueOf(error.getMessage());
            ErrorCode code = codeOf(error, 0);
            return new DatabaseException(
                    code, message, code == ErrorCode.DB_DISCONNECTED ? message : ForeignWords.opening(message), error);
        }
        String procedure = server.getProcedureName();
        String place = "Msg " + server.getErrorNumber()
                + (procedure == null || procedure.isEmpty() ? "" : ", procedure " + procedure)
                + ", line " + server.getLineNumber();
        return new DatabaseException(
                codeOf(error, server.getErrorSeverity()),
                server.getErrorMessage() + " (" + place + ")",
                withoutValues(server) + " (" + place + ")",
                error);
    }

    private static String withoutValues(SQLServerError server) {
        int number = server.getErrorNumber();
        String message = server.getErrorMessage();
        if (number == GUARD
                || NAMES_ONLY.contains(number)
                || TRANSIENT.contains(number)
                || UNAVAILABLE.contains(number)) {
            return message;
        }
        Matcher names = NAMES_THEN_VALUE.matcher(message);
        if (VALUE_LAST.contains(number) && names.lookingAt()) {
            return names.group() + " " + Column.MASK;
        }
        return number >= FIRST_USERS_OWN && number != UNMAPPED_BY_BABELFISH
                ? Column.MASK
                : ForeignWords.opening(message);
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
