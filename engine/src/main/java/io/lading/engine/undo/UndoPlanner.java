package io.lading.engine.undo;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.counts.RowCounts;
import io.lading.common.database.Catalog;
import io.lading.common.database.Right;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Load;
import io.lading.common.definition.LookupLink;
import io.lading.common.source.SourcePart;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.UndoLedger;
import io.lading.engine.ledger.UndoRecord;
import io.lading.engine.spi.UndoPlan;
import io.lading.engine.write.ImageTable;
import io.lading.engine.write.SideEffects;
import io.lading.engine.write.WriteDialect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what undoing some loads of a run would do, each after the one before, and what stands in the way. It changes nothing. */
public final class UndoPlanner {
    private final Session session;
    private final WriteDialect dialect;
    private final String runUuid;
    private final LoadLedger ledger;
    private final UndoLedger undos;
    private final Orphans orphans;
    private final Map<String, Sql> undoneTables = new HashMap<>();
    private final Set<String> planned = new HashSet<>();

    /** @param links the lookups in this database, by which facts may refer to the rows */
    public UndoPlanner(Session session, WriteDialect dialect, String runUuid, List<LookupLink> links) {
        this.session = session;
        this.dialect = dialect;
        this.runUuid = runUuid;
        this.ledger = new LoadLedger(session);
        this.undos = new UndoLedger(session);
        this.orphans = new Orphans(session, dialect, links, this::rowsOf);
    }

    /** Those of these loads that have something to undo, the last to write first. */
    public List<Load> order(List<Load> loads) {
        Map<Load, Long> places = new LinkedHashMap<>();
        for (Load load : loads) {
            List<UndoRecord> kept = undos.of(runUuid, load.name());
            if (kept.stream().anyMatch(record -> record.progress() != UndoRecord.Progress.UNDONE)
                    || written(load).isPresent()) {
                places.put(load, kept.stream().mapToLong(UndoRecord::id).max().orElse(0));
            }
        }
        return places.keySet().stream()
                .sorted(Comparator.comparing((Load load) -> places.getOrDefault(load, 0L))
                        .reversed())
                .toList();
    }

    /** The names of the parts that the load took. */
    public List<String> files(Load load) {
        return written(load).map(ledger::parts).orElse(List.of()).stream()
                .filter(part -> !part.sha256().isEmpty())
                .map(SourcePart::name)
                .toList();
    }

    /** Reads, and changes nothing.
     *
     * @param file null for all its deliveries */
    public List<UndoPlan> plan(List<Load> ordered, @Nullable String file) {
        ordered.forEach(load -> planned.add(load.target().table().identity()));
        List<Draft> drafts = ordered.stream().map(load -> new Draft(load, file)).toList();
        // A member that a fact needs may come back with a load that is undone after it.
        drafts.forEach(draft -> draft.puttingBack.forEach(kept ->
                orphans.ofFacts(kept, name -> draft.isMasked(kept, name)).forEach(draft::refuse)));
        return drafts.stream().map(Draft::plan).toList();
    }

    private Optional<LoadRecord> written(Load load) {
        return ledger.ofRun(runUuid, load.name()).stream()
                .filter(record -> record.phase().hasReachedTarget() && record.phase() != LoadRecord.Phase.UNDONE)
                .reduce((first, last) -> last);
    }

    private Sql rowsOf(Table table) {
        return undoneTables.getOrDefault(table.toString(), table.rows(dialect.database()));
    }

    /** One load's plan, as it is being made. */
    private final class Draft {
        private final Load load;
        private final Optional<LoadRecord> written;
        private final List<UndoPlan.TableChange> tables = new ArrayList<>();
        private final List<KeptChanges> puttingBack = new ArrayList<>();
        private final Set<String> refusals = new LinkedHashSet<>();
        private final Set<Long> runsFirst = new TreeSet<>(Comparator.reverseOrder());
        private final List<UndoRecord> records;
        private final @Nullable String file;

        Draft(Load load, @Nullable String file) {
            this.load = load;
            this.written = written(load);
            this.records = undos.of(runUuid, load.name());
            this.file = Undoer.fileToTakeBack(load, file);
            if (written.isPresent() && records.stream().noneMatch(UndoRecord::isOfTarget)) {
                refusals.add(
                        "Nothing is kept of it: its time has passed, its 'undo' was off, or an earlier release made the run.");
            }
            records.stream()
                    .filter(record -> record.progress() != UndoRecord.Progress.UNDONE)
                    .forEach(this::add);
        }

        UndoPlan plan() {
            List<String> all = files(load);
            List<String> others = all.stream()
                    .filter(name -> file != null && !name.equals(file))
                    .toList();
            return new UndoPlan(
                    load.name(),
                    tables,
                    all.stream().filter(name -> !others.contains(name)).toList(),
                    others,
                    written.filter(record -> record.phase() == LoadRecord.Phase.DONE
                                    && record.extraction().bounds() != null)
                            .isPresent(),
                    List.copyOf(refusals),
                    List.copyOf(runsFirst));
        }

        private void add(UndoRecord record) {
            boolean hasBegun = record.progress() == UndoRecord.Progress.UNDOING;
            if (!hasBegun && (record.obstacle() != null || record.hasExpired())) {
                refusals.add("Nothing is kept of it, since " + requireNonNullElse(record.obstacle(), UndoRecord.EXPIRED)
                        + ".");
                return;
            }
            Table table = record.hasTable()
                    ? new Catalog(session).find(record.layout().name()).orElse(null)
                    : null;
            if (table == null || !record.layout().fits(table)) {
                if (record.hasTable()) {
                    refusals.add(record.layout().name() + " has been dropped since, or has lost a column.");
                } else {
                    heedLaterLoads(record, Optional.empty(), false);
                }
                return;
            }
            ImageTable images = new ImageTable(session, dialect, record, table);
            KeptChanges kept = KeptChanges.of(images, rowsOf(table));
            images.analysis().filter(any -> kept.hasImageTable()).ifPresent(session::execute);
            RowCounts counts = kept.counts();
            tables.add(new UndoPlan.TableChange(
                    table.toString(),
                    counts.deleted(),
                    counts.updated() + kept.count(ImageTable.Side.PAIRED),
                    counts.inserted()));
            if (!hasBegun) {
                check(record, kept, counts);
            }
        }

