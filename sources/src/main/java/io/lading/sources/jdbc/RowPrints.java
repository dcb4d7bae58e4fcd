package io.lading.sources.jdbc;

import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.sources.jdbc.WatermarkState.Print;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Takes the fingerprints of a watermark's rows, from some of their columns. The watermark is one of those. */
record RowPrints(Stamps stamps, Load load, List<TableColumn> columns) {

    /** From the columns that a state was made with, as far as the source still has them. */
    static RowPrints asIn(WatermarkState state, Stamps stamps, Load load) {
        List<TableColumn> all = stamps.table().columns();
        List<String> names = state.columns();
        return new RowPrints(
                stamps,
                load,
                names == null
                        ? all
                        : names.stream()
                                .flatMap(name -> all.stream()
                                        .filter(column -> column.name().equals(name)))
                                .toList());
    }

    /** From the load's columns. Without a key, the earlier ones serve as long as they can, since nothing else tells a row. */
    static RowPrints after(WatermarkState state, Stamps stamps, Load load) {
        RowPrints earlier = asIn(state, stamps, load);
        boolean listsRows = EdgeRows.isListed(state.edge()) && !state.edge().equals(EdgeRows.NONE);
        if (load.target().key().isEmpty() && earlier.areThoseOf(state) && (state.columns() != null || listsRows)) {
            return earlier;
        }
        SourceTable table = stamps.table();
        Set<TableColumn> loaded = load.columns().stream().map(table::column).collect(Collectors.toSet());
        return new RowPrints(
                stamps,
                load,
                table.columns().stream()
                        .filter(column -> loaded.isEmpty() || loaded.contains(column) || column.equals(stamps.column()))
                        .toList());
    }

    /** Whether the state's hashes were made from just these columns. */
    boolean areThoseOf(WatermarkState state) {
        return state.columns() == null ? columns.equals(stamps.table().columns()) : names().equals(state.columns());
    }

    List<String> names() {
        return columns.stream().map(TableColumn::name).toList();
    }

    Print ofEdge(String from, String to, Print known) {
        return unlessKnown(stamps.between(from, true, to), known, () -> ofEdge(from, to));
    }

    private String ofEdge(String from, String to) {
        return stamps.fingerprint(
                stamps.between(from, true, to),
                columns,
                load.target().key().isEmpty() && Stamps.canStandForRows(stamps.column()),
                new EdgeRows.Builder(EdgeRows.mostListedFor(load), false));
    }

    Print ofUnstamped(Print known) {
        return unlessKnown(
                stamps.isMissing(),
                known,
                () -> stamps.fingerprint(
                        stamps.isMissing(), columns, false, new EdgeRows.Builder(EdgeRows.mostListedFor(load), true)));
    }

    /** Rows are fetched only if their sum has changed. One that changes while they are fetched is of no use later. */
    private Print unlessKnown(Sql rows, Print known, Supplier<String> fingerprint) {
        String sum = stamps.sum(rows, columns).orElse(null);
        if (sum != null && sum.equals(known.sum())) {
            return known;
        }
        if (EdgeRows.NONE.equals(sum)) {
            return new Print(EdgeRows.NONE, sum);
        }
        String fetched = fingerprint.get();
        return new Print(fetched, sum != null && stamps.sum(rows, columns).equals(Optional.of(sum)) ? sum : null);
    }

    SourceOrigin origin() {
        String lowest = stamps.type().kind() == ColumnType.Kind.INTEGER ? stamps.lowest() : null;
        return new SourceOrigin(
                stamps.table().selection(), lowest, lowest == null ? "" : EdgeRows.total(ofEdge(lowest, lowest)));
    }
}
