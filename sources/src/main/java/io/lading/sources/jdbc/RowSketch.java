package io.lading.sources.jdbc;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * Stands for more rows than can be listed, and yet tells which have come and gone, unless more than about one in a
 * hundred have. It is an invertible Bloom table: each row's hash is added to one cell in each of three parts, so that
 * whatever two sketches share cancels out.
 */
final class RowSketch {
    private static final int PARTS = 3;
    private static final int FEWEST_CELLS = 1024;
    private static final int MOST_CELLS = 16_384;
    private static final int ROWS_PER_CELL = 128;

    /** A cell has a count, the sum of its hashes, and the sum of their checks. */
    private static final int WIDTH = 3;

    private final int cells;
    private final long[] sums;

    RowSketch() {
        this(MOST_CELLS);
    }

    private RowSketch(int cells) {
        this.cells = cells;
        this.sums = new long[PARTS * cells * WIDTH];
    }

    static RowSketch parse(String text) {
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(text));
        RowSketch sketch = new RowSketch(bytes.remaining() / (PARTS * WIDTH * Long.BYTES));
        bytes.asLongBuffer().get(sketch.sums);
        return sketch;
    }

    /** The upper bits of a hash, so that the sum for some equal rows can be divided by their count. */
    static long shortened(long hash) {
        return hash >>> 8;
    }

    void add(long shortHash, long times) {
        SplittableRandom mixed = new SplittableRandom(shortHash);
        long check = mixed.nextLong();
        for (int part = 0; part < PARTS; part++) {
            int at = (part * cells + (mixed.nextInt() & (cells - 1))) * WIDTH;
            sums[at] += times;
            sums[at + 1] += times * shortHash;
            sums[at + 2] += times * check;
        }
    }

    /** Its size follows the count of rows. */
    String text(long rows) {
        RowSketch small = new RowSketch(
                (int) Math.min(MOST_CELLS, Math.max(FEWEST_CELLS, Long.highestOneBit(rows / ROWS_PER_CELL))));
        small.fold(this, 1);
        ByteBuffer bytes = ByteBuffer.allocate(small.sums.length * Long.BYTES);
        bytes.asLongBuffer().put(small.sums);
        return Base64.getEncoder().encodeToString(bytes.array());
    }

    /** By short hash, how many more such rows there are now; negative for those that have gone. Empty if too many have changed. */
    Optional<Map<Long, Long>> changesSince(RowSketch before) {
        RowSketch rest = new RowSketch(Math.min(cells, before.cells));
        rest.fold(this, 1);
        rest.fold(before, -1);
        Map<Long, Long> changes = new HashMap<>();
        for (int known = -1; changes.size() > known; ) {
            known = changes.size();
            for (int at = 0; at < rest.sums.length; at += WIDTH) {
                long times = rest.sums[at];
                long hash = times == 0 ? 0 : rest.sums[at + 1] / times;
                if (times != 0 && rest.sums[at + 2] == times * new SplittableRandom(hash).nextLong()) {
                    changes.put(hash, times);
                    rest.add(hash, -times);
                }
            }
        }
        return LongStream.of(rest.sums).allMatch(sum -> sum == 0) ? Optional.of(changes) : Optional.empty();
    }

    private void fold(RowSketch larger, int sign) {
        for (int at = 0; at < larger.sums.length; at++) {
            int cell = at / WIDTH;
            sums[(cell / larger.cells * cells + cell % cells) * WIDTH + at % WIDTH] += sign * larger.sums[at];
        }
    }
}
