package io.lading.engine.undo;

import io.lading.common.counts.RowCounts;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Target;
import io.lading.engine.ledger.UndoLayout;
import io.lading.engine.ledger.UndoRecord;
import io.lading.engine.staging.Literals;
import io.lading.engine.write.ImageTable;
import io.lading.engine.write.InsertedRows;
import io.lading.engine.write.TargetWrites;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one load did to one table, held against that table's rows. Its conditions speak of the table as t.
 *
 * @param rows stands in a FROM for the table: as it is, or as the undoing of later loads would leave it
 * @param hasImageTable false if no load has needed one yet
 */
record KeptChanges(ImageTable images, Sql rows, boolean hasImageTable) {
    private static final SqlFile SQL = SqlFile.of(KeptChanges.class, "undo");
    private static final int MOST_LISTED = 10;

    /** The first few of so many rows. */
    record Listed(long rows, List<String> keys) {
        String spell() {
            return String.join(", ", keys.stream().distinct().toList())
                    + (rows > keys.size() ? " and " + (rows - keys.size()) + " more" : "");
        }
    }

    /** Lineage is read only if the rows of a table that was empty are no longer all the load's own. */
    static KeptChanges of(ImageTable images, Sql rows) {
        KeptChanges kept = new KeptChanges(images, rows, images.exists());
        UndoRecord record = images.record();
        if (record.inserts() != UndoRecord.Inserts.EMPTY
                || !record.layout().traced()
                || kept.count(Sql.of("FROM {} t", rows)) == kept.inserted().count()) {
            return kept;
        }
        KeptChanges traced = new KeptChanges(
                new ImageTable(images.session(), images.dialect(), record.byLineage(), images.table()),
                rows,
                kept.hasImageTable());
        return traced.inserted().areAllKnown() ? traced : kept;
    }

    UndoLayout layout() {
        return images.layout();
    }

    InsertedRows inserted() {
        return new InsertedRows(images);
    }

    boolean hasKey() {
        return !layout().key().isEmpty();
    }

    long count(ImageTable.Side side) {
        return hasImageTable ? count(Sql.of("FROM ({}) i", images.rows(side))) : 0;
    }

    long count(Sql from) {
        return images.session().count(images.dialect().count(from));
    }

    /** What the undo would do. A row that is still there is updated, so that it keeps what refers to it. */
    RowCounts counts() {
        long paired = !hasImageTable
                ? 0
                : sameRow("i", "m")
                        .map(same -> count(Sql.of(
                                "FROM ({}) i WHERE EXISTS (SELECT 1 FROM ({}) m WHERE {})",
                                images.rows(ImageTable.Side.IMAGE),
                                images.rows(ImageTable.Side.MARK),
                                same)))
                        .orElse(0L);
        return new RowCounts(
                0,
                0,
                0,
                count(ImageTable.Side.IMAGE) - paired,
                paired,
                0,
                count(ImageTable.Side.MARK) + inserted().count() - paired,
                0);
    }

    /** Empty if nothing tells that two states are of one row. */
    Optional<Sql> sameRow(String one, String other) {
        String rowId = layout().rowId();
        if (hasKey() && rowId != null) {
            return Optional.of(Sql.of(
                    "{} AND {} = {}",
                    images.sameKey(one, other),
                    images.column(one, rowId),
                    images.column(other, rowId)));
        }
        return layout().overwrites() ? Optional.of(images.sameKey(one, other)) : Optional.empty();
    }

    /** For a FROM: the rows that the load left. */
    Sql own() {
        return hasKey() || !hasImageTable || inserted().areUnmarked()
                ? Sql.of(
                        "(SELECT {} {} UNION ALL SELECT {} FROM {} t WHERE {})",
                        columns(),
                        inserted().from(rows),
                        columns(),
                        rows,
                        isMarked())
                : Sql.of("(SELECT {} FROM ({}) t WHERE t._lading_place <= t._lading_marks)", columns(), ranked());
    }

    /** For a FROM: the rows that the undo deletes, even if it inserts their like again. */
    Sql deleted() {
        if (hasImageTable && !hasKey() && !inserted().areUnmarked() && layout().rowId() == null) {
            return Sql.of("(SELECT {} FROM ({}) t WHERE t._lading_marks > 0)", columns(), ranked());
        }
        return added();
    }

