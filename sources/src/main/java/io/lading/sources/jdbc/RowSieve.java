package io.lading.sources.jdbc;

import io.lading.common.database.TableColumn;
import io.lading.common.definition.Load;
import io.lading.common.source.SourceRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Leaves out the rows that a watermark's bounds take in again, and that have been loaded. */
final class RowSieve {
    // Where a row's watermark lies. The source's query gives the sum of those that apply.
    static final int READ_AGAIN = 1;
    static final int IN_NEW_EDGE = 2;
    static final int UNSTAMPED = 4;

    /** In a load without a key, no other row that is read has its watermark. */
    static final int ALONE = 8;

    static final int FIRST_OF_KEY = 16;

    private final List<TableColumn> columns;
    private final int watermark;
    private final boolean hasKey;
    private final boolean defersAtEdge;
    private final EdgeRows oldEdge;
    private final EdgeRows newEdge;

    /** Null if it is not known which have changed, so that all are read. */
    private final @Nullable Map<Long, Long> unstamped;

    private boolean keyHasPassed;

    /** @param columns those that the hashes are of */
    RowSieve(Load load, WatermarkState before, WatermarkState next, List<TableColumn> columns, TableColumn watermark) {
        this.columns = columns;
        this.watermark = columns.indexOf(watermark);
        this.hasKey = !load.target().key().isEmpty();
        this.defersAtEdge = !hasKey && EdgeRows.isListed(next.edge());
        this.oldEdge = EdgeRows.listedIn(before.edge());
        this.newEdge = EdgeRows.listedIn(next.edge());
        // The first of them are all new, however many.
        this.unstamped = before.unstamped().equals(EdgeRows.NONE) && (hasKey || !EdgeRows.isListed(next.unstamped()))
                ? null
                : EdgeRows.changes(before.unstamped(), next.unstamped()).orElse(null);
    }

    List<TableColumn> columns() {
        return columns;
    }

    boolean passes(List<SourceRow.Value> row, int place) {
        keyHasPassed &= (place & FIRST_OF_KEY) == 0;
        if ((place & UNSTAMPED) != 0) {
            return unstamped == null || crossOff(row, 1);
        }
        if (hasKey) {
            // Rows come by key and watermark. After a late row of its key, a loaded one must win again.
            keyHasPassed = keyHasPassed || (place & READ_AGAIN) == 0 || !oldEdge.take(EdgeRows.hash(row));
            return keyHasPassed;
        }
        boolean isAlone = (place & ALONE) != 0;
        // A row that has joined the list since it was made is the next run's, which will not find it listed.
        if (defersAtEdge && (place & IN_NEW_EDGE) != 0 && !isIn(newEdge, row, isAlone)) {
            return false;
        }
        if ((place & READ_AGAIN) != 0 && isIn(oldEdge, row, isAlone)) {
            return false;
        }
        return !crossOff(withoutStamp(row), -1);
    }

    /** The only row at a watermark is the same row as before, whatever has changed in it. */
    private boolean isIn(EdgeRows edge, List<SourceRow.Value> row, boolean isAlone) {
        return edge.take(EdgeRows.hash(row))
                || (isAlone && edge.hasLoneRowAt(row.get(watermark).text()));
    }

    /** Whether such a row has joined those without a watermark (1) or left them (-1). */
    private boolean crossOff(List<SourceRow.Value> row, int direction) {
        if (unstamped == null || unstamped.isEmpty()) {
            return false;
        }
        long hash = RowSketch.shortened(EdgeRows.hash(row));
        long left = unstamped.getOrDefault(hash, 0L);
        if (Long.signum(left) != direction) {
            return false;
        }
        unstamped.put(hash, left - direction);
        return true;
    }

    private List<SourceRow.Value> withoutStamp(List<SourceRow.Value> row) {
        List<SourceRow.Value> values = new ArrayList<>(row);
        values.set(watermark, SourceRow.Value.NULL);
        return values;
    }
}
