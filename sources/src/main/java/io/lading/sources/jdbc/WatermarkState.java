package io.lading.sources.jdbc;

import io.lading.common.text.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a position keeps beside its watermark, as JSON under these names. The first release kept the edge's fingerprint alone.
 *
 * @param edge the fingerprint of the rows that later ones may yet join
 * @param edgeFrom the least watermark of those; empty if there is no limit, and null if only the overlap sets it
 * @param unstamped the fingerprint of the rows whose watermark is NULL
 * @param pending null if nothing up to the position is in doubt
 * @param columns those that the fingerprints are of; null for all the source's
 * @param origin null if the release that stored it kept none
 * @param widenings how often the edge has been doubled, in a source that does not show its transactions
 * @param edgeSum the source's own sum of the edge's rows, which spares fetching them again; null if it is not known
 * @param unstampedSum the same of the rows whose watermark is NULL
 */
record WatermarkState(
        String edge,
        @Nullable String edgeFrom,
        String unstamped,
        @Nullable Pending pending,
        @Nullable List<String> columns,
        @Nullable SourceOrigin origin,
        int widenings,
        @Nullable String edgeSum,
        @Nullable String unstampedSum) {
    /** Stands for a watermark below all others. */
    static final String BEGINNING = "";

    /**
     * Open transactions that may still commit rows between two watermarks.
     *
     * @param settled no row below it can come any more
     * @param upTo is settled once they have all ended
     */
    record Pending(String settled, String upTo, List<OpenTransaction> transactions, long sinceMillis) {}

    /** The fingerprint of some rows, and the source's own sum of those very rows if that is known. */
    record Print(String fingerprint, @Nullable String sum) {}

    static WatermarkState of(String fingerprint) {
        return fingerprint.startsWith("{")
                ? Json.read(fingerprint, WatermarkState.class)
                : new WatermarkState(
                        fingerprint.isEmpty() ? EdgeRows.NONE : fingerprint,
                        null,
                        EdgeRows.NONE,
                        null,
                        null,
                        null,
                        0,
                        null,
                        null);
    }

    /** For when its rows can no longer be known by their hashes. */
    WatermarkState unlisted() {
        return new WatermarkState(
                EdgeRows.total(edge),
                edgeFrom,
                EdgeRows.total(unstamped),
                pending,
                columns,
                origin,
                widenings,
                null,
                null);
    }

    WatermarkState with(SourceOrigin other) {
        return new WatermarkState(edge, edgeFrom, unstamped, pending, columns, other, widenings, edgeSum, unstampedSum);
    }

    Print edgePrint() {
        return new Print(edge, edgeSum);
    }

    Print unstampedPrint() {
        return new Print(unstamped, unstampedSum);
    }
}
