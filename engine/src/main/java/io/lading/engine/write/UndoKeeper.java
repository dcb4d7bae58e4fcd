package io.lading.engine.write;

import static java.util.Objects.requireNonNull;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Load;
import io.lading.common.definition.Lookup;
import io.lading.common.definition.Target;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.UndoLayout;
import io.lading.engine.ledger.UndoLedger;
import io.lading.engine.ledger.UndoRecord;
import io.lading.engine.spi.StepContext;
import io.lading.engine.staging.ChangingColumns;
import io.lading.engine.staging.Dimension;
import io.lading.engine.staging.IncomingRows;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Begins the ledger's record of what a load changes, before it changes it. Each method is empty where nothing is to be kept. */
record UndoKeeper(StepContext step, WriteDialect dialect, IncomingRows rows, LoadRecord record) {

    /** For a load that has not touched its target. It tells the user now if it could not be undone. */
    Optional<BeforeImages> beginChunks(TargetWrites writes, Deletes deletes, boolean startsEmpty) {
        UndoRecord kept = open("", writes.table(), layoutOf(writes)).orElse(null);
        if (kept == null) {
            return Optional.empty();
        }
        ImageTable images = new ImageTable(step.session(), dialect, kept, writes.table());
        boolean isFirst = kept.loadId() == 0 || kept.loadId() == record.id();
        String obstacle = Optional.ofNullable(kept.obstacle())
                .or(() -> Optional.of("nothing is kept of what the run loaded before")
                        .filter(any -> isFirst
                                && record.run().generation() > 0
                                && new LoadLedger(step.session()).hasCompletedGeneration(record)))
                .or(() -> Optional.of("its table was emptied in the midst of the run")
                        .filter(any -> startsEmpty && !isFirst && has(images, ImageTable.Side.IMAGE)))
                .or(() -> new UndoObstacles(step.session(), dialect, writes)
                        .find(deletes, startsEmpty, rows.load().safeguards().undoRows()))
                .orElse(null);
        Batch batch = new Batch();
        if (obstacle != null) {
            step.fences()
                    .commit(giveUp(kept, obstacle)
                            .add(LoadLedger.note(record, "This load cannot be undone, since " + obstacle + ".")));
            return Optional.empty();
        }
        (startsEmpty ? ImageTable.removal(step.session(), kept) : images.creation()).forEach(batch::add);
        step.fences()
                .commit(batch.add(UndoLedger.set(
                        kept,
                        Sql.of(
                                "load_id = {}, inserts = {}",
                                record.id(),
                                startsEmpty ? UndoRecord.Inserts.EMPTY : inserts(writes, isFirst)))));
        return goOn(writes.table());
    }

    /** For an open load. */
    Optional<BeforeImages> goOn(Table target) {
        return usable(ledger().find(record.runUuid(), record.name(), ""), target);
    }

    /** For a change to the target that comes before the load's own rows. */
    Optional<BeforeImages> beginAside(TargetWrites writes) {
        return usable(
                open("", writes.table(), layoutOf(writes)).map(kept -> withImageTable(kept, writes.table())),
                writes.table());
    }

    Optional<BeforeImages> beginMembers(Dimension dimension) {
        Lookup lookup = dimension.lookup();
        Table table = dimension.table();
        List<String> key = lookup.missing() == Lookup.Missing.UNKNOWN
                ? List.of(lookup.take())
                : List.copyOf(lookup.match().keySet());
        UndoLayout layout = new UndoLayout(
                table.schema(),
                table.name(),
                ImageTable.nameFor(table),
                key,
                keptOf(table),
                key,
                keptOf(table),
                rowIdOf(table, null),
                false,
                false,
                false,
                lookup.inputs().stream().anyMatch(rows.load()::isMasked) ? keptOf(table) : List.of(),
                rows.load().batchRows());
        return usable(open(lookup.name(), table, layout).map(kept -> withImageTable(kept, table)), table);
    }

    /** A load without a target has only receipts and a position to take back. */
    Stream<Sql> ofView() {
        return Stream.ofNullable(rows.load().safeguards().undoFor())
                .filter(any ->
                        ledger().of(record.runUuid(), record.name()).stream().noneMatch(UndoRecord::isOfTarget))
                .map(kept -> ledger().add(record, "", record.tableKey(), UndoLayout.NONE, kept));
    }

    private Optional<UndoRecord> open(String lookup, Table table, UndoLayout layout) {
        Duration keptFor = rows.load().safeguards().undoFor();
        UndoRecord earlier = keptFor == null
                        && record.run().generation() == 0
                        && record.run().resumes() == 0
                ? null
                : ledger().find(record.runUuid(), record.name(), lookup).orElse(null);
        if (earlier == null && keptFor == null) {
            return Optional.empty();
        }
        if (earlier == null) {
            step.fences()
                    .commit(new Batch()
                            .add(ledger().add(
                                            record,
                                            lookup,
                                            lookup.isEmpty()
                                                    ? record.tableKey()
                                                    : layout.name().identity(),
                                            layout,
                                            requireNonNull(keptFor))));
        } else if (!earlier.layout().images().equals(layout.images())
                || !earlier.layout().key().equals(layout.key())
                || !earlier.layout().loaded().equals(layout.loaded())) {
            step.fences().commit(giveUp(earlier, "the columns of " + table + " changed in the midst of the run"));
        } else if (earlier.loadId() != record.id()) {
            markInserts(new ImageTable(step.session(), dialect, earlier, table));
        }
        return ledger().find(record.runUuid(), record.name(), lookup);
    }

