package io.lading.sources.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.Load;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourceRow;
import io.lading.common.text.Json;
import io.lading.common.text.Sha256;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The rows at a watermark, by their hashes. A load with a target needs only their sum, since the target tells which of them
 * it has. One without has to keep them all.
 */
final class EdgeRows {
    private static final int MOST_LISTED = 100_000;

    private final Map<String, Integer> counts = new TreeMap<>();
    private final boolean listed;
    private long rows;
    private long sum;

    EdgeRows(boolean listed) {
        this.listed = listed;
    }

    static boolean areListedFor(Load load) {
        return !load.hasTarget() && load.target().key().isEmpty();
    }

    static EdgeRows listedIn(String fingerprint) {
        EdgeRows edge = new EdgeRows(true);
        Stream.of(fingerprint.split(" ", -1)).skip(1).forEach(hash -> edge.counts.merge(hash, 1, Integer::sum));
        return edge;
    }

    void add(List<SourceRow.Value> row) {
        long hash = hash(row);
        rows++;
        sum += hash;
        if (listed) {
            if (rows > MOST_LISTED) {
                throw new LadingException(
                        ErrorCode.SOURCE_MISMATCH,
                        "More than 100,000 rows share the last watermark. Give the load a 'key', and let its readers expect rows that they have had.");
            }
            counts.merge(Long.toHexString(hash), 1, Integer::sum);
        }
    }

    /** Crosses one such row off the list. False if none is left. */
    boolean take(List<SourceRow.Value> row) {
        return requireNonNullElse(counts.computeIfPresent(Long.toHexString(hash(row)), (hash, left) -> left - 1), -1)
                >= 0;
    }

    /** No order of the rows changes it. */
    String fingerprint() {
        StringBuilder text = new StringBuilder(rows + ":" + Long.toHexString(sum));
        counts.forEach((hash, count) -> text.append((" " + hash).repeat(count)));
        return text.toString();
    }

    private static long hash(List<SourceRow.Value> row) {
        return ByteBuffer.wrap(Sha256.digest().digest(Json.write(row).getBytes(StandardCharsets.UTF_8)))
                .getLong();
    }
}
