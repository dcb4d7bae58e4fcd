package io.lading.engine.write;

import io.lading.common.database.Catalog;
import io.lading.common.database.Table;
import io.lading.common.definition.Load;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.TableName;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.spi.StepContext;
import io.lading.engine.staging.IncomingRows;
import io.lading.engine.staging.Staging;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves a checked load into its target, chunk by chunk, from its checkpoint. */
public final class Publisher {
    private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

    private final StepContext step;
    private final LoadDialect dialect;
    private final IncomingRows rows;
    private final Load load;
    private final ChunkWriter writer;
    private final TargetIdentity target;
    private final long staged;

    public Publisher(StepContext step, LoadDialect dialect, IncomingRows rows, ChunkWriter writer) {
        this.step = step;
        this.dialect = dialect;
        this.rows = rows;
        this.load = rows.load();
        this.writer = writer;
        this.target = new TargetIdentity(step.session(), dialect, load);
        this.staged = writer.record().counts().staged();
    }

    /**
     * Unless the load is done when this returns, its target has changed under it.
     *
     * @param pipeline whose lookups may need a column in a target that this creates
     * @param checkedShape the target's, when the rows were held against it
     */
    public LoadRecord publish(Pipeline pipeline, String checkedShape) {
        boolean wasOpen = writer.record().phase() == LoadRecord.Phase.OPEN;
        Optional<Table> found = rows.target();
        if (found.isEmpty() != checkedShape.isEmpty()) {
            return writer.record();
        }
        Table table = found.orElseGet(() -> createTarget(pipeline));
        String shape = found.isEmpty() ? target.shape() : checkedShape;
        TargetWrites writes = new TargetWrites(rows, writer.record(), table);
        Staging staging = new Staging(step.session(), rows.staging());
        Deletes deletes = Deletes.of(writes, step.session());
        boolean startsEmpty = target.isEmpty(table);
        if (!wasOpen) {
            writer.commitAside(target.adopt(table, startsEmpty));
        }
        boolean hasStatuses = staging.hasStatuses();
        // Asked anew for each chunk: the cheapest way into a table changes once it has rows.
        Supplier<WriteContext> look = () -> new WriteContext(
                dialect,
                writes,
                deletes,
                startsEmpty,
                hasStatuses,
                dialect.insertPath(table),
                range -> dialect.partitionSwitch(table, range, rows.staging().twinOf(table)));
        WriteContext context = look.get();
        WriteStrategy mode = Modes.of(load.target().mode());
        boolean oneChunk = !wasOpen && endOfChunk(0, context.path()) == staged;
        if (!oneChunk && !startsEmpty && writer.record().loadedThrough() == 0 && !deletes.sparesAll()) {
            clear(mode, context);
        }
        while (writeNext(mode, context, shape, oneChunk)) {
            step.listener().betweenChunks();
            context = look.get();
        }
        return writer.record();
    }

    /** False after the last, or if the target has changed. */
    private boolean writeNext(WriteStrategy mode, WriteContext context, String shape, boolean whole) {
        long after = writer.record().loadedThrough();
        InsertPath path = context.path();
        long through = endOfChunk(after, path);
        LOG.debug("{}: rows {} to {}, {}", context.writes().table(), after + 1, through, path.describe());
        if (through == staged) {
            context.deletes().unreadableKeyWarning().ifPresent(warning -> step.listener()
                    .unreadableKey(writer.record().key(), warning));
        }
        if (!writer.commitChunk(mode, context, shape, through, whole)) {
            return false;
        }
        step.listener().progress(through, staged);
        return writer.record().phase() != LoadRecord.Phase.DONE;
    }

    /** Until the first insert, deleting again is harmless. */
    private void clear(WriteStrategy mode, WriteContext context) {
        WriteStrategy.Clearing clearing = mode.clearing(context).orElse(null);
        if (clearing == null) {
            return;
        }
        long deletedBefore;
        do {
            deletedBefore = writer.record().counts().deleted();
            writer.commitClearing(List.of(clearing.some()), writer.record().clearedThrough());
            step.listener().progress(writer.record().counts().deleted(), null);
            step.listener().betweenChunks();
        } while (writer.record().counts().deleted() - deletedBefore >= load.batchRows());
        Function<RowRange, List<Change>> ofKeys = clearing.ofKeys();
        while (ofKeys != null && writer.record().clearedThrough() < staged) {
            long after = writer.record().clearedThrough();
            long through = endOfChunk(after, context.path());
            writer.commitClearing(ofKeys.apply(writer.range(after, through, false)), through);
            step.listener().betweenChunks();
        }
    }

    private Table createTarget(Pipeline pipeline) {
        TableName name = load.target().table();
        Catalog catalog = new Catalog(step.session());
        NewTarget fresh = new NewTarget(dialect, rows, pipeline);
        Table planned = fresh.planned(catalog.ensureSchema(catalog.schemaOf(name)));
        writer.commitAside(List.of(new Change.Adopt(
                Stream.concat(fresh.statements(planned).stream(), target.statements(planned).stream())
                        .toList(),
                true)));
        return catalog.find(name).orElseThrow();
    }

    private long endOfChunk(long after, InsertPath path) {
        long end = load.target().isAllOrNothing() ? staged : Math.min(staged, after + load.batchRows());
        return load.batchRows() >= path.smallestBatchRows() && staged - end < path.smallestBatchRows() ? staged : end;
    }
}
