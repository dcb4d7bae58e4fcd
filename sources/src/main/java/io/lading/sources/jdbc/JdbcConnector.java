package io.lading.sources.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.convert.Capacity;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Dialect;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Load;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.Bounds;
import io.lading.common.source.Checkpoint;
import io.lading.common.source.Extract;
import io.lading.common.source.ExtractRequest;
import io.lading.common.source.Offer;
import io.lading.common.source.Position;
import io.lading.common.source.PositionMove;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourceConnector;
import io.lading.common.source.SourceContext;
import io.lading.common.source.SourcePart;
import io.lading.common.source.SourceRow;
import io.lading.common.source.Split;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fixes the bounds of a table or query, and streams its rows. They are one part, whose offsets are their keys. Its lost keys are a part before that. */
public final class JdbcConnector implements SourceConnector {
    private final SourceContext context;
    private final DatabaseSource source;
    private final Function<Dialect, SourceDialect> dialects;
    private final LostKeys lostKeys;

    public JdbcConnector(SourceContext context, DatabaseSource source, Function<Dialect, SourceDialect> dialects) {
        this.context = context;
        this.source = source;
        this.dialects = dialects;
        this.lostKeys = new LostKeys(context);
    }

    @Override
    public List<Column> describe() {
        try (SourceTable table = table()) {
            return columns(table);
        }
    }

    @Override
    public Offer offer(ExtractRequest request) {
        try (SourceTable table = new SourceTable(context, source, dialects, request.patience())) {
            try {
                return offer(table, request);
            } catch (DatabaseException e) {
                throw table.explained(e);
            }
        }
    }

    private Offer offer(SourceTable table, ExtractRequest request) {
        List<Column> columns = columns(table);
        Increment increment = increment(table);
        List<String> notes = new ArrayList<>();
        Bounds bounds = increment == null
                ? null
                : Optional.ofNullable(request.keptBounds())
                        .or(() -> increment.fix(request.position(), notes))
                        .orElse(null);
        // Even an empty table of a set gets its target.
        boolean unchanged = increment != null && bounds == null && !(request.lacksTarget() && source.member() != null);
        List<SourcePart> parts = new ArrayList<>();
        if (context.load().looksForLostKeys() && lostKeys.find(table, resolved(columns), notes) > 0) {
            parts.add(SourcePart.named(source.lostKeysLabel()));
            if (increment instanceof Watermark watermark && table.isEmpty()) {
                // It may be filled again with the stamps that it had.
                bounds = watermark.backToTheBeginning();
            }
        }
        if (!unchanged) {
            parts.add(SourcePart.named(source.label()));
        } else if (parts.isEmpty()) {
            notes.add(0, "Nothing has changed in " + source.label() + ".");
        }
        boolean complete = increment == null || (source.isChangeFeed() && bounds != null && bounds.from() == null);
        if (increment == null && context.load().takesCompleteExtract()) {
            new WholeReading(table, resolved(columns)).doubt().ifPresent(notes::add);
        }
        String note = String.join(" ", notes);
        return new Offer(
                new Extract(parts, columns, complete, bounds),
                note,
                note,
                List.of(),
                null,
                increment == null
                        ? null
                        : Optional.ofNullable(bounds == null ? request.position() : bounds.next())
                                .flatMap(increment::blocked)
                                .orElse(null));
    }

    @Override
    public List<Split> split(Extract extract, int most) {
        int last = extract.parts().size();
        List<Split> splits = new ArrayList<>();
        String after = null;
        if (last > 0
                && !extract.parts().get(last - 1).isCarried()
                && !isLostKeys(extract.parts().get(last - 1))) {
            try (SourceTable table = table()) {
                for (String through : reader(table, extract).boundaries(most)) {
                    splits.add(new Split(splits.isEmpty() ? 1 : last, last, after, through));
                    after = through;
                }
            }
        }
        splits.add(new Split(splits.isEmpty() ? 1 : last, last, after, null));
        return splits;
    }

    @Override
    public RowReader open(Extract extract, SourcePart part, Split split, @Nullable Checkpoint after) {
        if (isLostKeys(part)) {
            if (!lostKeys.haveBeenLookedFor()) {
                try (SourceTable table = table()) {
                    lostKeys.find(table, resolved(extract), new ArrayList<>());
                }
            }
            return lostKeys.events(resolved(extract));
        }
        SourceTable table = table();
        try {
            return reader(table, extract).rows(split, after);
        } catch (RuntimeException e) {
            table.close();
            throw e instanceof DatabaseException error ? error.in("The source " + source.label()) : e;
        }
    }

