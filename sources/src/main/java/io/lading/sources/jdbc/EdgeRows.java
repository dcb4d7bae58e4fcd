package io.lading.sources.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.Load;
import io.lading.common.source.SourceRow;
import io.lading.common.text.Json;
import io.lading.common.text.Sha256;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, by their hashes. Their fingerprint has their count and their sum, and then each row unless they are too many.
 * A row that is alone at its watermark is listed with that too, as HASH@STAMP.
 */
final class EdgeRows {
    static final String NONE = "0:0";

    private static final String SKETCH = "~";

    private final Map<String, Integer> counts = new HashMap<>();
    private final Set<String> loneStamps = new HashSet<>();

    /** Makes a fingerprint. No order of the rows changes it. */
    static final class Builder {
        private final int mostListed;
        private final @Nullable RowSketch sketch;
        private final List<String> entries = new ArrayList<>();
        private long rows;
        private long sum;

        /** @param sketches whether rows that are too many to list get a sketch */
        Builder(int mostListed, boolean sketches) {
            this.mostListed = mostListed;
            this.sketch = sketches ? new RowSketch() : null;
        }

        /** @param loneStamp its watermark, if that stands for the row */
        void add(long hash, @Nullable String loneStamp) {
            sum += hash;
            if (++rows <= mostListed) {
                entries.add(" " + Long.toHexString(hash) + (loneStamp == null ? "" : "@" + word(loneStamp)));
            }
            if (sketch != null) {
                sketch.add(RowSketch.shortened(hash), 1);
            }
        }

        String fingerprint() {
            String rest = rows <= mostListed
                    ? entries.stream().sorted().collect(Collectors.joining())
                    : sketch == null ? "" : SKETCH + sketch.text(rows);
            return rows + ":" + Long.toHexString(sum) + rest;
        }
    }

    private EdgeRows() {}

    /** Without a key, only the list tells which rows have been loaded. With one, it just spares staging them again. */
    static int mostListedFor(Load load) {
        return load.target().key().isEmpty() ? 100_000 : 1_000;
    }

    static EdgeRows listedIn(String fingerprint) {
        EdgeRows edge = new EdgeRows();
        Stream.of(fingerprint.split(" ", -1)).skip(1).forEach(entry -> {
            edge.counts.merge(StringUtils.substringBefore(entry, '@'), 1, Integer::sum);
            if (entry.contains("@")) {
                edge.loneStamps.add(StringUtils.substringAfter(entry, '@'));
            }
        });
        return edge;
    }

    static long countIn(String fingerprint) {
        return Long.parseLong(StringUtils.substringBefore(fingerprint, ':'));
    }

    static boolean isListed(String fingerprint) {
        return fingerprint.equals(NONE) || fingerprint.contains(" ");
    }

    static boolean areSame(String fingerprint, String other) {
        return total(fingerprint).equals(total(other));
    }

    /** Only the count and the sum. */
    static String total(String fingerprint) {
        return StringUtils.substringBefore(StringUtils.substringBefore(fingerprint, ' '), SKETCH);
    }

    /** By short hash, how many more such rows the later has than the earlier. Empty if they cannot tell. */
    static Optional<Map<Long, Long>> changes(String earlier, String later) {
        if (isListed(earlier) && isListed(later)) {
            Map<Long, Long> changes = new HashMap<>();
            listedIn(later).forEach((hash, count) -> changes.merge(hash, count, Long::sum));
            listedIn(earlier).forEach((hash, count) -> changes.merge(hash, -count, Long::sum));
            return Optional.of(changes);
        }
        return areSame(earlier, later)
                ? Optional.of(new HashMap<>())
                : sketchOf(earlier).flatMap(before -> sketchOf(later).flatMap(now -> now.changesSince(before)));
    }

    static long hash(List<SourceRow.Value> row) {
        return ByteBuffer.wrap(Sha256.digest().digest(Json.write(row).getBytes(StandardCharsets.UTF_8)))
                .getLong();
    }

    /** Crosses one such row off the list. False if none is left. */
    boolean take(long hash) {
        return requireNonNullElse(counts.computeIfPresent(Long.toHexString(hash), (same, left) -> left - 1), -1) >= 0;
    }

    boolean hasLoneRowAt(String stamp) {
        return loneStamps.contains(word(stamp));
    }

    private static Optional<RowSketch> sketchOf(String fingerprint) {
        if (!isListed(fingerprint)) {
            return Optional.of(StringUtils.substringAfter(fingerprint, SKETCH))
                    .filter(text -> !text.isEmpty())
                    .map(RowSketch::parse);
        }
        RowSketch sketch = new RowSketch();
        listedIn(fingerprint).forEach(sketch::add);
        return Optional.of(sketch);
    }

    private void forEach(BiConsumer<Long, Long> shortHashAndCount) {
        counts.forEach((hash, count) ->
                shortHashAndCount.accept(RowSketch.shortened(Long.parseUnsignedLong(hash, 16)), count.longValue()));
    }

    private static String word(String stamp) {
        return stamp.replace(' ', '_');
    }
}
