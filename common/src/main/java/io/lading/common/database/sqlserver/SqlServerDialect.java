package io.lading.common.database.sqlserver;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import io.lading.common.database.Batch;
import io.lading.common.database.BulkColumn;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Dialect;
import io.lading.common.database.DriverSession;
import io.lading.common.database.ScriptBatch;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlSyntax;
import io.lading.common.database.TypeMapping;
import io.lading.common.definition.TableName;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQL Server 2017 and later, and Azure SQL. */
public final class SqlServerDialect implements Dialect {
    private static final SqlSyntax SYNTAX =
            new SqlSyntax(Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\[(?:[^\\]]++|]])*+]"), "?");
    private static final TypeMapping TYPES = new SqlServerTypes();

    @Override
    public String name() {
        return "sqlserver";
    }

    @Override
    public String usualSchema() {
        return "dbo";
    }

    @Override
    public boolean selectsIntoVariables() {
        return false;
    }

    /** A silent reconnection would be another session than the one that the reservation names. */
    @Override
    public Map<String, String> driverProperties(String application) {
        return Map.of("applicationName", application, "connectRetryCount", "0");
    }

    @Override
    public String fold(String identifier) {
        return identifier;
    }

    @Override
    public Sql render(Batch batch, boolean ownTransaction) {
        Sql statements = Sql.join(";\n", batch.items(), item -> {
            if (item instanceof Batch.Guard guard) {
                return Sql.of(
                        "{};\nIF @@ROWCOUNT <> {} THROW {}, '{}', 1",
                        guard.statement(),
                        Sql.number(guard.rows()),
                        Sql.number(SqlServerErrors.GUARD),
                        Sql.text(Batch.GUARD_MARK + guard.name()));
            }
            if (item instanceof Batch.Counted counted) {
                return Sql.of(
                        "{};\nSET @changed = ROWCOUNT_BIG();\n{}",
                        counted.statement(),
                        counted.record().with("count", Sql.text("@changed")));
            }
            return ((Batch.Plain) item).statement();
        });
        return statement(ownTransaction ? "transaction-batch" : "batch").with("statements", statements);
    }

    /** This server runs no part of a batch until it has all of it. */
    @Override
    public Optional<Sql> endFrozenControlSessions() {
        return Optional.empty();
    }

    @Override
    public boolean isInTransaction(DriverSession session) {
        return session.count(Sql.text("SELECT @@TRANCOUNT AS n")) > 0;
    }

    @Override
    public DatabaseException translate(SQLException error) {
        return SqlServerErrors.translate(error);
    }

    @Override
    public int untypedTextJdbcType() {
        return Types.NVARCHAR;
    }

    @Override
    public SqlSyntax syntax() {
        return SYNTAX;
    }

    @Override
    public List<Sql> independentPieces(ScriptBatch batch, Function<String, Optional<Sql>> parameters) {
        return List.of(SYNTAX.bind(batch.text(), parameters));
    }

    /** No statement undoes USE, SET options and temporary tables. */
    @Override
    public void reset(DriverSession session, boolean tidy) {
        if (!tidy) {
            session.spoil();
        }
    }

    @Override
    public Sql call(TableName procedure, Map<String, Sql> arguments) {
        return statement("call")
                .with("procedure", Sql.join(".", procedure.parts(), this::quote))
                .with("name", procedure.toString())
                .with(
                        "arguments",
                        Sql.join(
                                ", ",
                                arguments.entrySet(),
                                argument -> Sql.of("@{} = {}", Sql.text(argument.getKey()), argument.getValue())));
    }

    @Override
    public TypeMapping types() {
        return TYPES;
    }

    @Override
    public void bulkCopy(
            DriverSession session, Sql table, List<BulkColumn> columns, Iterator<@Nullable Object[]> rows) {
        BulkRows source = new BulkRows(columns, rows);
        session.withDriver(connection -> {
            SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
            options.setTableLock(true);
            options.setKeepNulls(true);
            // The default is 60 s for the whole copy; the step has a timeout of its own.
            options.setBulkCopyTimeout(0);
            try (SQLServerBulkCopy copy = new SQLServerBulkCopy(connection.unwrap(SQLServerConnection.class))) {
                copy.setBulkCopyOptions(options);
                copy.setDestinationTableName(table.render());
                for (int i = 0; i < columns.size(); i++) {
                    copy.addColumnMapping(i + 1, columns.get(i).name());
                }
                copy.writeToServer(source);
            } catch (SQLException e) {
                session.spoil();
                source.rethrowFailure();
                throw e;
            }
        });
    }
}
