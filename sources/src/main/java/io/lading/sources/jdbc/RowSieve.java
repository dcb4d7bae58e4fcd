package io.lading.sources.jdbc;

import io.lading.common.definition.Load;
import io.lading.common.source.SourceRow;
import java.util.ArrayList;
import java.util.List;

/** Leaves out the rows that a watermark's bounds take in again, and that have been loaded. */
final class RowSieve {
    // Where a row's watermark lies. The source's query gives the sum of those that apply.
    static final int READ_AGAIN = 1;
    static final int IN_NEW_EDGE = 2;
    static final int UNSTAMPED = 4;

    private final int watermark;
    private final boolean hasKey;
    private final boolean defersAtEdge;
    private final boolean defersUnstamped;
    private final EdgeRows oldEdge;
    private final EdgeRows newEdge;
    private final EdgeRows oldUnstamped;
    private final EdgeRows newUnstamped;
    private final EdgeRows stampedSince;

    /** @param watermark its place among the source's columns */
    RowSieve(Load load, WatermarkState before, WatermarkState next, int watermark) {
        this.watermark = watermark;
        this.hasKey = !load.target().key().isEmpty();
        this.defersAtEdge = !hasKey && EdgeRows.isListed(next.edge());
        this.defersUnstamped = !hasKey && EdgeRows.isListed(next.unstamped());
        this.oldEdge = EdgeRows.listedIn(before.edge());
        this.newEdge = EdgeRows.listedIn(next.edge());
        this.oldUnstamped = EdgeRows.listedIn(before.unstamped());
        this.newUnstamped = EdgeRows.listedIn(next.unstamped());
        this.stampedSince = EdgeRows.listedIn(before.unstamped()).without(newUnstamped);
    }

    /** Without a key, a row that has joined a list since it was made is the next run's, which will not find it listed. */
    boolean passes(List<SourceRow.Value> row, int place) {
        if (place == UNSTAMPED) {
            return (!defersUnstamped || newUnstamped.take(row)) && !oldUnstamped.take(row);
        }
        if (defersAtEdge && (place & IN_NEW_EDGE) != 0 && !newEdge.take(row)) {
            return false;
        }
        if ((place & READ_AGAIN) != 0 && oldEdge.take(row)) {
            return false;
        }
        return hasKey || !stampedSince.take(withoutStamp(row));
    }

    private List<SourceRow.Value> withoutStamp(List<SourceRow.Value> row) {
        List<SourceRow.Value> values = new ArrayList<>(row);
        values.set(watermark, SourceRow.Value.NULL);
        return values;
    }
}
