package io.lading.sources.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Dialect;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What differs between the databases that loads read from. */
public interface SourceDialect {
    /** Counts rows past two billion too, as a column n. */
    default Sql count() {
        return Sql.text("COUNT(*) AS n");
    }

    /** In a type that the driver hands over unaltered. What Lading has no type for is text. */
    Sql exported(Sql value, TableColumn column);

    /** Its statements for rowversion, Change Tracking and CDC, if it has those. */
    default Optional<SqlFile> changeFeeds() {
        return Optional.empty();
    }

    default boolean isRowVersion(TableColumn column) {
        return false;
    }

    /** Of the table with this quoted name, or without one of a query. */
    default SourceStorage storage(Session session, @Nullable String table) {
        return new SourceStorage(SourceStorage.Reading.STEADY, false, null);
    }

    /** A relation with one row of NULLs in the columns of this one, which is not read. Empty if the database masks no values. */
    default Optional<Sql> blankRow(Sql relation, Sql columns) {
        return Optional.empty();
    }

    /** A value that was {@link #exported}, as text that loses nothing. */
    default @Nullable String text(ResultSet row, int index, TableColumn column) throws SQLException {
        return SourceValues.text(
                row, index, requireNonNullElse(column.type(), ColumnType.TEXT).kind());
    }

    /** True where {@link #text} gives null. */
    default Sql isMissing(Sql value, TableColumn column) {
        return Sql.of("{} IS NULL", value);
    }

    /** What to sort by, so that rows come in the order in which they compare. */
    default Sql sorted(Sql value, TableColumn column) {
        return value;
    }

    default Instant now(Session session) {
        return session.first(Sql.of("SELECT {now} AS read_at"), row -> row.instant("read_at"))
                .orElseThrow();
    }

    /** Empty if it does not show them. */
    default Optional<List<OpenTransaction>> openTransactions(Session session, Function<String, Sql> statements) {
        return Optional.of(
                session.query(statements.apply("open"), row -> new OpenTransaction(row.text("id"), row.text("owner"))));
    }

    default boolean isReplica(Session session, Function<String, Sql> statements) {
        return session.exists(statements.apply("is-replica"));
    }

    /** An exact number that changes with any of these {@link #exported} values. Empty if the database has no known hash. */
    default Optional<Sql> rowHash(Dialect dialect, Map<TableColumn, Sql> values) {
        return dialect.isReadOnly()
                ? Optional.empty()
                : Optional.of(dialect.types().rowHash(values));
    }

    /** Whether its arithmetic on integers is known, so that it can sum up ranges of keys. */
    default boolean sumsKeys() {
        return true;
    }

    /** The collation of a NULL in this column, as a column called name. Empty if the column has no code page of its own. */
    default Optional<Sql> collationOf(Sql value, TableColumn column) {
        return Optional.empty();
    }
}