    /** A change feed tells of each later change itself. */
    @Override
    public RowReader reread(Extract extract, RowReader rejected) {
        if (!(source.increment() instanceof DatabaseSource.Watermark watermark)) {
            return rejected;
        }
        try {
            return new RereadRejects(resolved(extract), table(), watermark.column(), extract.bounds(), rejected);
        } catch (RuntimeException e) {
            rejected.close();
            throw e;
        }
    }

    /** A baseline of Change Tracking is read in a snapshot. */
    @Override
    public boolean mayMissRows(Extract extract) {
        try (SourceTable table = table()) {
            return !(source.increment() instanceof DatabaseSource.ChangeTracking)
                    && new WholeReading(table, resolved(extract)).needsSecondLook();
        }
    }

    @Override
    public void lookAgain(
            Extract extract,
            ResultSet keys,
            List<TableColumn> columns,
            Capacity capacity,
            Consumer<List<SourceRow.Value>> found)
            throws SQLException {
        try (SourceTable table = table()) {
            Load load = resolved(extract);
            Sql within = new JdbcReader(load, context.parameters(), table, Increment.Selection.whole(table), false)
                    .condition();
            new SecondLook(
                            table,
                            within,
                            new KeySpellings(load, columns, context.parameters().zone(), capacity),
                            load.columns().stream().map(table::column).toList())
                    .find(keys, found);
        }
    }

    @Override
    public boolean canResume(Extract extract, Split split, Checkpoint after) {
        try (SourceTable table = table()) {
            return reader(table, extract).hasUniqueOrder(split);
        }
    }

    @Override
    public PositionMove previewMove(@Nullable Position from, String written) {
        try (SourceTable table = table()) {
            return PositionPreview.of(context.load(), table, requireNonNull(increment(table)), from, written);
        }
    }

    @Override
    public String probe() {
        try (SourceTable table = table()) {
            int columns = columns(table).size();
            return source.label() + " can be read; columns to load: " + columns
                    + Optional.ofNullable(increment(table))
                            .flatMap(Increment::probe)
                            .map(more -> "; " + more)
                            .orElse("");
        }
    }

    @Override
    public void close() {
        lostKeys.close();
    }

    private boolean isLostKeys(SourcePart part) {
        return part.name().equals(source.lostKeysLabel());
    }

    private SourceTable table() {
        return new SourceTable(context, source, dialects, null);
    }

    private List<Column> columns(SourceTable table) {
        // It refuses a watermark that cannot be one.
        increment(table);
        List<Column> declared = context.load().columns();
        table.requireUnmasked(
                declared.isEmpty()
                        ? table.columns()
                        : Stream.concat(
                                        declared.stream().map(table::column),
                                        source.positionColumn().map(table::column).stream())
                                .toList());
        if (!declared.isEmpty()) {
            return declared;
        }
        if (table.columns().size() > Load.MOST_COLUMNS) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    "The source has more than " + Load.MOST_COLUMNS
                            + " columns. Declare those that are wanted in 'columns'.");
        }
        return table.columns().stream()
                .map(column -> Column.plain(
                        Column.checkName(column.name()),
                        requireNonNullElse(column.type(), ColumnType.TEXT),
                        false,
                        true))
                .toList();
    }

    private JdbcReader reader(SourceTable table, Extract extract) {
        Increment increment = increment(table, resolved(extract));
        Bounds bounds = extract.bounds();
        WholeReading whole = new WholeReading(table, resolved(extract));
        return increment == null || bounds == null
                ? new JdbcReader(resolved(extract), context.parameters(), table, whole.begin(), whole.repeatsRows())
                : new JdbcReader(resolved(extract), context.parameters(), table, increment.select(bounds), false);
    }

    private Load resolved(Extract extract) {
        return resolved(extract.columns());
    }

    private Load resolved(List<Column> columns) {
        return context.load().columns().isEmpty() ? context.load().withColumns(columns) : context.load();
    }

    private @Nullable Increment increment(SourceTable table) {
        return increment(table, context.load());
    }

    private @Nullable Increment increment(SourceTable table, Load load) {
        String kind = source.positionKind().orElse("");
        if (source.increment() instanceof DatabaseSource.Watermark watermark) {
            TableColumn column = table.column(watermark.column());
            return table.isRowVersion(column)
                    ? new RowVersion(table, column, kind)
                    : new Watermark(
                            new Stamps(
                                    table,
                                    column,
                                    watermark.overlap(),
                                    context.parameters().zone()),
                            load,
                            kind,
                            context.forced());
        }
        if (source.increment() instanceof DatabaseSource.Cdc cdc) {
            return new Cdc(table, load, cdc.instance(), kind);
        }
        return source.isChangeFeed() ? new ChangeTracking(table, context.load(), kind) : null;
    }
}
