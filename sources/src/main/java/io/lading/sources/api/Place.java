package io.lading.sources.api;

import org.jspecify.annotations.Nullable;

/**
 * How far a reading has come: what a chunk commits. The ledger keeps it as JSON, under these names.
 *
 * @param token that of the page which the last row is in; null for a first page that has none
 * @param fingerprint of that page's rows, by which a resume knows that they are the same
 * @param taken of that page's rows
 * @param total what the first page gave, if it gave one
 *
 * @param startedMillis the server's time at the first page
 */
record Place(
        @Nullable String token,
        String fingerprint,
        int taken,
        long rows,
        @Nullable Long total,
        boolean hasTotalMoved,
        Reached reached,
        long startedMillis) {}
