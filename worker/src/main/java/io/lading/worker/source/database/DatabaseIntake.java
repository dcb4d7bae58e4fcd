package io.lading.worker.source.database;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.DatabaseException;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Load;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.Extraction;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.PinnedFile;
import io.lading.worker.ledger.Receipts;
import io.lading.worker.ledger.Shard;
import io.lading.worker.source.Intake;
import io.lading.worker.source.SourceRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fixes the bounds of a table or query, and streams its rows. */
public final class DatabaseIntake implements Intake {
    private final LoadJob job;
    private final DatabaseSource source;

    public DatabaseIntake(LoadJob job, DatabaseSource source) {
        this.job = job;
        this.source = source;
    }

    @Override
    public Delivery choose(@Nullable LoadRecord earlier) {
        try (SourceTable table = new SourceTable(job, source)) {
            List<Column> columns = columns(table);
            List<PinnedFile> whole = List.of(PinnedFile.named(source.label()));
            Increment increment = increment(table);
            if (increment == null) {
                return new Delivery(whole, Extraction.of(columns, true, null), "");
            }
            List<String> notes = new ArrayList<>();
            Extraction.Bounds bounds = Optional.ofNullable(earlier)
                    .map(record -> record.extraction().bounds())
                    .filter(kept ->
                            kept.next().kind().equals(source.positionKind().orElse("")))
                    .or(() -> increment.fix(
                            job.startsOver()
                                    ? null
                                    : new Receipts(job.session())
                                            .position(
                                                    job.load(),
                                                    source.positionKind().orElse(""))
                                            .orElse(null),
                            notes))
                    .orElse(null);
            if (bounds == null) {
                notes.add(0, "Nothing has changed in " + source.label() + ".");
            }
            return new Delivery(
                    bounds == null ? List.of() : whole,
                    Extraction.of(columns, source.isChangeFeed() && bounds != null && bounds.from() == null, bounds),
                    String.join(" ", notes));
        }
    }

    /** The load's columns: those declared, or else the source's own. */
    public List<Column> columns(SourceTable table) {
        // It refuses a watermark that cannot be one.
        increment(table);
        if (!job.load().columns().isEmpty()) {
            job.load().columns().forEach(table::column);
            return job.load().columns();
        }
        if (table.columns().size() > Load.MOST_COLUMNS) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    "The source has more than " + Load.MOST_COLUMNS
                            + " columns. Declare those that are wanted in 'columns'.");
        }
        Optional<Table> target = job.target();
        return table.columns().stream()
                .map(column -> Column.plain(
                        Column.checkName(column.name()),
                        job.dialect().types().storable(requireNonNullElse(column.type(), ColumnType.TEXT)),
                        false,
                        target.flatMap(existing -> existing.column(column.name()))
                                .filter(TableColumn::computed)
                                .isEmpty()))
                .toList();
    }

    @Override
    public boolean canKeep(LoadRecord earlier) {
        if (earlier.phase() != LoadRecord.Phase.STAGING) {
            // Its checks have failed, so what the person has fixed may be in the source.
            return earlier.phase() != LoadRecord.Phase.CHECKED;
        }
        return canGoOn(earlier, Shard.whole(earlier, 0));
    }

    @Override
    public List<Shard.Share> split(LoadRecord record, List<PinnedFile> files, int most) {
        List<Shard.Share> shares = new ArrayList<>();
        String after = null;
        if (!files.isEmpty() && !files.get(files.size() - 1).isCarried()) {
            try (SourceTable table = new SourceTable(job, source)) {
                for (String through : extract(table, record).boundaries(most)) {
                    shares.add(new Shard.Share(shares.isEmpty() ? 1 : files.size(), files.size(), after, through));
                    after = through;
                }
            }
        }
        shares.add(new Shard.Share(shares.isEmpty() ? 1 : files.size(), files.size(), after, null));
        return shares;
    }

    @Override
    public boolean canGoOn(LoadRecord record, Shard shard) {
        if (shard.resumeKey() == null) {
            return shard.rows() == 0;
        }
        try (SourceTable table = new SourceTable(job, source)) {
            return extract(table, record).hasUniqueOrder(shard.share());
        }
    }

    @Override
    public SourceRows open(LoadRecord record, PinnedFile file, Shard shard) {
        SourceTable table = new SourceTable(job, source);
        try {
            return extract(table, record).rows(record, shard);
        } catch (RuntimeException e) {
            table.close();
            throw e instanceof DatabaseException error ? error.in("The source " + source.label()) : e;
        }
    }

    private Extract extract(SourceTable table, LoadRecord record) {
        Increment increment = increment(table);
        Extraction.Bounds bounds = record.extraction().bounds();
        return new Extract(
                job.over(record.extraction()),
                source,
                table,
                increment == null || bounds == null ? Increment.Selection.whole(table) : increment.select(bounds));
    }

    @Nullable
    Increment increment(SourceTable table) {
        String kind = source.positionKind().orElse("");
        if (source.increment() instanceof DatabaseSource.Watermark watermark) {
            TableColumn column = table.column(watermark.column());
            boolean isRowVersion = column.type() != null && column.type().kind() == ColumnType.Kind.BINARY;
            return isRowVersion
                    ? new RowVersion(table, column, kind)
                    : new Watermark(
                            table, column, watermark.overlap(), kind, job.zone(), EdgeRows.areListedFor(job.load()));
        }
        if (source.increment() instanceof DatabaseSource.Cdc cdc) {
            return new Cdc(table, job.load(), cdc.instance(), kind);
        }
        return source.isChangeFeed() ? new ChangeTracking(table, job.load(), kind) : null;
    }
}
