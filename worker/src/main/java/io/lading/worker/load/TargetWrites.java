package io.lading.worker.load;

import io.lading.common.database.Batch;
import io.lading.common.database.Insertion;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.staging.Staging;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The statements that every mode is made of. They speak of the target as t, and of the incoming rows as s. */
record TargetWrites(LoadJob job, IncomingRows rows, LoadRecord record, Table table) {
    static final String INSERTED = "rows_inserted";
    static final String UPDATED = "rows_updated";
    static final String UNCHANGED = "rows_unchanged";
    static final String DELETED = "rows_deleted";
    static final Sql ALWAYS = Sql.text("1 = 1");

    ManagedColumns managed() {
        return new ManagedColumns(job, record, table);
    }

    /** The stored columns that an update may set. */
    List<String> updatable() {
        return job.load().storedColumns().stream()
                .filter(column -> !job.load().target().rowKey().contains(column)
                        && !table.requireColumn(column).identity())
                .toList();
    }

    Map<TableColumn, Sql> incoming(List<String> columns, Map<TableColumn, Sql> more) {
        Map<TableColumn, Sql> values = new LinkedHashMap<>();
        columns.forEach(column -> values.put(table.requireColumn(column), rows.valueIn(table, column)));
        values.putAll(more);
        return values;
    }

    void insert(
            Batch batch,
            Table into,
            Sql some,
            Sql condition,
            Map<TableColumn, Sql> managed,
            String hint,
            String counter) {
        Insertion insertion = insertion(into, managed);
        batch.add(insertion.before())
                .counted(insertion.statement(hint, inOrder(some, condition)), count(counter))
                .add(insertion.after());
    }

    Insertion insertion(Table into, Map<TableColumn, Sql> managed) {
        return new Insertion(job.dialect(), into, incoming(job.load().storedColumns(), managed));
    }

    /** What follows an insertion's SELECT list. Surrogates are given in the source's order. */
    Sql inOrder(Sql some, Sql condition) {
        return Sql.of(
                "FROM ({}) s WHERE {}{}",
                some,
                condition,
                Sql.text(job.load().target().surrogate() == null ? "" : " ORDER BY s._row"));
    }

    /** True in an outer join, for an incoming row that has met one of the target's. */
    Sql isKnown() {
        return Sql.of("({} IS NOT NULL)", stored(job.load().target().key().get(0)));
    }

    /** Of the target's rows that have an incoming row's key. */
    Sql update(Sql some, Sql condition, Map<TableColumn, Sql> values) {
        return statement("update")
                .with("rows", some)
                .with("condition", condition)
                .with("assignments", assignments(values));
    }

    Sql assignments(Map<TableColumn, Sql> values) {
        return Sql.join(
                ", ",
                values.entrySet(),
                pair -> Sql.of("{} = {}", job.dialect().quote(pair.getKey().name()), pair.getValue()));
    }

    /** Adds the rows of a query, which starts with FROM, to a count. */
    Sql tally(String counter, Sql from) {
        return count(counter).with("count", Sql.of("(SELECT COUNT(*) {})", from));
    }

    /** The pairs of an incoming row and a target's row with its key. */
    Sql pairs(Sql some, Sql condition) {
        return statement("pairs").with("rows", some).with("condition", condition);
    }

    /** Each incoming row, beside the target's row with its key if there is such a one. */
    Sql besideTarget(Sql some, Sql condition) {
        return statement("beside-target").with("rows", some).with("condition", condition);
    }

    /** True for an incoming row whose key the target has in such a row. */
    Sql inTarget(Sql condition) {
        return statement("in-target").with("condition", condition);
    }

    /** True for a target's row whose key is among these. */
    Sql hasKeyOf(Sql some) {
        return statement("has-key-of").with("rows", some);
    }

    /** Never NULL. */
    Sql differs(List<String> columns) {
        return differs(columns, this::stored, column -> rows.valueIn(table, column));
    }

    Sql differs(List<String> columns, Function<String, Sql> one, Function<String, Sql> other) {
        return columns.isEmpty()
                ? Sql.text("1 = 0")
                : Sql.of("({})", Sql.join(" OR ", columns, column -> statement("differs")
                        .with("stored", one.apply(column))
                        .with("incoming", other.apply(column))
                        .with(
                                "unequal",
                                job.dialect()
                                        .types()
                                        .differs(
                                                one.apply(column), other.apply(column), table.requireColumn(column)))));
    }

    Sql same(String column) {
        return Sql.of("{} = {}", stored(column), rows.valueIn(table, column));
    }

    Sql stored(String column) {
        return managed().stored(table.requireColumn(column));
    }

    Sql count(String counter) {
        return job.ledger().count(record, counter);
    }

    Sql statement(String name) {
        return fill(statements().get(name));
    }

    Optional<Sql> optional(String name) {
        return statements().find(name).map(this::fill);
    }

    private SqlFile statements() {
        return SqlFile.of(TargetWrites.class, "target", job.dialect().name());
    }

    private Sql fill(Sql statement) {
        return statement
                .with("load_id", Sql.number(record.id()))
                .with("target", table.quoted(job.dialect()))
                .with("skip", new Staging(job.session(), job.load()).skipTable())
                .with("same_key", Sql.join(" AND ", job.load().target().key(), this::same));
    }
}
