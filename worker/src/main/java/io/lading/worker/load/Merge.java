package io.lading.worker.load;

import static io.lading.worker.load.TargetWrites.ALWAYS;
import static io.lading.worker.load.TargetWrites.INSERTED;
import static io.lading.worker.load.TargetWrites.UNCHANGED;
import static io.lading.worker.load.TargetWrites.UPDATED;

import io.lading.common.database.Batch;
import io.lading.common.database.Insertion;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import java.util.Map;
import java.util.Optional;

/** Makes the statements that put a chunk into a target which may have its keys already. */
record Merge(TargetWrites writes, RowLineage lineage) {
    private record Span(long least, long greatest, long rows) {
        private static final int MOST_IDS_PER_ROW = 4;

        boolean isDense() {
            return (double) greatest - least < MOST_IDS_PER_ROW * rows;
        }
    }

    void apply(Batch batch, Sql chunk, String hint) {
        ManagedColumns managed = writes.managed();
        boolean updates = writes.job().load().target().mode() != Target.Mode.APPEND;
        Map<TableColumn, Sql> values = writes.incoming(writes.updatable(), managed.onUpdate());
        if (values.isEmpty()
                || (!updates && writes.table().column(Target.IS_INFERRED).isEmpty())) {
            lineage.noteAgainstTarget(writes.inTarget(ALWAYS), ALWAYS);
            batch.add(writes.tally(UNCHANGED, Sql.of("FROM ({}) s WHERE {}", chunk, writes.inTarget(ALWAYS))));
            insertNew(batch, chunk, hint);
            return;
        }
        // Even an append fills in an inferred member.
        Sql changes = !updates
                ? managed.isInferred()
                : Sql.of(
                        "({} OR NOT ({}) OR {})",
                        writes.differs(writes.updatable()),
                        managed.isLive(),
                        managed.isInferred());
        Optional<Sql> singlePass = writes.optional("single-pass");
        if (singlePass.isPresent()) {
            inOnePass(batch, singlePass.get(), chunk, changes, values);
            return;
        }
        lineage.noteBesideTarget(writes, Sql.of("NOT {}", changes));
        batch.add(writes.tally(UNCHANGED, writes.pairs(chunk, Sql.of("NOT {}", changes))))
                .counted(writes.update(chunk, changes, values), writes.count(UPDATED));
        insertNew(batch, chunk, hint);
    }

    /** Where one statement can write several tables, the chunk is compared with the target once instead of four times. */
    private void inOnePass(Batch batch, Sql template, Sql chunk, Sql changes, Map<TableColumn, Sql> values) {
        boolean keepsLineage = writes.job().load().keepsLineage();
        Sql nearby = keySpan().orElse(ALWAYS);
        Insertion insertion = writes.insertion(writes.table(), writes.managed().onNewRow());
        Sql isNew = Sql.of("{} AND {}", isListed("new"), writes.statement("after-updates"));
        lineage.noteJudgedAfter(template.with(
                        "outcomes",
                        lineage.outcomes(
                                RowLineage.outcome(writes.isKnown(), Sql.of("NOT {}", changes)),
                                writes.besideTarget(chunk, nearby)))
                .with("arrays", keepsLineage ? Sql.of(", {}", lineage.arrays().orElseThrow()) : Sql.EMPTY)
                .with("note", keepsLineage ? writes.statement("note-met") : Sql.text("SELECT 1"))
                .with("update", writes.update(chunk, Sql.of("{} AND {}", isListed("changed"), nearby), values))
                .with("insert", insertion.statement("", writes.inOrder(chunk, isNew))));
        batch.add(insertion.after());
    }

    private Sql isListed(String list) {
        return writes.statement("is-listed").with("list", Sql.text(list));
    }

    /** An extract often comes in the order of its ids. A chunk of it then needs only that part of the target. */
    private Optional<Sql> keySpan() {
        Load load = writes.job().load();
        if (load.target().key().size() > 1
                || load.target().isAllOrNothing()
                || writes.record().account().staged() <= load.batchRows()) {
            return Optional.empty();
        }
        return load.column(load.target().key().get(0))
                .filter(column -> column.type().kind() == ColumnType.Kind.INTEGER)
                .flatMap(column -> writes.job()
                        .session()
                        .first(
                                writes.statement("key-span")
                                        .with("key", writes.rows().value(column.name()))
                                        .with(
                                                "rows",
                                                writes.rows().validWithoutLookups(lineage.after(), lineage.through())),
                                row -> new Span(row.count("least"), row.count("greatest"), row.count("n")))
                        .filter(Span::isDense)
                        .map(span -> writes.statement("in-key-span")
                                .with("key", writes.stored(column.name()))
                                .with("least", Sql.number(span.least()))
                                .with("greatest", Sql.number(span.greatest()))));
    }

    private void insertNew(Batch batch, Sql chunk, String hint) {
        writes.insert(
                batch,
                writes.table(),
                chunk,
                Sql.of("NOT {}", writes.inTarget(ALWAYS)),
                writes.managed().onNewRow(),
                hint,
                INSERTED);
    }
}
