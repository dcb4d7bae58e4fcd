package io.lading.common.database.postgresql;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.util.DriverDataSource;
import io.lading.common.database.Batch;
import io.lading.common.database.BulkColumn;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Dialect;
import io.lading.common.database.DriverSession;
import io.lading.common.database.ForeignWords;
import io.lading.common.database.Login;
import io.lading.common.database.ScriptBatch;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlSyntax;
import io.lading.common.database.TypeMapping;
import io.lading.common.definition.Column;
import io.lading.common.definition.TableName;
import io.lading.common.error.ErrorCode;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGStatement;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** PostgreSQL 15 and later. */
public final class PostgreSqlDialect implements Dialect {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    /** The classes of errors whose main message names objects and no values, such as a violated constraint's. */
    private static final Pattern NAMES_ONLY = Pattern.compile("08|0A|21|23|25|28|2B|3D|3F|40|42|53|55|57|LD");

    private static final Pattern STATEMENT_END =
            Pattern.compile("\\bBEGIN\\s+ATOMIC\\b.*?;\\s*END\\b[^;]*;?|;", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final SqlSyntax SYNTAX = new SqlSyntax(
            Pattern.compile(
                    "(?<!\\w)[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|\"[^\"]*+\"|(?<![\\w$])(\\$(?:[A-Za-z_]\\w*)?\\$).*?\\1",
                    Pattern.DOTALL),
            "??");
    private static final TypeMapping TYPES = new PostgreSqlTypes();

    @Override
    public String name() {
        return "postgresql";
    }

    @Override
    public String usualSchema() {
        return "public";
    }

    @Override
    public boolean selectsIntoVariables() {
        return true;
    }

    @Override
    public DataSource dataSource(Login login, String application) {
        Properties properties = new Properties();
        // Knowing the version, the driver sends the name as it connects, and so RESET ALL keeps it.
        properties.putAll(
                Map.of("ApplicationName", application, "assumeMinServerVersion", "15", "tcpKeepAlive", "true"));
        return new DriverDataSource(login.url(), null, properties, login.user(), login.password());
    }

    @Override
    public String fold(String identifier) {
        return PLAIN_NAME.matcher(identifier).matches() ? identifier.toLowerCase(Locale.ROOT) : identifier;
    }

    /** BEGIN is spelled out because the driver may send a Sync, which would commit, in the midst of a long batch. */
    @Override
    public Sql render(Batch batch, boolean ownTransaction) {
        Sql statements = Sql.join(";\n", batch.items(), item -> {
            if (item instanceof Batch.Guard guard) {
                // The function is volatile, so it is called only for a row that HAVING lets through.
                return Sql.of(
                        "WITH changed AS ({} RETURNING 1) SELECT {etl}.lading_require(false, {}) FROM changed HAVING count(*) <> {}",
                        guard.statement(),
                        Batch.GUARD_MARK + guard.name(),
                        Sql.number(guard.rows()));
            }
            if (item instanceof Batch.Counted counted) {
                return Sql.of(
                        "WITH changed AS ({} RETURNING 1) {}",
                        counted.statement(),
                        counted.record().with("count", Sql.text("(SELECT count(*) FROM changed)")));
            }
            if (item instanceof Batch.Tally tally) {
                return tally.record().with("count", Sql.of("({})", tally.statement()));
            }
            if (item instanceof Batch.Condition condition) {
                return Sql.of(
                        "SELECT {etl}.lading_require({}, {})",
                        condition.statement(),
                        Batch.GUARD_MARK + condition.name());
            }
            return item.statement();
        });
        return ownTransaction
                ? Sql.of(
                        "BEGIN;\n{};\n{}COMMIT",
                        statements,
                        Sql.text(batch.isFlushedLater() ? "SET LOCAL synchronous_commit = off;\n" : ""))
                : batch.endsWork() ? Sql.of("{};\nCOMMIT;\n{}", statements, statement("reset-session")) : statements;
    }

    @Override
    public Optional<Sql> endFrozenControlSessions() {
        return Optional.of(statement("end-frozen-control-sessions"));
    }

    @Override
    public Optional<Sql> outgrownTables() {
        return Optional.of(statement("outgrown-tables"));
    }

    @Override
    public boolean isInTransaction(DriverSession session) {
        AtomicBoolean open = new AtomicBoolean();
        session.withDriver(connection ->
                open.set(connection.unwrap(BaseConnection.class).getTransactionState() != TransactionState.IDLE));
        return open.get();
    }

    @Override
    public DatabaseException translate(SQLException error) {
        String state = requireNonNullElse(error.getSQLState(), "");
        ServerErrorMessage server = error instanceof PSQLException e ? e.getServerErrorMessage() : null;
        if (server != null) {
            return new DatabaseException(codeOf(state), describe(server), withoutValues(server, state), error);
        }
        String message = String.valueOf(error.getMessage());
        return new DatabaseException(
                codeOf(state), message, state.startsWith("08") ? message : ForeignWords.opening(message), error);
    }

    @Override
    public boolean mayBeFailover(SQLException error) {
        return false;
    }

    @Override
    public boolean streamsOnlyInTransaction() {
        return true;
    }

    @Override
    public void prepareForUsersCode(DriverSession session) {}

    @Override
    public List<Sql> untilFirstError(Sql piece) {
        return List.of(piece);
    }

    /** In a transaction, the server refuses a kept plan once a column's type has changed. */
    @Override
    public void keepNoPlan(PreparedStatement statement) throws SQLException {
        statement.unwrap(PGStatement.class).setPrepareThreshold(0);
    }

    @Override
    public int untypedTextJdbcType() {
        return Types.OTHER;
    }

    @Override
    public SqlSyntax syntax() {
        return SYNTAX;
    }

    /** Statements sent together share a transaction, in which a procedure cannot commit. */
    @Override
    public List<Sql> independentPieces(ScriptBatch batch, Function<String, Optional<Sql>> parameters) {
        String code = SYNTAX.codeOf(batch.text());
        List<Sql> pieces = new ArrayList<>();
        Matcher statementEnd = STATEMENT_END.matcher(code);
        for (int start = 0; start < code.length(); ) {
            int end = statementEnd.find() ? statementEnd.end() : code.length();
            if (!code.substring(start, end).isBlank()) {
                pieces.add(SYNTAX.bind(batch.text().substring(start, end), parameters));
            }
            start = end;
        }
        return pieces;
    }

    @Override
    public void reset(DriverSession session, boolean tidy) {
        if (!session.hasEndedWork()) {
            session.execute(statement("reset-session").often());
        }
    }

    @Override
    public Sql call(TableName procedure, Map<String, Sql> arguments) {
        return Sql.of(
                "CALL {}({})",
                Sql.join(".", procedure.parts(), part -> quote(fold(part))),
                Sql.join(
                        ", ",
                        arguments.entrySet(),
                        argument -> Sql.of("{} => {}", quote(fold(argument.getKey())), argument.getValue())));
    }

    @Override
    public TypeMapping types() {
        return TYPES;
    }

    @Override
    public void bulkCopy(
            DriverSession session, Sql table, List<BulkColumn> columns, Iterator<@Nullable Object[]> rows) {
        Function<List<BulkColumn>, String> copy = named -> Sql.of(
                        "COPY {} ({}) FROM STDIN (FORMAT binary)",
                        table,
                        Sql.join(", ", named, column -> quote(column.name())))
                .render();
        session.withDriver(connection -> CopyStream.send(connection, copy, columns, rows));
    }

    private static ErrorCode codeOf(String state) {
        return switch (state) {
            case "LD001" -> ErrorCode.DB_STATE_CHANGED;
            case "23505" -> ErrorCode.DB_DUPLICATE_KEY;
            case "40001", "40P01", "55P03" -> ErrorCode.DB_CONFLICT;
            case "28000", "28P01", "08004" -> ErrorCode.DB_LOGIN_REFUSED;
            case "53300", "57P01", "57P02", "57P03", "57P05", "25P03", "08000", "08001", "08003", "08006", "08007" ->
                ErrorCode.DB_DISCONNECTED;
            default -> ErrorCode.DB_REFUSED;
        };
    }

    /** The detail, the hint and the context are left out, since each may quote a row. */
    private static String withoutValues(ServerErrorMessage server, String state) {
        String message = String.valueOf(server.getMessage());
        boolean isUsersOwn = "exec_stmt_raise".equals(server.getRoutine()) || state.matches("(P0|38|39).*");
        // A statement that code has put together may have values in it.
        boolean namesOnly = NAMES_ONLY.matcher(state).lookingAt() && server.getInternalQuery() == null;
        return (isUsersOwn ? Column.MASK : namesOnly ? message : ForeignWords.opening(message)) + " (SQLSTATE " + state
                + ")";
    }

    private static String describe(ServerErrorMessage server) {
        StringJoiner text = new StringJoiner(" ");
        text.add(server.getMessage() + " (SQLSTATE " + server.getSQLState() + ")");
        Stream.of(server.getDetail(), server.getHint()).filter(Objects::nonNull).forEach(text::add);
        if (server.getWhere() != null) {
            text.add("in " + server.getWhere().replace('\n', ' '));
        }
        return text.toString();
    }
}
