package io.lading.worker.ledger;

import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a load set out to stage. The ledger keeps it as JSON, so that later steps and retries need not ask the source.
 *
 * @param complete whether it is the whole truth, so that a key which it lacks is gone
 */
public record Extraction(
        List<StagedColumn> columns,
        boolean complete,
        @Nullable Bounds bounds) {

    public record StagedColumn(String name, ColumnType.Kind kind, int size, int scale, boolean store) {
        public ColumnType type() {
            return new ColumnType(kind, size, scale);
        }
    }

    /**
     * The part of an incremental source that one run reads.
     *
     * @param from null to read from the beginning
     * @param next the source's position once it is loaded
     * @param edgeBefore the fingerprint of the position that it starts from
     */
    public record Bounds(@Nullable String from, boolean includesFrom, String to, Position next, String edgeBefore) {
        /** Whether it takes in rows at a watermark that the last run may have loaded. */
        public boolean rereadsEdge() {
            return includesFrom && !edgeBefore.isEmpty();
        }
    }

    /** How far a source has been loaded. The fingerprint is of the rows at a watermark's edge, and tells whether any have joined them. */
    public record Position(String kind, String reached, String fingerprint) {}

    public static Extraction of(List<Column> columns, boolean complete, @Nullable Bounds bounds) {
        return new Extraction(
                columns.stream()
                        .map(column -> new StagedColumn(
                                column.name(),
                                column.type().kind(),
                                column.type().size(),
                                column.type().scale(),
                                column.store()))
                        .toList(),
                complete,
                bounds);
    }

    /** The load with these columns, unless it declares its own. */
    public Load resolve(Load load) {
        return !load.columns().isEmpty()
                ? load
                : load.withColumns(columns.stream()
                        .map(column -> Column.plain(column.name(), column.type(), false, column.store()))
                        .toList());
    }

    /** The place of the column of this name; -1 if there is none. */
    public int placeOf(String name) {
        return IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(-1);
    }
}
