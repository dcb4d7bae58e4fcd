package io.lading.engine.write;

import io.lading.common.database.Batch;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.definition.Bundle;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.text.Json;
import io.lading.engine.ledger.Counter;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.Receipts;
import io.lading.engine.ledger.RowNumbers;
import io.lading.engine.ledger.RowStatus;
import io.lading.engine.spi.StepContext;
import io.lading.engine.staging.Dimension;
import io.lading.engine.staging.IncomingRows;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Commits every change that a load makes to a table. A chunk is one transaction: its checkpoint, its changes with their counts, its
 * lineage, the guard that the counts balance, and the fences.
 */
public final class ChunkWriter {
    private static final String BALANCE = "balance";
    private static final String TARGET = "target";

    private final StepContext step;
    private final LoadDialect dialect;
    private final IncomingRows rows;
    private final Bundle definition;
    private final LoadLedger ledger;
    private final RowNumbers numbers;
    private final ChangeSql sql;
    private LoadRecord record;
    private @Nullable BeforeImages images;

    /** @param definition what the load is bound to once it is partly in its target */
    public ChunkWriter(StepContext step, LoadDialect dialect, IncomingRows rows, Bundle definition, LoadRecord record) {
        this.step = step;
        this.dialect = dialect;
        this.rows = rows;
        this.definition = definition;
        this.record = record;
        this.ledger = new LoadLedger(step.session());
        this.numbers = ledger.rowNumbers(record);
        this.sql = new ChangeSql(dialect, rows.load(), record);
    }

    /** For changes that load no staged row, and that do no harm if the load gets no further: a new target, or members of a dimension. */
    public void commitAside(List<Change> changes) {
        if (!changes.isEmpty()) {
            step.fences().commit(sql.add(changes, new Batch()));
        }
    }

    /** For a load without a target, whose valid rows count as inserted once they have been read. */
    public LoadRecord acceptView(long validRows) {
        Batch batch =
                new Batch().entry(LoadLedger.count(record, Counter.INSERTED).with("count", validRows));
        new RowLineage(dialect, rows, record, range(0, record.counts().staged(), true))
                .note(new Chunk.ByStatus())
                .forEach(batch::add);
        keeper().ofView().forEach(batch::add);
        commit(complete(batch));
        return record;
    }

    /** For the members that a lookup would miss. */
    public void commitMembers(Dimension dimension, List<Change> changes) {
        Optional<BeforeImages> ofMembers = changes.isEmpty() ? Optional.empty() : keeper().beginMembers(dimension);
        commitAside(changes.stream()
                .flatMap(change -> ofMembers.isPresent() && change instanceof Change.Insert insert
                        ? ofMembers.get().aroundMembers(insert).stream()
                        : Stream.of(change))
                .toList());
    }

    /** Whether the load is to correct what differs, whatever its mode does on other days. */
    public boolean mends() {
        return definition.mends();
    }

    /** Has each change from now on commit with what an undo needs. */
    void keepImages(TargetWrites writes, Deletes deletes, boolean startsEmpty) {
        images = (record.phase() == LoadRecord.Phase.OPEN
                        ? keeper().goOn(writes.table())
                        : keeper().beginChunks(writes, deletes, startsEmpty))
                .orElse(null);
    }

    void keepBroughtKeys(TargetWrites writes) {
        if (images != null && record.phase() == LoadRecord.Phase.DONE) {
            commitAside(images.afterLoading(writes, record.counts()));
        }
    }

    /** As of the last commit. */
    LoadRecord record() {
        return record;
    }

    /** The numbers in staging of the rows at these places in the load. */
    RowRange range(long after, long through, boolean whole) {
        return new RowRange(numbers.numberAt(after), numbers.numberAt(through), whole);
    }

    /** For deletes that come before the first chunk, and have cleared the way for so many staged rows. */
    void commitClearing(List<Change> deletes, long clearedThrough) {
        Batch batch = begin(true);
        if (images != null
                && record.phase() != LoadRecord.Phase.OPEN
                && deletes.get(0) instanceof Change.Delete first) {
            sql.add(images.beforeClearing(first), batch);
        }
        commit(sql.add(kept(deletes), batch)
                .entry(LoadLedger.set(record, Sql.of("cleared_through = {}", clearedThrough))));
    }

