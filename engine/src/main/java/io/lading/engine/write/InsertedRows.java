package io.lading.engine.write;

import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.engine.ledger.UndoRecord;
import io.lading.engine.staging.RowKeys;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;

/** The rows that a load has inserted and not marked: which they are, and whether their checksums still hold. The table is t. */
public record InsertedRows(ImageTable images) {
    private static final int BUCKETS = 1024;

    /**
     * A group whose rows are not as the load left them, by how much its sums have grown.
     *
     * @param members the rows that it has gained
     */
    public record Difference(long bucket, long members, long total, long weighted) {
        /** True for a row of {@link InsertedRows#placed} that would explain it by itself. */
        public Sql culprit() {
            return total == 0 || members < 0 || weighted % total != 0
                    ? Sql.text("1 = 0")
                    : Sql.of("p._lading_place = {}", Sql.number(weighted / total * BUCKETS + bucket));
        }

        public boolean isOf(long place) {
            return place % BUCKETS == bucket;
        }

        public boolean pointsAt(long place) {
            return isOf(place) && total != 0 && weighted == total * (place / BUCKETS);
        }
    }

    /** Whether lineage spells each of its keys in one way, and as the table does. */
    static boolean areKnownByLineage(TargetWrites writes) {
        Load load = writes.rows().load();
        List<String> key = writes.target().key();
        Function<String, TableColumn> stored = writes.table()::requireColumn;
        return load.keepsLineage()
                && key.stream().filter(name -> stored.apply(name).isText()).count() <= 1
                && key.stream().allMatch(name -> {
                    ColumnType.Kind kind = writes.rows().type(name).kind();
                    ColumnType type = stored.apply(name).type();
                    return !load.isMasked(name)
                            && type != null
                            && type.kind() == kind
                            && !stored.apply(name).typeName().matches("(n|bp)?char")
                            && EnumSet.of(
                                            ColumnType.Kind.INTEGER,
                                            ColumnType.Kind.TEXT,
                                            ColumnType.Kind.DATE,
                                            ColumnType.Kind.UUID)
                                    .contains(kind);
                });
    }

    public boolean areUnmarked() {
        return images.record().inserts() != UndoRecord.Inserts.MARKED;
    }

    /** True for one of them. */
    public Sql condition() {
        return switch (images.record().inserts()) {
            case MARKED -> Sql.text("1 = 0");
            case EMPTY -> TargetWrites.ALWAYS;
            case LINEAGE ->
                Sql.of(
                        "EXISTS (SELECT 1 FROM ({}) n WHERE n._lading_key = {})",
                        images.statement("inserted-keys")
                                .with("key", hasNumberKey() ? images.statement("number-key") : Sql.text("target_key")),
                        hasNumberKey()
                                ? images.column("t", images.layout().key().get(0))
                                : keyText("t"));
        };
    }

    /** As lineage spells it. */
    public Sql keyText(String alias) {
        return RowKeys.stored(
                images.dialect(), images.table(), alias, images.layout().key());
    }

    /** How many the load inserted. */
    public long count() {
        return areUnmarked() ? images.session().count(images.statement("summed-rows")) : 0;
    }

    /** False if lineage has lost some of their keys. */
    public boolean areAllKnown() {
        return images.record().inserts() != UndoRecord.Inserts.LINEAGE
                || count()
                        == images.session()
                                .count(Sql.of(
                                        "SELECT COUNT(*) AS n FROM ({}) n",
                                        images.statement("inserted-keys").with("key", Sql.text("1"))));
    }

    /** Where the table's rows are not those that the load inserted.
     *
     * @param rows stands in a FROM for the table */
    public List<Difference> differences(Sql rows) {
        return count() == 0 && images.record().inserts() != UndoRecord.Inserts.EMPTY
                ? List.of()
                : images.session()
                        .query(
                                unequalSums(rows),
                                row -> new Difference(
                                        row.count("bucket"),
                                        row.count("members"),
                                        row.count("total"),
                                        row.count("weighted")));
    }

    /** The query behind {@link #differences}. */
    public Sql unequalSums(Sql rows) {
        return images.statement("unequal-sums").with("sums", sums(placed(rows, Sql.EMPTY)));
    }

    /** A query of each one's _lading_place, after these further columns and their comma. */
    public Sql placed(Sql rows, Sql more) {
        return placed(name -> images.column("t", name), more, from(rows));
    }

    public Sql from(Sql rows) {
        return Sql.of("FROM {} t WHERE {}", rows, condition());
    }

    /** Notes the checksums of the rows of a query that starts with FROM. */
    public Sql addSums(Function<String, Sql> value, Sql from) {
        return images.statement("add-sums").with("sums", sums(placed(value, Sql.EMPTY, from)));
    }

    private Sql placed(Function<String, Sql> value, Sql more, Sql from) {
        List<String> key = images.layout().key();
        Sql hash = images.hash(images.layout().loaded(), value);
        return images.statement("placed")
                .with("keys", more)
                .with(
                        "place",
                        hasNumberKey()
                                ? Sql.of("CAST({} AS bigint)", value.apply(key.get(0)))
                                : key.isEmpty() ? Sql.text("CAST(0 AS bigint)") : images.hash(key, value))
                .with("hash", hash)
                .with("from", from);
    }

    private Sql sums(Sql placed) {
        return images.statement("sums")
                .with(
                        "placed",
                        images.dialect()
                                .template(WriteDialect.Write.EVALUATED_ONCE)
                                .with("query", placed));
    }

    private boolean hasNumberKey() {
        List<String> key = images.layout().key();
        ColumnType type =
                key.size() == 1 ? images.table().requireColumn(key.get(0)).type() : null;
        return type != null && type.kind() == ColumnType.Kind.INTEGER;
    }
}
