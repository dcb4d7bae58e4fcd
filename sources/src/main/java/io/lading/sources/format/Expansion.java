package io.lading.sources.format;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;

/** How far a packed file may expand on the worker's disk. */
final class Expansion {
    /** Rows with keys pack to no less than a hundredth or so. */
    private static final int MOST_TIMES = 300;

    private static final long ALWAYS_ALLOWED_BYTES = 100_000_000;

    private Expansion() {}

    static long mostBytes(long packedBytes) {
        return Math.max(ALWAYS_ALLOWED_BYTES, MOST_TIMES * packedBytes);
    }

    static LadingException refusal(String file) {
        return new LadingException(
                ErrorCode.SOURCE_MALFORMED,
                file + " would expand to more than " + MOST_TIMES
                        + " times its size, which is the limit above 100 MB. If it is what it should be, unpack it first.");
    }
}
