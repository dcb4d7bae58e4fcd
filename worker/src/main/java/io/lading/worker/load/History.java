package io.lading.worker.load;

import static io.lading.worker.load.TargetWrites.ALWAYS;
import static io.lading.worker.load.TargetWrites.INSERTED;
import static io.lading.worker.load.TargetWrites.UNCHANGED;
import static io.lading.worker.load.TargetWrites.UPDATED;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Target;
import io.lading.worker.ledger.Verdict;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.staging.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Type 2 history. A row counts as inserted if the target had no version of its key, and otherwise as updated or unchanged. */
final class History {
    private final TargetWrites writes;
    private final IncomingRows rows;
    private final ManagedColumns managed;
    private final Target target;
    private final List<String> tracked;
    private final List<String> untracked;

    History(TargetWrites writes) {
        this.writes = writes;
        this.rows = writes.rows();
        this.managed = writes.managed();
        this.target = writes.job().load().target();
        this.tracked = writes.updatable().stream()
                .filter(column -> target.track().isEmpty() || target.track().contains(column))
                .toList();
        this.untracked = writes.updatable().stream()
                .filter(column -> !tracked.contains(column))
                .toList();
    }

    void apply(Batch batch, Sql chunk, String hint, RowLineage lineage) {
        String effective = target.effective();
        if (effective == null) {
            lineage.noteAgainstTarget(writes.inTarget(ALWAYS), writes.inTarget(isUnchanged()));
            asOfTheLoad(batch, chunk, hint);
        } else {
            asOfEachRow(batch, effective, hint);
            lineage.noteByVerdict();
        }
    }

    private Sql isUnchanged() {
        return Sql.of(
                "{} AND NOT {} AND NOT {}", managed.isLive(), managed.isInferred(), writes.differs(writes.updatable()));
    }

    private void asOfTheLoad(Batch batch, Sql chunk, String hint) {
        Sql current = managed.isLive();
        batch.add(writes.tally(UNCHANGED, writes.pairs(chunk, isUnchanged())));
        Map<TableColumn, Sql> inPlace = writes.incoming(writes.updatable(), managed.onUpdate());
        if (!inPlace.isEmpty()) {
            batch.counted(
                    writes.update(
                            chunk,
                            Sql.of(
                                    "{} AND ({} OR (NOT {} AND {}))",
                                    current,
                                    managed.isInferred(),
                                    writes.differs(tracked),
                                    writes.differs(untracked)),
                            inPlace),
                    writes.count(UPDATED));
        }
        batch.add(writes.update(chunk, Sql.of("{} AND {}", current, writes.differs(tracked)), managed.onRetire()));
        writes.insert(
                batch,
                writes.table(),
                chunk,
                Sql.of("{} AND NOT {}", writes.inTarget(ALWAYS), writes.inTarget(current)),
                managed.onInsert(managed::loadTime, true),
                "",
                UPDATED);
        writes.insert(
                batch,
                writes.table(),
                chunk,
                Sql.of("NOT {}", writes.inTarget(ALWAYS)),
                managed.onInsert(managed.literals()::beginningOfTime, true),
                hint,
                INSERTED);
    }

    /** Each row is judged against its key's whole timeline first, since a delivery may repeat versions or bring them late. */
    private void asOfEachRow(Batch batch, String effective, String hint) {
        Sql all = rows.loadable();
        Sql sameTime = writes.same(effective);
        // An inferred member becomes its key's first version, and keeps the surrogate that facts have taken.
        Sql earliest = Sql.of(
                "SELECT {}, MIN({}) AS {} FROM ({}) s GROUP BY {}",
                Sql.join(", ", target.key(), this::incomingAsItself),
                rows.value(effective),
                rows.name(effective),
                all,
                Sql.join(", ", target.key(), column -> rows.valueIn(writes.table(), column)));
        batch.add(writes.update(earliest, managed.isInferred(), writes.incoming(List.of(effective), Map.of())));

        batch.add(judge(
                        Verdict.CORRECTED_VERSION,
                        writes.inTarget(
                                Sql.of("{} AND ({} OR {})", sameTime, managed.isInferred(), writes.differs(tracked)))))
                .add(judge(Verdict.SAME_VERSION, writes.inTarget(sameTime)))
                .add(sameAsPredecessor(effective, all))
                .add(judge(Verdict.FURTHER_VERSION, writes.inTarget(ALWAYS)));

        Map<TableColumn, Sql> corrected = writes.incoming(writes.updatable(), managed.onUpdate());
        if (!corrected.isEmpty()) {
            batch.counted(
                    writes.update(rows.judged(Verdict.CORRECTED_VERSION, true), sameTime, corrected),
                    writes.count(UPDATED));
        }
        Map<TableColumn, Sql> unlinked = managed.onInsert(column -> rows.value(effective), false);
        writes.insert(batch, writes.table(), rows.valid(), ALWAYS, unlinked, hint, INSERTED);
        writes.insert(batch, writes.table(), rows.judged(Verdict.FURTHER_VERSION, true), ALWAYS, unlinked, "", UPDATED);
        // Closed before opened, so that a key never has two current versions.
        batch.add(link(effective, all, false)).add(link(effective, all, true));
        if (!untracked.isEmpty()) {
            refresh(batch, effective, all);
        }
        batch.add(writes.tally(UNCHANGED, writes.statement("judged").with("verdict", Verdict.SAME_VERSION.sql())));
    }

