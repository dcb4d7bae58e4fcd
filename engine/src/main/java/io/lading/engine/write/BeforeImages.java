package io.lading.engine.write;

import io.lading.common.counts.RowCounts;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Target;
import io.lading.engine.ledger.Counter;
import io.lading.engine.ledger.RowStatus;
import io.lading.engine.ledger.UndoRecord;
import io.lading.engine.staging.IncomingRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Adds to a load's changes those that keep what an undo needs, so that both commit together.
 *
 * @param retouches whether the run has changed the table before, so that it may meet rows which it has marked
 */
public record BeforeImages(ImageTable images, boolean retouches) {
    private static final int MOST_BROUGHT_KEYS = 10_000;

    /** Each change by itself. */
    List<Change> around(List<Change> changes) {
        return changes.stream().flatMap(change -> around(change).stream()).toList();
    }

    /** A merge or a history does several things to one key, so its chunk is kept as a whole. */
    Chunk around(Chunk chunk, TargetWrites writes, RowRange range) {
        Target target = writes.target();
        if (target.key().isEmpty() || target.mode().replaces() == Target.Scope.WINDOW) {
            List<Change> then = new ArrayList<>(around(chunk.then()));
            if (!target.key().isEmpty() && marksInserts()) {
                then.add(keep(images.addMarks(
                        writes.targetRows(writes.hasKeyOf(writes.rows().valid(range.after(), range.through()))))));
            }
            return new Chunk(around(chunk.first()), chunk.outcomes(), then);
        }
        List<Change> then = chunk.then().stream()
                .flatMap(change -> withSums(change).stream())
                .toList();
        if (!marksInserts() && chunk.outcomes() instanceof Chunk.ByStatus) {
            return new Chunk(chunk.first(), chunk.outcomes(), then);
        }
        Sql touched = chunk.first().isEmpty() && chunk.outcomes() instanceof Chunk.ByComparison comparison
                ? Sql.of(
                        marksInserts() ? "{} WHERE NOT {} OR NOT ({})" : "{} WHERE {} AND NOT ({})",
                        comparison.from(),
                        comparison.known(),
                        comparison.same())
                : Sql.of("FROM ({}) s", writes.rows().valid(range.after(), range.through()));
        return new Chunk(
                concat(beforeTouching(name -> writes.rows().valueIn(writes.table(), name), touched), chunk.first()),
                chunk.outcomes(),
                concat(then, afterTouching()));
    }

    /** For an insert of members, which finds none of their keys there. */
    List<Change> aroundMembers(Change.Insert insert) {
        return concat(
                concat(beforeTouching(valuesOf(insert.values()), insert.source()), List.of(insert)), afterTouching());
    }

    /** For rows that are about to be deleted a chunk at a time. */
    List<Change> beforeClearing(Change.Delete delete) {
        return imagesOf(where(delete.condition()));
    }

    /** Once all rows are in. */
    List<Change> closing(Target target) {
        if (images.record().inserts() == UndoRecord.Inserts.EMPTY && target.effective() != null) {
            // Its versions were linked after they were inserted.
            return List.of(keep(
                    new InsertedRows(images).addSums(name -> images.column("t", name), where(TargetWrites.ALWAYS))));
        }
        boolean putsRowsBack = target.mode().keepsVersions() || target.mode().replaces() != Target.Scope.NOTHING;
        return images.record().inserts() != UndoRecord.Inserts.EMPTY
                        && putsRowsBack
                        && images.layout().watched().containsAll(images.layout().kept())
                ? List.of(keep(images.cancelAlike()))
                : List.of();
    }

    /** Once a load is done. An undo of an earlier load has to know whether this one rests on its rows. */
    List<Change> afterLoading(TargetWrites writes, RowCounts counts) {
        IncomingRows rows = writes.rows();
        return counts.unchanged() == 0
                        || counts.staged() > MOST_BROUGHT_KEYS
                        || !keepsImages()
                        || images.layout().key().isEmpty()
                        || writes.record().extraction().bounds() != null
                        || !rows.load().source().isReplayable()
                        || rows.load().takesCompleteExtract()
                ? List.of()
                : List.of(keep(images.add(
                        ImageTable.Side.BROUGHT,
                        writes.target().key(),
                        name -> rows.valueIn(writes.table(), name),
                        Sql.number(0),
                        Sql.of("FROM ({}) s WHERE NOT {}", rows.all(true), rows.has(RowStatus.REJECTED)))));
    }