    /** A later generation may change the rows that an earlier one inserted, and takes over its lineage. */
    private void markInserts(ImageTable images) {
        InsertedRows inserted = new InsertedRows(images);
        if (!inserted.areUnmarked() || images.record().obstacle() != null) {
            return;
        }
        Sql target = images.table().rows(dialect.database());
        if (!inserted.areAllKnown() || !inserted.differences(target).isEmpty()) {
            step.fences().commit(giveUp(images.record(), "something else changed its rows in the midst of the run"));
            return;
        }
        withImageTable(images.record(), images.table());
        step.fences()
                .commit(new Batch()
                        .add(images.addMarks(inserted.from(target)))
                        .add(UndoLedger.removeSums(images.record()))
                        .add(UndoLedger.set(images.record(), Sql.of("inserts = {}", UndoRecord.Inserts.MARKED))));
    }

    /** Rows that take the place of others are marked, so that those which come back unchanged can be left out. */
    private UndoRecord.Inserts inserts(TargetWrites writes, boolean isFirst) {
        Target target = writes.target();
        boolean byLineage = isFirst
                && layoutOf(writes).traced()
                && target.effective() == null
                && record.extraction().filled().isEmpty()
                && !(target.mode().replaces() == Target.Scope.WINDOW
                        && step.session().exists(Sql.of("SELECT 1 {}", writes.targetRows(TargetWindow.rows(writes)))));
        return byLineage ? UndoRecord.Inserts.LINEAGE : UndoRecord.Inserts.MARKED;
    }

    private Optional<BeforeImages> usable(Optional<UndoRecord> found, Table table) {
        return found.filter(kept -> kept.obstacle() == null).flatMap(kept -> {
            if (!kept.layout().fits(table)) {
                step.fences().commit(giveUp(kept, "the columns of " + table + " changed in the midst of the run"));
                return Optional.empty();
            }
            ImageTable images = new ImageTable(step.session(), dialect, kept, table);
            return Optional.of(new BeforeImages(
                    images,
                    kept.inserts() != UndoRecord.Inserts.EMPTY
                            && (record.run().generation() > 0 || rows.load().looksUpAsOf())
                            && has(images, ImageTable.Side.MARK)));
        });
    }

    private UndoRecord withImageTable(UndoRecord kept, Table table) {
        if (kept.obstacle() == null) {
            new ImageTable(step.session(), dialect, kept, table).create(step.fences());
        }
        return kept;
    }

    private Batch giveUp(UndoRecord kept, String obstacle) {
        Batch batch = new Batch().add(UndoLedger.set(kept, Sql.of("obstacle = {}", obstacle)));
        ImageTable.removal(step.session(), kept).forEach(batch::add);
        return batch;
    }

    private boolean has(ImageTable images, ImageTable.Side side) {
        return images.exists() && step.session().exists(images.rows(side));
    }

    private UndoLayout layoutOf(TargetWrites writes) {
        Load load = rows.load();
        Target target = load.target();
        Table table = writes.table();
        // The clock gives these as a row is written.
        List<String> timed = Stream.of(Target.Audit.CREATED, Target.Audit.MODIFIED)
                .flatMap(role -> Stream.ofNullable(target.audit().get(role)))
                .toList();
        List<String> filled = Stream.concat(
                        load.storedColumns().stream().map(table::requireColumn),
                        writes.managed().onNewRow().keySet().stream())
                .map(TableColumn::name)
                .toList();
        List<String> loaded = filled.stream()
                .filter(name -> Stream.concat(timed.stream(), ChangingColumns.betweenStatements(load).stream())
                        .noneMatch(name::equalsIgnoreCase))
                .toList();
        return new UndoLayout(
                table.schema(),
                table.name(),
                ImageTable.nameFor(table),
                target.key().stream()
                        .map(name -> table.requireColumn(name).name())
                        .toList(),
                keptOf(table),
                loaded,
                filled,
                rowIdOf(table, target.surrogate()),
                target.mode().keepsVersions(),
                !target.key().isEmpty()
                        && !target.mode().keepsVersions()
                        && target.mode().replaces() != Target.Scope.WINDOW,
                !target.key().isEmpty() && InsertedRows.areKnownByLineage(writes),
                load.storedColumns().stream()
                        .filter(load::isMasked)
                        .map(name -> table.requireColumn(name).name())
                        .toList(),
                target.isAllOrNothing() ? Integer.MAX_VALUE : load.batchRows());
    }

    private static List<String> keptOf(Table table) {
        return table.columns().stream()
                .filter(column -> !column.computed())
                .map(TableColumn::name)
                .toList();
    }

    private static @Nullable String rowIdOf(Table table, @Nullable String surrogate) {
        return table.columns().stream()
                .filter(column -> column.identity() || column.name().equalsIgnoreCase(surrogate))
                .map(TableColumn::name)
                .findFirst()
                .orElse(null);
    }

    private UndoLedger ledger() {
        return new UndoLedger(step.session());
    }
}