    private Sql judge(Verdict verdict, Sql condition) {
        return writes.statement("judge")
                .with("verdict", verdict.sql())
                .with("rows", rows.valid())
                .with("condition", condition);
    }

    private Sql sameAsPredecessor(String effective, Sql all) {
        List<String> columns =
                Stream.concat(target.rowKey().stream(), tracked.stream()).toList();
        Function<String, Sql> alias = column -> Sql.text("value_" + columns.indexOf(column));
        Function<String, Sql> before = column -> Sql.text("before_" + columns.indexOf(column));
        Sql timeline = Sql.of(
                "OVER (PARTITION BY {} ORDER BY {})", Sql.join(", ", target.key(), alias), alias.apply(effective));
        List<Sql> windowed = new ArrayList<>(List.of(Sql.of("ROW_NUMBER() {} AS place", timeline)));
        tracked.forEach(column ->
                windowed.add(Sql.of("LAG({}) {} AS {}", alias.apply(column), timeline, before.apply(column))));
        return writes.statement("same-as-predecessor")
                .with("verdict", Verdict.SAME_VERSION.sql())
                .with("windowed", Sql.join(", ", windowed))
                .with(
                        "incoming",
                        Sql.join(
                                ", ",
                                columns,
                                column ->
                                        Sql.of("{} AS {}", rows.valueIn(writes.table(), column), alias.apply(column))))
                .with("stored", Sql.join(", ", columns, writes::stored))
                .with("same_time", writes.same(effective))
                .with("differs", writes.differs(tracked, before, alias))
                .with("rows", all);
    }

    /** Makes each version end where the next begins. */
    private Sql link(String effective, Sql all, boolean last) {
        Table table = writes.table();
        TableColumn from = table.requireColumn(Target.VALID_FROM);
        TableColumn to = table.requireColumn(Target.VALID_TO);
        TableColumn current = table.requireColumn(Target.IS_CURRENT);
        Sql versions = writes.statement("versions")
                .with("rows", all)
                .with("effective", writes.stored(effective))
                .with("keys", Sql.join(", ", target.key(), writes::stored))
                .with(
                        "columns",
                        Sql.join(
                                ", ",
                                target.rowKey(),
                                column -> Sql.of("{} AS {}", writes.stored(column), rows.name(column))));
        Sql start = Sql.of(
                "CASE WHEN s._lading_place = 1 THEN {} ELSE {} END",
                managed.literals().beginningOfTime(from),
                rows.value(effective));
        Map<TableColumn, Sql> values = managed.onChange();
        values.put(from, start);
        values.put(to, last ? managed.literals().openEnd(to) : Sql.text("s._lading_next"));
        values.put(current, Literals.flag(current, last));
        Sql endMoves = last
                ? Sql.of("s._lading_next IS NULL AND (NOT {}", managed.isLive())
                : Sql.of(
                        "s._lading_next IS NOT NULL AND ({} IS NULL OR {} <> s._lading_next",
                        managed.stored(to),
                        managed.stored(to));
        return writes.update(
                versions,
                Sql.of("{} AND {} OR {} <> {})", writes.same(effective), endMoves, managed.stored(from), start),
                values);
    }

    /** A key's latest row, if it makes no version, still brings the current one's untracked columns up to date. */
    private void refresh(Batch batch, String effective, Sql all) {
        Sql latest = Sql.of(
                "SELECT s.* FROM (SELECT s.*, ROW_NUMBER() OVER (PARTITION BY {} ORDER BY {} DESC) AS _lading_place FROM ({}) s) s WHERE s._lading_place = 1",
                Sql.join(", ", target.key(), column -> rows.valueIn(writes.table(), column)),
                rows.value(effective),
                all);
        Sql outdated = Sql.of(
                "{} AND {} <= {} AND {}",
                managed.isLive(),
                writes.stored(effective),
                rows.valueIn(writes.table(), effective),
                writes.differs(untracked));
        batch.add(writes.statement("rejudge")
                        .with("old", Verdict.SAME_VERSION.sql())
                        .with("new", Verdict.REFRESHED_VERSION.sql())
                        .with("pairs", writes.pairs(latest, outdated)))
                .counted(
                        writes.update(
                                rows.judged(Verdict.REFRESHED_VERSION, true),
                                managed.isLive(),
                                writes.incoming(untracked, managed.onUpdate())),
                        writes.count(UPDATED));
    }

    private Sql incomingAsItself(String column) {
        return Sql.of("{} AS {}", rows.valueIn(writes.table(), column), rows.name(column));
    }
}
