package io.lading.engine.write;

import io.lading.common.database.Catalog;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.definition.Load;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.TableName;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.spi.StepContext;
import io.lading.engine.staging.IncomingRows;
import io.lading.engine.staging.Staging;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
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
    private final long staged;

    public Publisher(StepContext step, LoadDialect dialect, IncomingRows rows, ChunkWriter writer) {
        this.step = step;
        this.dialect = dialect;
        this.rows = rows;
        this.load = rows.load();
        this.writer = writer;
        this.staged = writer.record().counts().staged();
    }

    /**
     * Returns the record of the completed load.
     *
     * @param pipeline whose lookups may need a column in a target that this creates
     */
    public LoadRecord publish(Pipeline pipeline) {
        boolean wasOpen = writer.record().phase() == LoadRecord.Phase.OPEN;
        Table table = rows.target().orElseGet(() -> createTarget(pipeline, wasOpen));
        TargetWrites writes = new TargetWrites(rows, writer.record(), table);
        Staging staging = new Staging(step.session(), rows.staging());
        Deletes deletes = Deletes.of(writes, step.session());
        boolean startsEmpty = !step.session().exists(Sql.of("SELECT 1 FROM {}", table.quoted(rows.dialect())));
        if (!wasOpen && !startsEmpty) {
            deletes.requireWithinLimit(staging);
        }
        boolean hasStatuses = staging.hasStatuses();
        // Asked anew for each chunk: the cheapest way into a table changes once it has rows.
        Supplier<WriteContext> look = () -> new WriteContext(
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
        while (!writeNext(mode, context, oneChunk)) {
            step.listener().betweenChunks();
            context = look.get();
        }
        return writer.record();
    }

    /** True after the last. */
    private boolean writeNext(WriteStrategy mode, WriteContext context, boolean whole) {
        long after = writer.record().loadedThrough();
        InsertPath path = context.path();
        long through = endOfChunk(after, path);
        LOG.debug("{}: rows {} to {}, {}", context.writes().table(), after + 1, through, path.describe());
        if (through == staged) {
            context.deletes().unreadableKeyWarning().ifPresent(warning -> step.listener()
                    .unreadableKey(writer.record().key(), warning));
        }
        writer.commitChunk(mode, context, through, whole);
        step.listener().progress(through, staged);
        return writer.record().phase() == LoadRecord.Phase.DONE;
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
        }
    }

    private Table createTarget(Pipeline pipeline, boolean wasOpen) {
        TableName name = load.target().table();
        if (wasOpen) {
            throw new LadingException(
                    ErrorCode.TABLE_MISSING, name + " is gone, with the rows that it had been given.");
        }
        Catalog catalog = new Catalog(step.session());
        NewTarget target = new NewTarget(dialect, rows, pipeline);
        writer.commitAside(List.of(new Change.CreateTarget(
                target.statements(target.planned(catalog.ensureSchema(catalog.schemaOf(name)))))));
        return catalog.find(name).orElseThrow();
    }

    private long endOfChunk(long after, InsertPath path) {
        long end = load.target().isAllOrNothing() ? staged : Math.min(staged, after + load.batchRows());
        return load.batchRows() >= path.smallestBatchRows() && staged - end < path.smallestBatchRows() ? staged : end;
    }
}