    public boolean marksInserts() {
        return images.record().inserts() == UndoRecord.Inserts.MARKED;
    }

    /** A load into an empty table has no rows to keep. */
    public boolean keepsImages() {
        return images.record().inserts() != UndoRecord.Inserts.EMPTY;
    }

    private List<Change> around(Change change) {
        boolean hasKey = !images.layout().key().isEmpty();
        if (change instanceof Change.Insert insert) {
            return !marksInserts()
                    ? withSums(insert)
                    : hasKey ? List.of(insert) : List.of(markWithoutKey(insert.values(), insert.source()), insert);
        }
        if (change instanceof Change.Delete delete && delete.most() == null) {
            return concat(imagesOf(where(delete.condition())), List.of(delete));
        }
        if (change instanceof Change.Count count && count.counter() == Counter.DELETED) {
            // A partition is about to be emptied.
            return concat(imagesOf(count.from()), List.of(count));
        }
        if (change instanceof Change.Retire retire) {
            return touching(where(retire.condition()), retire);
        }
        if (change instanceof Change.Update update) {
            Sql pairs = Sql.of(
                    "FROM {} t JOIN ({}) s ON {} WHERE {}",
                    target(),
                    update.rows(),
                    update.sameKey(),
                    update.condition());
            return hasKey
                    ? touching(pairs, update)
                    : concat(imagesOf(pairs), List.of(markWithoutKey(update.values(), pairs), update));
        }
        return List.of(change);
    }

    private List<Change> withSums(Change change) {
        Change.Insert insert = change instanceof Change.Merge merge
                ? merge.added()
                : change instanceof Change.Insert plain ? plain : null;
        return marksInserts() || insert == null || insert.counter() != Counter.INSERTED
                ? List.of(change)
                : List.of(keep(new InsertedRows(images).addSums(valuesOf(insert.values()), insert.source())), change);
    }

    private List<Change> touching(Sql from, Change change) {
        return concat(concat(beforeTouching(name -> images.column("t", name), from), List.of(change)), afterTouching());
    }

    private List<Change> beforeTouching(Function<String, Sql> key, Sql from) {
        if (!keepsImages()) {
            return List.of();
        }
        List<Change> changes = new ArrayList<>(
                List.of(keep(images.add(ImageTable.Side.KEY, images.layout().key(), key, Sql.number(0), from))));
        images.analysis().map(BeforeImages::keep).ifPresent(changes::add);
        return concat(changes, imagesOf(touchedRows()));
    }

    private List<Change> afterTouching() {
        return !keepsImages()
                ? List.of()
                : List.of(
                        keep(images.addMarks(touchedRows())),
                        keep(images.remove(Sql.of("_lading_side = {}", ImageTable.Side.KEY.sql()))));
    }

    private Sql touchedRows() {
        return where(Sql.of(
                "EXISTS (SELECT 1 FROM ({}) k WHERE {})", images.rows(ImageTable.Side.KEY), images.sameKey("t", "k")));
    }

    /** A row that the run itself has left needs no image: it loses its mark instead. */
    private List<Change> imagesOf(Sql from) {
        Change add = keep(images.addImages(from));
        return !keepsImages()
                ? List.of()
                : retouches
                        ? List.of(
                                add,
                                keep(images.statement("cancel").with("condition", images.statement("follows-marks"))))
                        : List.of(add);
    }

    private Change markWithoutKey(Map<TableColumn, Sql> values, Sql from) {
        Function<String, Sql> value = valuesOf(values);
        return keep(images.add(
                ImageTable.Side.MARK,
                List.of(),
                value,
                images.hash(images.layout().watched(), value),
                from));
    }

    private Function<String, Sql> valuesOf(Map<TableColumn, Sql> values) {
        return name -> values.getOrDefault(images.table().requireColumn(name), images.column("t", name));
    }

    private Sql where(Sql condition) {
        return Sql.of("FROM {} t WHERE {}", target(), condition);
    }

    private Sql target() {
        return images.table().rows(images.dialect().database());
    }

    private static Change keep(Sql statement) {
        return new Change.Keep(statement);
    }

    private static List<Change> concat(List<Change> first, List<Change> then) {
        return Stream.concat(first.stream(), then.stream()).toList();
    }
}