        private void check(UndoRecord record, KeptChanges kept, RowCounts counts) {
            Table table = kept.images().table();
            boolean masksKey = record.layout().key().stream()
                            .anyMatch(name -> record.layout().masked().contains(name))
                    || (record.isOfTarget() && load.masksKey());
            SideEffects effects = new SideEffects(session, dialect, table);
            Stream.of(
                            effects.ofTriggers(),
                            effects.ofHiddenKeys().filter(any -> counts.deleted() + counts.inserted() > 0),
                            effects.ofCascades(counts.inserted() > 0, List.of())
                                    .map(words -> "It deleted rows, and " + words),
                            lackingRights(table, counts))
                    .flatMap(Optional::stream)
                    .forEach(words -> refusals.add(words + "."));
            if (!undos.begunInTable(record.tableKey()).stream()
                    .allMatch(other -> other.runUuid().equals(runUuid))) {
                refusals.add("The undo of another run is under way in " + table + ". Resume that first.");
            }
            if (!kept.hasImageTable() && !kept.inserted().areUnmarked()) {
                refusals.add("The table with its images, " + record.layout().images() + ", has been dropped.");
            }
            boolean isClearing =
                    record.isOfTarget() && written.filter(Undoer::isClearing).isPresent();
            if (record.isOfTarget()
                    && written.filter(each -> ledger.isVoided(each)
                                    || (isClearing && each.run().generation() > 0))
                            .isPresent()) {
                refusals.add(
                        isClearing
                                ? "It was stopped while it reprocessed its window. Resume it first."
                                : table + " has been replaced by another table since.");
                return;
            }
            heedLaterLoads(record, Optional.of(kept), masksKey);
            List<String> changed = new ChangedRows(kept, masksKey, isClearing).find();
            refusals.addAll(changed);
            if (!changed.isEmpty()) {
                blameLaterRuns(record.tableKey(), record.id());
                if (runsFirst.isEmpty()) {
                    refusals.add("Put them back as the run left them, or correct the table with a new delivery.");
                }
            }
            undoneTables.put(table.toString(), kept.undone());
            if (counts.deleted() > 0) {
                orphans.ofMembers(kept, masksKey, name -> isMasked(kept, name)).forEach(this::refuse);
            }
            if (counts.inserted() + counts.updated() > 0) {
                puttingBack.add(kept);
            }
        }

        boolean isMasked(KeptChanges kept, String column) {
            return Stream.concat(
                            kept.layout().masked().stream(),
                            load.storedColumns().stream().filter(load::isMasked))
                    .anyMatch(column::equalsIgnoreCase);
        }

        /** The load itself may not have needed them. */
        private Optional<String> lackingRights(Table table, RowCounts counts) {
            boolean numbersRows = table.columns().stream().anyMatch(TableColumn::identity);
            Map<Right.Kind, Long> uses = new TreeMap<>(Map.of(
                    Right.Kind.DELETE,
                    counts.deleted(),
                    Right.Kind.UPDATE,
                    counts.updated(),
                    Right.Kind.INSERT,
                    counts.inserted(),
                    Right.Kind.FILL_IDENTITY,
                    numbersRows ? counts.inserted() : 0));
            uses.values().removeIf(rows -> rows == 0);
            return Optional.of(Right.grantsLacking(
                            session,
                            uses.keySet().stream()
                                    .map(kind -> Right.on(table, kind))
                                    .toList()))
                    .filter(grants -> !grants.isEmpty())
                    .map(grants -> Right.lacking(grants).getMessage());
        }

        private void heedLaterLoads(UndoRecord record, Optional<KeptChanges> kept, boolean masksKey) {
            written.filter(any -> record.isOfTarget()).ifPresent(own -> {
                List<LoadRecord> later = ledger.laterInTable(record.tableKey(), own.id()).stream()
                        .filter(other -> !other.runUuid().equals(runUuid))
                        .toList();
                Set<String> objections = new LinkedHashSet<>();
                later.forEach(other -> new LaterLoads(ledger, load, own, masksKey)
                        .objection(other, kept)
                        .ifPresent(words -> {
                            objections.add(words);
                            runsFirst.add(other.batchId());
                        }));
                objections.stream().limit(3).forEach(refusals::add);
            });
        }

        private void refuse(Orphans.Found found) {
            refusals.add(found.words());
            if (undos.inTable(found.table()).stream()
                            .anyMatch(other -> other.runUuid().equals(runUuid)
                                    && !other.load().equals(load.name()))
                    && !planned.contains(found.table())) {
                refusals.add("The same run has loaded " + found.table() + ", so undo that load too.");
            }
            blameLaterRuns(
                    found.table(),
                    records.stream().mapToLong(UndoRecord::id).max().orElse(0));
        }

        /** Those that have changed rows of the table, where nothing tells which of them has changed these. */
        private void blameLaterRuns(String tableKey, long afterRecord) {
            if (runsFirst.isEmpty()) {
                undos.inTable(tableKey).stream()
                        .filter(other ->
                                other.id() > afterRecord && !other.runUuid().equals(runUuid))
                        .forEach(other -> runsFirst.add(other.batchId()));
            }
        }
    }
}
