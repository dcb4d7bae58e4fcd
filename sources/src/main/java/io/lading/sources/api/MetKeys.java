package io.lading.sources.api;

import static java.util.stream.Collectors.joining;

import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.source.SourceRow;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.codec.digest.MurmurHash3;

/** Tells from a reading's keys that its pages have shifted, or go round in a circle. */
final class MetKeys {
    /** Past 16 MB of them, it cannot tell. */
    private static final int MOST_KEPT = 2_000_000;

    private static final int MOST_EQUAL_PAGES = 3;

    private final int[] places;
    private final LongStream.Builder hashes = LongStream.builder();
    private final boolean keeps;
    private long count;
    private long sum;
    private long ofPage;
    private long ofPageBefore;
    private int equalPages;

    /** @param keeps whether it will be asked if all differ */
    MetKeys(Load load, boolean keeps) {
        List<String> key = load.hasTarget() ? load.target().key() : List.of();
        int[] found = key.stream()
                .mapToInt(load.columns().stream().map(Column::name).toList()::indexOf)
                .toArray();
        // A key that is derived or looked up is known only in the database, so the whole row stands for it.
        this.places = IntStream.of(found).anyMatch(place -> place < 0)
                ? IntStream.range(0, load.columns().size()).toArray()
                : found;
        this.keeps = keeps;
    }

    void add(SourceRow row) {
        if (places.length == 0 || row.malformed() != null) {
            return;
        }
        String key = IntStream.of(places)
                .mapToObj(place -> row.values().get(place).text())
                .collect(joining("\0"));
        long hash = MurmurHash3.hash128x64(key.getBytes(StandardCharsets.UTF_8))[0];
        ofPage = ofPage * 31 + hash;
        sum += hash;
        if (keeps && ++count <= MOST_KEPT) {
            hashes.add(hash);
        }
    }

    /** Whether the last few pages have had the same keys. */
    boolean endPageInCircle() {
        equalPages = ofPage != 0 && ofPage == ofPageBefore ? equalPages + 1 : 1;
        ofPageBefore = ofPage;
        ofPage = 0;
        return equalPages >= MOST_EQUAL_PAGES;
    }

    boolean areThoseOf(MetKeys other) {
        return sum == other.sum;
    }

    /** It can be asked once. */
    boolean allDiffer() {
        long[] sorted = hashes.build().sorted().toArray();
        return count <= MOST_KEPT && IntStream.range(1, sorted.length).noneMatch(i -> sorted[i] == sorted[i - 1]);
    }
}
