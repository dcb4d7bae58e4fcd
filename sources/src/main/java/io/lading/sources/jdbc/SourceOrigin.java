package io.lading.sources.jdbc;

import org.jspecify.annotations.Nullable;

/**
 * What a position says nothing without: which rows its source selects, and where that source's numbers begin.
 *
 * @param selection a hash of the query; empty for a table
 * @param lowest the lowest watermark if it is an integer, and otherwise null
 * @param lowestRows the count and sum of the rows that have it
 */
record SourceOrigin(String selection, @Nullable String lowest, String lowestRows) {

    /** Deleting rows never lowers the lowest number, or gives it to another row. */
    boolean hasRestartedSince(SourceOrigin before) {
        return lowest != null
                && before.lowest != null
                && (Long.parseLong(lowest) < Long.parseLong(before.lowest)
                        || (lowest.equals(before.lowest) && !lowestRows.equals(before.lowestRows)));
    }

    /** An empty source may yet restart, so it keeps the last numbers that it had. */
    SourceOrigin orElse(@Nullable SourceOrigin before) {
        return lowest == null && before != null ? new SourceOrigin(selection, before.lowest, before.lowestRows) : this;
    }
}