    /** For a FROM: those of its own rows that no image is of. */
    Sql added() {
        return sameRow("i", "t")
                .filter(any -> hasImageTable)
                .map(same -> Sql.of(
                        "(SELECT {} FROM {} t WHERE NOT EXISTS (SELECT 1 FROM ({}) i WHERE {}))",
                        columns(),
                        own(),
                        images.rows(ImageTable.Side.IMAGE),
                        same))
                .orElseGet(this::own);
    }

    /** A query of the rows that the undo leaves alone. */
    Sql others() {
        return hasKey() || !hasImageTable || inserted().areUnmarked()
                ? Sql.of(
                        "SELECT {} FROM {} t WHERE NOT ({}) AND NOT ({})",
                        columns(),
                        rows,
                        inserted().condition(),
                        isMarked())
                : Sql.of("SELECT {} FROM ({}) t WHERE t._lading_place > t._lading_marks", columns(), ranked());
    }

    /** For a FROM: the table once the load is undone. */
    Sql undone() {
        Sql others = others();
        return !hasImageTable
                ? Sql.of("({})", others)
                : Sql.of(
                        "({} UNION ALL SELECT {} FROM ({}) t)",
                        others,
                        Sql.join(
                                ", ",
                                stored(),
                                name -> layout().kept().contains(name) ? images.column("t", name) : Sql.value(null)),
                        images.rows(ImageTable.Side.IMAGE));
    }

    /** Beside a key it is kept from being a join's condition, for which every row of the table would be hashed. */
    Sql hasHash(Sql hash) {
        return Sql.of(hasKey() ? "CASE WHEN {} = {} THEN 1 ELSE 0 END = 1" : "{} = {}", hash, images.hash());
    }

    Sql isMarked() {
        return hasImageTable && hasKey() ? statement("is-marked") : Sql.text("1 = 0");
    }

    /** Without a key: each row, with its _lading_place among those that are alike, and how many _lading_marks those have. */
    Sql ranked() {
        // What else the table has of a row, such as the time of its insertion, tells the newer from the older.
        List<String> order = Stream.concat(
                        Stream.ofNullable(layout().rowId()),
                        layout().kept().stream()
                                .filter(name -> !layout().loaded().contains(name)
                                        && Optional.ofNullable(images.table()
                                                        .requireColumn(name)
                                                        .type())
                                                .filter(ColumnType::isMoment)
                                                .isPresent()))
                .toList();
        return statement("ranked")
                .with("columns", columns())
                .with(
                        "newest_first",
                        order.isEmpty()
                                ? Sql.text("h._lading_hash")
                                : Sql.join(", ", order, name -> Sql.of("{} DESC", images.column("h", name))));
    }

    Sql isCurrent(String alias) {
        return !layout().versions()
                ? TargetWrites.ALWAYS
                : Literals.is(
                        images.column(alias, Target.IS_CURRENT), images.table().requireColumn(Target.IS_CURRENT), true);
    }

    /** @param from starts with FROM */
    Listed list(Sql key, boolean masked, Sql from) {
        List<Listed> found = images.session()
                .query(
                        SQL.get("listing").with("key", key).with("from", from).with("most", Sql.number(MOST_LISTED)),
                        row -> new Listed(
                                row.count("n"),
                                List.of(masked ? Column.MASK : String.valueOf(row.textOrNull("spelled")))));
        return new Listed(
                found.isEmpty() ? 0 : found.get(0).rows(),
                found.stream().map(each -> each.keys().get(0)).toList());
    }

    Sql statement(String name) {
        return SQL.get(name)
                .with("rows", rows)
                .with("table", images.name())
                .with("marks", images.rows(ImageTable.Side.MARK))
                .with("images", images.rows(ImageTable.Side.IMAGE))
                .with("paired", images.rows(ImageTable.Side.PAIRED))
                .with("same_key", images.sameKey("t", "m"))
                .with("same_hash", hasHash(Sql.text("m._lading_hash")))
                .with("hash", images.hash());
    }

    private Sql columns() {
        return Sql.join(", ", stored(), name -> images.column("t", name));
    }

    private List<String> stored() {
        return images.table().columns().stream()
                .filter(column -> !column.computed())
                .map(TableColumn::name)
                .toList();
    }
}