    /**
     * Writes the rows from the checkpoint through this place. The last chunk also completes the load.
     *
     * @param shape the target's, when the rows were held against it
     * @param closing what is left to do once the last rows are in
     * @return false, with nothing written, if the target has been emptied or altered
     */
    boolean commitChunk(
            WriteStrategy mode, WriteContext context, String shape, long through, boolean whole, List<Change> closing) {
        boolean last = through == record.counts().staged();
        RowRange range = range(record.loadedThrough(), through, whole);
        Table table = context.writes().table();
        TargetIdentity target = new TargetIdentity(step.session(), dialect, rows.load());
        Batch batch = begin(!last)
                .guard(
                        "checkpoint",
                        statement("checkpoint")
                                .with("after", record.loadedThrough())
                                .with("through", through));
        if (record.loadedThrough() > 0) {
            batch.require(TARGET, target.stillHasRows(table, record));
        }
        addChunk(dialect, context.writes(), range, mode.chunk(context, range), images, batch);
        batch.guard(TARGET, target.stillHasShape(table, record, shape, last));
        batch.guard(
                BALANCE,
                statement("balance")
                        .with("through", Sql.number(through))
                        .with("last_row", Sql.number(range.through())));
        try {
            if (last) {
                sql.add(kept(mode.after(context)), sql.add(closing, batch));
                complete(sql.add(
                        images == null ? List.of() : images.closing(rows.load().target()), batch));
            }
            commit(batch);
            return true;
        } catch (DatabaseException e) {
            if (e.isGuard(TARGET)) {
                return false;
            }
            throw e;
        }
    }

    /**
     * A load that is one transaction locks its target first, unless its mode has chosen a later moment. So does a chunk that would
     * otherwise ask for the table while it holds rows, which deadlocks with a reader that waits for one of those.
     */
    static void addChunk(
            LoadDialect dialect,
            TargetWrites writes,
            RowRange range,
            Chunk chunk,
            @Nullable BeforeImages images,
            Batch batch) {
        if ((writes.target().isAllOrNothing() || chunk.locksTableAfterRows())
                && chunk.changes().noneMatch(Change.Lock.class::isInstance)) {
            dialect.lock(writes.table()).ifPresent(batch::add);
        }
        dialect.render(chunk, writes, new RowLineage(dialect, writes.rows(), writes.record(), range), images, batch);
    }

    private List<Change> kept(List<Change> changes) {
        return images == null ? changes : images.around(changes);
    }

    private UndoKeeper keeper() {
        return new UndoKeeper(step, dialect, rows, record);
    }

    /** The first change that leaves work undone opens the load, and binds it to its definition. */
    private Batch begin(boolean leavesWork) {
        return leavesWork && record.phase() != LoadRecord.Phase.OPEN
                ? new Batch()
                        .entry(LoadLedger.set(
                                record,
                                Sql.of("phase = {}, definition = {}", LoadRecord.Phase.OPEN, Json.write(definition))))
                : new Batch();
    }

    /** Its receipts, its source's position, and its done mark if every staged row is counted. */
    private Batch complete(Batch batch) {
        sql.add(
                List.of(new Change.Count(
                        Counter.UNCHANGED, statement("with-status").with("status", RowStatus.ALREADY_LOADED.sql()))),
                batch);
        return new Receipts(step.session()).accept(batch, rows.load(), record).guard(BALANCE, statement("done"));
    }

    private void commit(Batch batch) {
        try {
            step.fences().commit(batch.keepingBooksLast());
        } catch (DatabaseException e) {
            if (e.isGuard(BALANCE)) {
                throw new LadingException(
                        ErrorCode.COUNTS_UNBALANCED,
                        "The row counts do not balance after row " + record.loadedThrough()
                                + ", so the chunk was rolled back. Either "
                                + rows.load().target().table()
                                + " has a key more than once, or a trigger or another writer changed it or a lookup's table during the load.",
                        e);
            }
            throw e;
        }
        record = ledger.rereadProgress(record);
        step.listener().counted(record.key(), record.counts());
    }

    private Sql statement(String name) {
        return TargetWrites.SQL
                .get(name)
                .with("load_id", Sql.number(record.id()))
                .with("skip", rows.staging().skipTable());
    }
}
