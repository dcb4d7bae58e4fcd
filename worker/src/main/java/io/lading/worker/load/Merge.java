package io.lading.worker.load;

import static io.lading.worker.load.TargetWrites.ALWAYS;
import static io.lading.worker.load.TargetWrites.INSERTED;
import static io.lading.worker.load.TargetWrites.UNCHANGED;
import static io.lading.worker.load.TargetWrites.UPDATED;

import io.lading.common.database.Batch;
import io.lading.common.database.Insertion;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import java.util.Map;
import java.util.Optional;

/** Makes the statements that put a chunk into a target which may have its keys already. */
record Merge(TargetWrites writes, RowLineage lineage) {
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
            inOnePass(batch, singlePass.get().with("rows", chunk), changes, values);
            return;
        }
        lineage.noteBesideTarget(writes, Sql.of("NOT {}", changes));
        batch.add(writes.tally(UNCHANGED, writes.pairs(chunk, Sql.of("NOT {}", changes))))
                .counted(writes.update(chunk, changes, values), writes.count(UPDATED));
        insertNew(batch, chunk, hint);
    }

    /** Where one statement can write several tables, the chunk is compared with the target once instead of four times. */
    private void inOnePass(Batch batch, Sql template, Sql changes, Map<TableColumn, Sql> values) {
        Load load = writes.job().load();
        Insertion insertion = writes.insertion(writes.table(), writes.managed().onNewRow());
        Sql columns = Sql.of("s._row, {}", Sql.join(", ", load.storedColumns(), writes.rows()::value));
        Sql statement = template.with("known", writes.isKnown())
                .with("changes", Sql.of("({} AND {})", writes.isKnown(), changes))
                .with("update", writes.update(writes.statement("met-and-changed"), ALWAYS, values))
                .with("insert", insertion.statement("", writes.inOrder(writes.statement("met-and-new"), ALWAYS)));
        if (load.keepsLineage()) {
            lineage.noteJudgedAfter(() -> batch.add(statement
                    .with("columns", Sql.of("{}, {}", columns, lineage.traced()))
                    .with("note", lineage.noting(writes.statement("met-outcomes")))));
        } else {
            batch.add(statement.with("columns", columns).with("note", Sql.text("SELECT 1")));
        }
        batch.add(insertion.after());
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
