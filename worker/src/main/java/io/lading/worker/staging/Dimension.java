package io.lading.worker.staging;

import io.lading.common.database.Catalog;
import io.lading.common.database.Dialect;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Lookup;
import io.lading.common.error.LadingException;

/**
 * A lookup, and the table that it reads.
 *
 * @param number tells its aliases from those of the load's other lookups
 */
public record Dimension(Lookup lookup, Table table, int number, Dialect dialect) {
    static Dimension find(Session session, Lookup lookup, int number) {
        Table table = new Catalog(session)
                .find(lookup.table())
                .orElseThrow(() -> new LadingException("The lookup '" + lookup.name() + "' needs the table "
                        + lookup.table() + ", which does not exist. Load or create it first."));
        return new Dimension(lookup, table, number, session.dialect());
    }

    /** True for a row that has all the values to match, and matches nothing. */
    public Sql missed(IncomingRows rows) {
        return Sql.of(
                "(s.{} IS NULL AND {})",
                found(),
                Sql.join(" AND ", lookup.match().values(), ours -> Sql.of("{} IS NOT NULL", rows.value(ours))));
    }

    /** The values that several of the table's rows have, and that an incoming row asks for. */
    public Sql ambiguousMatches(IncomingRows rows) {
        Sql theirs = Sql.join(", ", lookup.match().keySet(), this::theirs);
        return Sql.of(
                "SELECT {} FROM (SELECT {} FROM {} {} GROUP BY {} HAVING COUNT(*) > 1) {} WHERE EXISTS (SELECT 1 FROM ({}) s WHERE {}) ORDER BY 1 OFFSET 0 ROWS FETCH NEXT 1 ROWS ONLY",
                theirs,
                theirs,
                table.quoted(dialect),
                alias(),
                theirs,
                alias(),
                rows.all(false),
                matches(rows));
    }

    ColumnType type() {
        TableColumn taken = table.requireColumn(lookup.take());
        if (taken.type() == null) {
            throw new LadingException("The lookup '" + lookup.name() + "' takes a column of the type "
                    + taken.typeName() + ", which Lading cannot load.");
        }
        return taken.type();
    }

    /** A matched column is never NULL in a row that was found. */
    Sql columns(IncomingRows rows) {
        return Sql.of(
                "{} AS {}, {} AS {}",
                theirs(lookup.take()),
                rows.name(lookup.name()),
                theirs(lookup.match().keySet().iterator().next()),
                found());
    }

    Sql join(IncomingRows rows) {
        return Sql.of("LEFT JOIN {} {} ON {}", table.quoted(dialect), alias(), matches(rows));
    }

    private Sql matches(IncomingRows rows) {
        return Sql.join(
                " AND ",
                lookup.match().entrySet(),
                pair -> Sql.of(
                        "{} = {}",
                        theirs(pair.getKey()),
                        ours(rows, pair.getValue(), table.requireColumn(pair.getKey()))));
    }

    private Sql ours(IncomingRows rows, String name, TableColumn theirs) {
        // SQL Server would convert the text to a number, and so match 007 with 7 or fail on some other row.
        if (theirs.type() != null && theirs.isText() != (rows.type(name).kind() == ColumnType.Kind.TEXT)) {
            throw new LadingException("The lookup '" + lookup.name() + "' cannot match '" + name + "' with " + table
                    + "." + theirs.name() + ", which is " + theirs.typeName() + ". Declare them alike.");
        }
        return dialect.types().as(rows.value(name), theirs);
    }

    private Sql theirs(String column) {
        return Sql.of(
                "{}.{}", alias(), dialect.quote(table.requireColumn(column).name()));
    }

    private Sql alias() {
        return Sql.text("d" + number);
    }

    private Sql found() {
        return Sql.text("_lading_found_" + number);
    }
}
