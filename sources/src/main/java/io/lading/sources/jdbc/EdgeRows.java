package io.lading.sources.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.Load;
import io.lading.common.source.SourceRow;
import io.lading.common.text.Json;
import io.lading.common.text.Sha256;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Some rows, by their hashes: their count and their sum and, unless they are too many, each of them. */
final class EdgeRows {
    static final String NONE = "0:0";

    private final Map<String, Integer> counts = new TreeMap<>();
    private final int mostListed;
    private long rows;
    private long sum;

    EdgeRows(int mostListed) {
        this.mostListed = mostListed;
    }

    /** Without a key, only the list tells which rows have been loaded. With one, it just spares staging them again. */
    static int mostListedFor(Load load) {
        return load.target().key().isEmpty() ? 100_000 : 1_000;
    }

    static EdgeRows listedIn(String fingerprint) {
        EdgeRows edge = new EdgeRows(0);
        Stream.of(fingerprint.split(" ", -1)).skip(1).forEach(hash -> edge.counts.merge(hash, 1, Integer::sum));
        return edge;
    }

    static long countIn(String fingerprint) {
        return Long.parseLong(StringUtils.substringBefore(fingerprint, ':'));
    }

    static boolean isListed(String fingerprint) {
        return fingerprint.equals(NONE) || fingerprint.contains(" ");
    }

    static boolean areSame(String fingerprint, String other) {
        return StringUtils.substringBefore(fingerprint, ' ').equals(StringUtils.substringBefore(other, ' '));
    }

    void add(List<SourceRow.Value> row) {
        long hash = hash(row);
        sum += hash;
        if (++rows <= mostListed) {
            counts.merge(Long.toHexString(hash), 1, Integer::sum);
        }
    }

    /** Crosses one such row off the list. False if none is left. */
    boolean take(List<SourceRow.Value> row) {
        return !counts.isEmpty()
                && requireNonNullElse(
                                counts.computeIfPresent(Long.toHexString(hash(row)), (hash, left) -> left - 1), -1)
                        >= 0;
    }

    /** Crosses off all that the other lists. */
    EdgeRows without(EdgeRows other) {
        other.counts.forEach(
                (hash, count) -> counts.computeIfPresent(hash, (same, left) -> left > count ? left - count : null));
        return this;
    }

    /** No order of the rows changes it. */
    String fingerprint() {
        StringBuilder text = new StringBuilder(rows + ":" + Long.toHexString(sum));
        if (rows <= mostListed) {
            counts.forEach((hash, count) -> text.append((" " + hash).repeat(count)));
        }
        return text.toString();
    }

    private static long hash(List<SourceRow.Value> row) {
        return ByteBuffer.wrap(Sha256.digest().digest(Json.write(row).getBytes(StandardCharsets.UTF_8)))
                .getLong();
    }
}
