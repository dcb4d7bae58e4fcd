package io.lading.worker.load;

import io.lading.common.database.Batch;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.InsertPath;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.text.Json;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadLedger;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.LoadRecord.Phase;
import io.lading.worker.ledger.RowNumbers;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.staging.Staging;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves a checked load into its target. Each chunk is one transaction: its rows, its counts, its checkpoint, and the fences. */
final class Publisher {
    private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

    private final LoadJob job;
    private final Load load;
    private final LoadLedger ledger;
    private final Table table;
    private final TargetWrites writes;
    private final Removals removals;
    private final RowNumbers numbers;
    private LoadRecord record;

    Publisher(LoadJob job, IncomingRows rows, LoadRecord record) {
        this.job = job;
        this.load = job.load();
        this.ledger = job.ledger();
        this.record = record;
        this.numbers = ledger.rowNumbers(record);
        this.table = job.target().orElseGet(() -> {
            if (record.phase() == Phase.OPEN) {
                throw new LadingException(
                        ErrorCode.TABLE_MISSING,
                        load.target().table() + " is gone, with the rows that it had been given.");
            }
            return new NewTarget(job, rows).create();
        });
        this.writes = new TargetWrites(job, rows, record, table);
        this.removals = new Removals(writes);
    }

    LoadRecord publish() {
        long staged = record.account().staged();
        boolean startsEmpty = !job.session().exists(Sql.of("SELECT 1 FROM {}", table.quoted(job.dialect())));
        if (record.phase() != Phase.OPEN && !startsEmpty) {
            removals.limit();
        }
        InsertPath path = job.dialect().insertPath(job.session(), table);
        boolean oneChunk = record.phase() != Phase.OPEN && endOfChunk(0, path) == staged;
        if (load.target().mode() == Target.Mode.WINDOW
                && !oneChunk
                && !startsEmpty
                && record.loadedThrough() == 0
                && !removals.sparesAll()) {
            clearInChunks(path);
        }
        Chunks chunks = new Chunks(
                writes,
                removals,
                startsEmpty,
                load.target().mode() == Target.Mode.HISTORY || new Staging(job.session(), load).hasVerdicts());
        while (record.phase() != Phase.DONE) {
            writeNext(chunks, path, oneChunk);
            job.reporter().progress(record.loadedThrough(), staged);
            if (record.phase() != Phase.DONE) {
                job.reporter().betweenChunks();
                path = job.dialect().insertPath(job.session(), table);
            }
        }
        return record;
    }

    private void writeNext(Chunks chunks, InsertPath path, boolean whole) {
        long after = record.loadedThrough();
        long through = endOfChunk(after, path);
        Batch opening = checkpoint(begin(through < record.account().staged()), after, through);
        commit(close(write(opening, chunks, after, through, path, whole), through));
    }

    private Batch checkpoint(Batch batch, long after, long through) {
        return batch.guard(
                "checkpoint",
                writes.statement("checkpoint").with("after", after).with("through", through));
    }

    private Batch write(Batch batch, Chunks chunks, long after, long through, InsertPath path, boolean whole) {
        LOG.debug(
                "{}: rows {} to {}, {}: {}",
                table,
                after + 1,
                through,
                path.minimallyLogged() ? "minimally logged" : "fully logged",
                path.reason());
        chunks.write(batch, numbers.numberAt(after), numbers.numberAt(through), path, whole);
        return batch;
    }

    private Batch close(Batch batch, long through) {
        batch.guard(
                Completion.BALANCE,
                writes.statement("balance")
                        .with("through", Sql.number(through))
                        .with("last_row", Sql.number(numbers.numberAt(through))));
        if (through == record.account().staged()) {
            removals.afterLastChunk(batch);
            new Completion(job, record).addTo(batch);
        }
        return batch;
    }

    /** Until the first insert, deleting again is harmless. */
    private void clearInChunks(InsertPath path) {
        long deletedBefore;
        do {
            deletedBefore = record.account().deleted();
            commit(removals.deleteWindow(begin(true), true));
            job.reporter().progress(record.account().deleted(), null);
            job.reporter().betweenChunks();
        } while (record.account().deleted() - deletedBefore >= load.batchRows());
        while (!load.target().key().isEmpty()
                && record.clearedThrough() < record.account().staged()) {
            long through = endOfChunk(record.clearedThrough(), path);
            commit(removals.deleteIncomingKeys(
                            begin(true), numbers.numberAt(record.clearedThrough()), numbers.numberAt(through))
                    .add(ledger.set(record, Sql.of("cleared_through = {}", through))));
        }
    }

    /** The first change that leaves work undone opens the load, and binds it to its definition. */
    private Batch begin(boolean leavesWork) {
        Batch batch = new Batch();
        return leavesWork && record.phase() != Phase.OPEN
                ? batch.add(ledger.set(
                        record,
                        Sql.of(
                                "phase = {}, definition = {}",
                                Phase.OPEN,
                                Json.write(job.definition().bundle()))))
                : batch;
    }

    private long endOfChunk(long after, InsertPath path) {
        long staged = record.account().staged();
        long end = load.target().isAllOrNothing() ? staged : Math.min(staged, after + load.batchRows());
        return load.batchRows() >= path.smallestBatchRows() && staged - end < path.smallestBatchRows() ? staged : end;
    }

    private void commit(Batch batch) {
        try {
            job.fences().commit(batch);
        } catch (DatabaseException e) {
            if (e.isGuard(Completion.BALANCE)) {
                throw new LadingException(
                        ErrorCode.COUNTS_UNBALANCED,
                        "The row accounts do not balance after row " + record.loadedThrough()
                                + ", so the chunk was rolled back. Either " + table
                                + " has a key more than once, or a trigger or another writer changed it or a lookup's table during the load.",
                        e);
            }
            throw e;
        }
        noteCommit();
    }

    private void noteCommit() {
        record = ledger.rereadProgress(record);
        job.reporter().account(record);
    }
}
