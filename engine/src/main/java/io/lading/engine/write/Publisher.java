package io.lading.engine.write;

import io.lading.common.database.Catalog;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.definition.Load;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.TableName;
import io.lading.common.error.ErrorCode;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.spi.StepContext;
import io.lading.engine.staging.IncomingRows;
import io.lading.engine.staging.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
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
    private boolean maySwitch = true;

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
        List<Change> indexes = missingIndexes(pipeline, table);
        if (!startsEmpty) {
            // The rows that are there have to be looked for by their keys.
            writer.commitAside(indexes);
        }
        writer.keepImages(writes, deletes, startsEmpty);
        List<Change> lastIndexes = startsEmpty ? indexes : List.of();
        boolean hasStatuses = staging.hasStatuses();
        // Asked anew for each chunk: the cheapest way into a table changes once it has rows.
        Supplier<WriteContext> look = () -> new WriteContext(
                dialect,
                writes,
                deletes,
                startsEmpty,
                hasStatuses,
                dialect.insertPath(table, load.target().isAllOrNothing() ? staged : Math.min(staged, load.batchRows())),
                range -> maySwitch
                        ? dialect.partitionSwitch(table, range, rows.staging().twinOf(table))
                        : Optional.empty());
        WriteContext context = look.get();
        WriteStrategy mode = writer.mends()
                ? Modes.mending(load.target().mode())
                : Modes.of(load.target().mode());
        boolean oneChunk = !wasOpen && endOfChunk(0, context.path()) == staged;
        if (!oneChunk && !startsEmpty && writer.record().loadedThrough() == 0 && !deletes.sparesAll()) {
            clear(mode, context);
        }
        while (writeNext(mode, context, shape, oneChunk, lastIndexes)) {
            step.listener().betweenChunks();
            context = look.get();
        }
        writer.keepBroughtKeys(writes);
        return writer.record();
    }

    /** False after the last, or if the target has changed. */
    private boolean writeNext(
            WriteStrategy mode, WriteContext context, String shape, boolean whole, List<Change> closing) {
        long after = writer.record().loadedThrough();
        InsertPath path = context.path();
        long through = endOfChunk(after, path);
        LOG.debug("{}: rows {} to {}, {}", context.writes().table(), after + 1, through, path.describe());
        if (through == staged) {
            context.deletes().unreadableKeyWarning().ifPresent(warning -> step.listener()
                    .unreadableKey(writer.record().key(), warning));
        }
        try {
            if (!writer.commitChunk(mode, context, shape, through, whole, closing)) {
                return false;
            }
        } catch (DatabaseException e) {
            // The catalog hides the foreign keys and views that the login has no right on, so only trying tells.
            if (e.code() != ErrorCode.DB_REFUSED
                    || !mode.chunk(context, writer.range(after, through, whole)).switchesPartitions()) {
                throw e;
            }
            maySwitch = false;
            Change note = new Change.Note("The partition switch was refused, so the rows were deleted and inserted: "
                    + e.withoutValues().orElse(e.getMessage()));
            return writeNext(
                    mode,
                    context,
                    shape,
                    whole,
                    Stream.concat(closing.stream(), Stream.of(note)).toList());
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
        List<Sql> statements = new ArrayList<>(List.of(fresh.create(planned)));
        statements.addAll(target.statements(planned));
        statements.add(target.markOwn());
        statements.add(target.setUnindexed(!fresh.indexes(planned).isEmpty()));
        writer.commitAside(List.of(new Change.Adopt(statements, true)));
        return catalog.find(name).orElseThrow();
    }

    /** A new target fills faster without them. */
    private List<Change> missingIndexes(Pipeline pipeline, Table table) {
        List<Sql> statements = new ArrayList<>(new NewTarget(dialect, rows, pipeline).indexes(table));
        if (statements.isEmpty() || !target.isUnindexed()) {
            return List.of();
        }
        statements.add(target.setUnindexed(false));
        return List.of(new Change.Alter(statements));
    }

    private long endOfChunk(long after, InsertPath path) {
        LongBinaryOperator leftOut = (from, through) -> {
            RowRange range = writer.range(from, through, false);
            return new Staging(step.session(), rows.staging()).countWithStatus(range.after(), range.through());
        };
        return load.target().isAllOrNothing()
                ? staged
                : new ChunkEnds(staged, load.batchRows(), leftOut).after(after, path.rowgroups());
    }
}
