package io.lading.engine.staging;

import io.lading.common.definition.Load;
import io.lading.common.definition.Lookup;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks out the rows that are the first to ask a lookup for some member: if none of them misses, no row does. A member that it
 * has no room for is a first each time.
 *
 * <p>It keeps 64-bit fingerprints, which stay in the processor's cache where a set of the values would not. The odds that a
 * missing member shares one with a known member are about one in 10^14.
 */
public final class LookupKeySample {
    private static final int MOST_MEMBERS = 200_000;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** For each lookup, the places of its inputs among the columns. */
    private final int[][] inputs;

    private final Fingerprints[] seen;
    private final int firstValue;
    private final long mark;
    private int members;
    private boolean hasBegun;

    LookupKeySample(int[][] inputs, int firstValue) {
        this.firstValue = firstValue;
        this.inputs = inputs;
        this.seen = Stream.generate(Fingerprints::new).limit(inputs.length).toArray(Fingerprints[]::new);
        this.mark = markOf(inputs);
    }

    /** @param firstValue the place of the load's first column in a row */
    static LookupKeySample of(Load load, int firstValue) {
        return new LookupKeySample(inputsOf(load), firstValue);
    }

    /** What marks a sampled row in staging. Rows that were staged for other lookups have another, on their first row at least. */
    public static long markOf(Load load) {
        return markOf(inputsOf(load));
    }

    private static long markOf(int[][] inputs) {
        return (mixIn(GOLDEN_RATIO, Arrays.deepToString(inputs)) >>> 1) | 1;
    }

    private static int[][] inputsOf(Load load) {
        return load.lookups().stream()
                .filter(lookup -> covers(load, lookup))
                .map(lookup -> lookup.inputs().stream()
                        .mapToInt(
                                name -> load.columns().indexOf(load.column(name).orElseThrow()))
                        .toArray())
                .toArray(int[][]::new);
    }

    /** The worker does not know derived values. */
    public static boolean covers(Load load, Lookup lookup) {
        return lookup.missing() != Lookup.Missing.UNKNOWN
                && lookup.inputs().stream().allMatch(name -> load.column(name).isPresent());
    }

    long mark() {
        return mark;
    }

    boolean isFirst(@Nullable Object[] row) {
        boolean first = !hasBegun;
        hasBegun = true;
        for (int lookup = 0; lookup < inputs.length; lookup++) {
            long fingerprint = GOLDEN_RATIO;
            for (int place : inputs[lookup]) {
                fingerprint = mixIn(fingerprint, row[firstValue + place]);
            }
            if (!seen[lookup].contains(fingerprint)) {
                first = true;
                if (members < MOST_MEMBERS) {
                    seen[lookup].add(fingerprint);
                    members++;
                }
            }
        }
        return first;
    }

    private static long mixIn(long fingerprint, @Nullable Object value) {
        if (value == null) {
            return mix(fingerprint, -1);
        }
        String text = value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
        long mixed = mix(fingerprint, text.length());
        for (int i = 0; i < text.length(); i++) {
            mixed = mix(mixed, text.charAt(i));
        }
        return mixed;
    }

    private static long mix(long fingerprint, int part) {
        long product = (fingerprint ^ part) * GOLDEN_RATIO;
        return product ^ (product >>> Integer.SIZE);
    }
}
