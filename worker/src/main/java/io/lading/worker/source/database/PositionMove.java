package io.lading.worker.source.database;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Load;
import io.lading.worker.ledger.Extraction.Bounds;
import io.lading.worker.ledger.Extraction.Position;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.Receipts;
import io.lading.worker.source.SourceRow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A person's move of a source's position, and the rows that it affects.
 *
 * @param replayed rows that have been loaded and would be read again
 * @param skipped rows that the next run would have read and would not
 */
public record PositionMove(@Nullable Position from, Position to, Affected replayed, Affected skipped) {
    private static final int SAMPLE_ROWS = 10;

    /** The sample is the first few, by their keys and watermarks alone. */
    public record Affected(long rows, List<String> sample) {}

    public static PositionMove preview(LoadJob job, DatabaseSource source, String written) {
        Position from = new Receipts(job.session())
                .position(job.load(), source.positionKind().orElse(""))
                .orElse(null);
        try (SourceTable table = new SourceTable(job, source)) {
            Increment increment = requireNonNull(new DatabaseIntake(job, source).increment(table));
            Position to = increment.parse(written);
            List<TableColumn> shown = shown(job.load(), source, table);
            return from == null
                    ? new PositionMove(
                            null,
                            to,
                            new Affected(0, List.of()),
                            affected(table, shown, increment.select(new Bounds(null, false, to.reached(), to, ""))))
                    : new PositionMove(
                            from,
                            to,
                            affected(table, shown, increment.between(to, from)),
                            affected(table, shown, increment.between(from, to)));
        }
    }

    private static List<TableColumn> shown(Load load, DatabaseSource source, SourceTable table) {
        Stream<String> watermark =
                source.increment() instanceof DatabaseSource.Watermark mark ? Stream.of(mark.column()) : Stream.empty();
        return Stream.concat(
                        watermark,
                        load.target().key().stream()
                                .filter(name ->
                                        !load.isLookup(name) && !load.derive().containsKey(name)))
                .filter(name -> !load.isMasked(name))
                .map(name -> load.column(name).map(table::column).orElseGet(() -> table.column(name)))
                .distinct()
                .toList();
    }

    private static Affected affected(SourceTable table, List<TableColumn> shown, Increment.Selection selection) {
        long rows = table.session()
                .count(table.select(table.statements().get("count"), selection.relation(), selection.condition()));
        List<String> sample = new ArrayList<>();
        if (rows > 0 && !shown.isEmpty()) {
            Sql first = Sql.of(
                    "{} ORDER BY 1 OFFSET 0 ROWS FETCH NEXT {} ROWS ONLY",
                    table.select(Sql.join(", ", shown, table::exported), selection.relation(), selection.condition()),
                    Sql.number(SAMPLE_ROWS));
            table.session().execute(first, result -> {
                while (result.next()) {
                    List<SourceRow.Value> values = SourceValues.read(result, shown);
                    sample.add(IntStream.range(0, shown.size())
                            .mapToObj(i ->
                                    shown.get(i).name() + " " + values.get(i).text())
                            .collect(joining(", ")));
                }
            });
        }
        return new Affected(rows, sample);
    }
}
