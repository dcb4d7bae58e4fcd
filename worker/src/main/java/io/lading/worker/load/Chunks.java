package io.lading.worker.load;

import static io.lading.worker.load.TargetWrites.ALWAYS;
import static io.lading.worker.load.TargetWrites.DELETED;
import static io.lading.worker.load.TargetWrites.INSERTED;

import io.lading.common.database.Batch;
import io.lading.common.database.InsertPath;
import io.lading.common.database.PartitionSwitch;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.definition.Target;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.staging.Staging;
import java.util.Optional;

/**
 * Makes the statements that put one chunk into the target, by the load's mode.
 *
 * @param startsEmpty keys are unique within a load, so in a target that it found empty it meets none
 * @param mayLeaveOutRows false if no row has a verdict, or will get one
 */
record Chunks(TargetWrites writes, Removals removals, boolean startsEmpty, boolean mayLeaveOutRows) {

    /** @param whole true if this chunk is all of the load, and so has to clear the way too */
    void write(Batch batch, long after, long through, InsertPath path, boolean whole) {
        Target target = writes.job().load().target();
        Sql chunk = mayLeaveOutRows
                ? writes.rows().valid(after, through)
                : writes.rows().between(after, through);
        RowLineage lineage = new RowLineage(writes.job(), writes.rows(), writes.record(), batch, after, through);
        boolean clears = whole && !startsEmpty && !removals.sparesAll();
        Optional<PartitionSwitch> partitions = clears ? partitionSwitch() : Optional.empty();
        if (partitions.isPresent()) {
            lineage.noteByVerdict();
            switchIn(batch, chunk, through, partitions.get());
            return;
        }
        if (target.isAllOrNothing()) {
            batch.add(writes.optional("lock-target"));
        }
        if (target.mode() == Target.Mode.HISTORY) {
            new History(writes).apply(batch, chunk, path.hint(), lineage);
            return;
        }
        if (clears && target.mode() == Target.Mode.WINDOW) {
            removals.deleteIncomingKeys(removals.deleteWindow(batch, false), after, through);
        } else if (clears
                && target.mode() == Target.Mode.REPLACE
                && target.key().isEmpty()) {
            removals.deleteAll(batch);
        }
        if (startsEmpty || target.mode() == Target.Mode.WINDOW || target.key().isEmpty()) {
            lineage.noteByVerdict();
            insert(batch, writes.table(), chunk, path.hint());
        } else {
            new Merge(writes, lineage).apply(batch, chunk, path.hint());
        }
    }

    Optional<PartitionSwitch> partitionSwitch() {
        LoadJob job = writes.job();
        Target target = job.load().target();
        if (target.mode() != Target.Mode.WINDOW || !target.atomic() || removals.sparesRejectedKeys()) {
            return Optional.empty();
        }
        return job.dialect()
                .partitionSwitch(
                        job.session(), writes.table(), removals.window().of(removals.windowColumn()), twin());
    }

    /** Readers wait only for the last steps, which move no rows. */
    private void switchIn(Batch batch, Sql chunk, long through, PartitionSwitch partitions) {
        partitions.prepare().forEach(batch::add);
        insert(batch, twin(), chunk, writes.statement("bulk-hint").render());
        batch.add(writes.optional("lock-target"))
                .add(writes.tally(
                        DELETED,
                        Sql.of(
                                "FROM {} t WHERE {}",
                                writes.table().quoted(writes.job().dialect()),
                                removals.inWindow())))
                .add(partitions.empty());
        removals.deleteIncomingKeys(batch, 0, through);
        partitions.swap().forEach(batch::add);
    }

    private void insert(Batch batch, Table into, Sql chunk, String hint) {
        writes.insert(batch, into, chunk, ALWAYS, writes.managed().onNewRow(), hint, INSERTED);
    }

    private Table twin() {
        return new Staging(writes.job().session(), writes.job().load()).twinOf(writes.table());
    }
}
