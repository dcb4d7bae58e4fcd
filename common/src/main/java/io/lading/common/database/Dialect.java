package io.lading.common.database;

import io.lading.common.definition.TableName;
import io.lading.common.error.UsageException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What differs between databases, apart from statements that have a twin in a {@link SqlFile}. */
public interface Dialect {
    /** As in JDBC URLs and in the names of twin files. */
    String name();

    /** Where a table without a schema is, unless its user has been given another. */
    String usualSchema();

    /** Its sessions show the server the application's name. It throws at once if the URL is not well formed. */
    DataSource dataSource(Login login, String application);

    /** A statement from dialect.NAME.sql. */
    default Sql statement(String name) {
        return SqlFile.of(Dialect.class, "dialect", name()).get(name);
    }

    /** The database's clock, moved by whole seconds: no more than DATEADD takes, which is 68 years. */
    default Sql later(Duration by) {
        return statement("later")
                .with("seconds", Sql.number(Math.max(-Integer.MAX_VALUE, Math.min(Integer.MAX_VALUE, by.toSeconds()))));
    }

    /** Double quotes on SQL Server too: its driver misreads a doubled bracket when it looks for parameters. */
    default Sql quote(String identifier) {
        return Sql.text('"' + identifier.replace("\"", "\"\"") + '"');
    }

    default Sql quote(String schema, String name) {
        return Sql.of("{}.{}", quote(schema), quote(name));
    }

    /** How to spell a new object's name, so that users' SQL finds it without quotes where that is possible. */
    String fold(String identifier);

    Sql render(Batch batch, boolean ownTransaction);

    /** Where a process that freezes as it sends a batch keeps its locks: ends those that a session waits for. */
    Optional<Sql> endFrozenControlSessions();

    /** Where the server does not notice it at once: names the control store's tables that have outgrown their statistics. */
    default Optional<Sql> outgrownTables() {
        return Optional.empty();
    }

    boolean isInTransaction(DriverSession session);

    DatabaseException translate(SQLException error);

    /** Whether a connection is refused so during a failover, as well as for a wrong name. */
    boolean mayBeFailover(SQLException error);

    /** Whether its driver reads all of a result at once, unless a transaction is open. */
    boolean streamsOnlyInTransaction();

    int untypedTextJdbcType();

    /** For a query whose columns may have other types the next time. */
    default void keepNoPlan(PreparedStatement statement) throws SQLException {}

    SqlSyntax syntax();

    /** Whether SELECT INTO, within a routine, fills variables rather than making a table. */
    boolean selectsIntoVariables();

    /** Cuts a script's batch into the pieces that can each commit by themselves. */
    List<Sql> independentPieces(ScriptBatch batch, Function<String, Optional<Sql>> parameters);

    /** Gives the session the server's usual handling of errors, which users' code is written for. */
    void prepareForUsersCode(DriverSession session);

    /** What to send, one by one, so that a piece which commits by itself stops at the first error which it does not catch. */
    List<Sql> untilFirstError(Sql piece);

    /** The part of a session's clean-up that follows the rollback. */
    void reset(DriverSession session, boolean tidy);

    /** Calls a procedure; a failure that it reports by its return value becomes an error. */
    Sql call(TableName procedure, Map<String, Sql> arguments);

    TypeMapping types();

    default SourceTypes sourceTypes() {
        return types();
    }

    /** If so, it can only be a load's source, and its catalog is asked through its driver. */
    default boolean isReadOnly() {
        return false;
    }

    static UsageException cannotBeWritten() {
        return new UsageException(
                "Only SQL Server and PostgreSQL can take a load's rows or run a step. Any other connection can only be named in a load's 'from'.");
    }

    /** Follows an ORDER BY. */
    default Sql firstRows(int most) {
        return statement("first-rows").with("most", Sql.number(most));
    }

    /** Streams rows into a table, inside the session's open transaction. */
    void bulkCopy(DriverSession session, Sql table, List<BulkColumn> columns, Iterator<@Nullable Object[]> rows);
}
