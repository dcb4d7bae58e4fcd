package io.lading.engine.write;

import io.lading.common.database.Batch;
import io.lading.common.database.Catalog;
import io.lading.common.database.GradualDelete;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.TableName;
import io.lading.common.text.Sha256;
import io.lading.engine.ledger.UndoLayout;
import io.lading.engine.ledger.UndoLedger;
import io.lading.engine.ledger.UndoRecord;
import io.lading.engine.spi.Fences;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The images and marks that one load keeps of one table, as images.sql describes them. Its conditions speak of that table as t. */
public record ImageTable(Session session, WriteDialect dialect, UndoRecord record, Table table) {
    private static final SqlFile SQL = SqlFile.of(ImageTable.class, "images");

    /** What a row stands for. The table keeps the place in this list. */
    public enum Side {
        KEY,
        IMAGE,
        MARK,
        /** During an undo: an image whose row is still there, and is to be updated. */
        PAIRED,
        /** A key that a small delivery has brought, kept where some of its rows changed nothing and so have no lineage. */
        BROUGHT;

        public Sql sql() {
            return Sql.number(List.of(values()).indexOf(this));
        }
    }

    /** One serves all loads of a table, for as long as that has the same columns. */
    static String nameFor(Table table) {
        return "lading_undo_"
                + Sha256.of(table + " "
                                + table.columns().stream()
                                        .map(column -> column.name() + " " + column.typeName() + " " + column.type()
                                                + " " + column.collation() + " " + column.computed())
                                        .toList())
                        .substring(0, 16);
    }

    /** The statements that remove all that a record has kept. Its table need not be there any more. */
    public static List<Sql> removal(Session session, UndoRecord record) {
        return Stream.concat(
                        found(session, record).stream().map(images -> SQL.get("remove")
                                .with("images", images)
                                .with("undo_id", Sql.number(record.id()))
                                .with("condition", TargetWrites.ALWAYS)),
                        Stream.of(UndoLedger.removeSums(record)))
                .toList();
    }

    /** The same in small transactions, which lock no table. */
    public static void removeGradually(Session session, UndoRecord record) {
        Sql id = Sql.number(record.id());
        found(session, record)
                .ifPresent(images -> new GradualDelete(images, Sql.of("_lading_undo = {}", id)).run(session));
        new GradualDelete(Sql.of("{etl}.lading_undo_sum"), Sql.of("undo_id = {}", id)).run(session);
    }

    private static Optional<Sql> found(Session session, UndoRecord record) {
        return Optional.of(new TableName(
                        session.database().stagingSchema(), record.layout().images()))
                .filter(any -> record.hasTable())
                .flatMap(new Catalog(session)::find)
                .map(images -> images.quoted(session.dialect()));
    }

    public UndoLayout layout() {
        return record.layout();
    }

    public boolean exists() {
        return new Catalog(session)
                .find(new TableName(session.database().stagingSchema(), layout().images()))
                .isPresent();
    }

    /** None if it is there. */
    List<Sql> creation() {
        return exists()
                ? List.of()
                : List.of(
                        statement("create").with("columns", Sql.join(", ", layout().kept(), name -> dialect.template(
                                        WriteDialect.Write.IMAGE_COLUMN)
                                .with("name", quoted(name)))),
                        Sql.of(
                                "ALTER TABLE {} ADD {}",
                                name(),
                                dialect.template(WriteDialect.Write.SURROGATE).with("name", Sql.text("_lading_id"))),
                        statement("index").with("index", Sql.text(layout().images() + "_side")));
    }

    /** Unless it is there. */
    public void create(Fences fences) {
        Batch batch = new Batch();
        creation().forEach(batch::add);
        if (!batch.items().isEmpty()) {
            fences.commit(batch);
        }
    }

    public Sql name() {
        return dialect.database().quote(session.database().stagingSchema(), layout().images());
    }

    /** A query of the rows of one side. */
    public Sql rows(Side side) {
        return statement("side").with("side", side.sql());
    }

    public Sql column(String alias, String name) {
        return Sql.of("{}.{}", Sql.text(alias), quoted(name));
    }

    public Sql quoted(String name) {
        return dialect.database().quote(table.requireColumn(name).name());
    }

    public Sql sameKey(String one, String other) {
        return Sql.join(" AND ", layout().key(), name -> Sql.of("{} = {}", column(one, name), column(other, name)));
    }

    /** Of the row t. */
    public Sql hash() {
        return hash(layout().watched(), name -> column("t", name));
    }

    public Sql hash(List<String> columns, Function<String, Sql> value) {
        Map<TableColumn, Sql> values = new LinkedHashMap<>();
        columns.forEach(name -> values.put(table.requireColumn(name), value.apply(name)));
        return dialect.database().types().rowHash(values);
    }

    /** Of the rows t of a query that starts with FROM. */
    public Sql addImages(Sql from) {
        return add(Side.IMAGE, layout().kept(), name -> column("t", name), hash(), from);
    }

    /** Of the rows t of a query that starts with FROM. */
    public Sql addMarks(Sql from) {
        return add(Side.MARK, markedColumns(), name -> column("t", name), hash(), from);
    }

    /** What a mark has beside its hash. */
    public List<String> markedColumns() {
        return Stream.concat(layout().key().stream(), Stream.ofNullable(layout().rowId()))
                .distinct()
                .toList();
    }

    Sql add(Side side, List<String> columns, Function<String, Sql> value, Sql hash, Sql from) {
        return statement("add")
                .with("names", Sql.join("", columns, name -> Sql.of("{}, ", quoted(name))))
                .with("values", Sql.join("", columns, name -> Sql.of("{}, ", value.apply(name))))
                .with("side", side.sql())
                .with("hash", hash)
                .with("from", from);
    }

    public Sql remove(Sql condition) {
        return statement("remove").with("condition", condition);
    }

    /** Removes what is kept of rows that are as they were. */
    public Sql cancelAlike() {
        return statement("cancel").with("condition", TargetWrites.ALWAYS);
    }

    /** Tells the optimizer of rows that have just been added, or it might scan the table for each. */
    public Optional<Sql> analysis() {
        return dialect.analyze(name());
    }

    Sql statement(String name) {
        return SQL.get(name)
                .with("images", name())
                .with("undo_id", Sql.number(record.id()))
                .with("load_id", Sql.number(record.loadId()))
                .with("target", table.rows(dialect.database()));
    }
}
