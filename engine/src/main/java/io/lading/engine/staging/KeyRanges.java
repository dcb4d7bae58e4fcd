package io.lading.engine.staging;

import io.lading.engine.ledger.StagingProfile.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gathers rows whose keys follow one another, as an extract's ids often do. It gives up if they make too many ranges. */
final class KeyRanges {
    static final int MOST_RANGES = 10_000;

    /** Shorter ones take more room in the ledger than their keys would. */
    private static final int LEAST_MEAN_LENGTH = 32;

    private final List<Range> closed = new ArrayList<>();
    private Range first = new Range(0, 0, 0, 0, 0);
    private long length;
    private long rows;
    private boolean givenUp;

    void add(long row, long file, long line, long key) {
        if (givenUp) {
            return;
        }
        rows++;
        boolean follows = length > 0
                && file == first.file()
                && row == first.row() + length
                && line == first.line() + length
                && key == first.key() + length
                // Not by overflowing.
                && key > first.key();
        if (follows) {
            length++;
        } else {
            close();
            first = new Range(row, file, line, key, 0);
            length = 1;
            givenUp = closed.size() >= MOST_RANGES;
        }
    }

    /** For a row that no range can describe. */
    void giveUp() {
        givenUp = true;
    }

    Optional<List<Range>> finish() {
        close();
        return givenUp || closed.size() > 1 + rows / LEAST_MEAN_LENGTH
                ? Optional.empty()
                : Optional.of(List.copyOf(closed));
    }

    private void close() {
        if (length > 0) {
            closed.add(new Range(first.row(), first.file(), first.line(), first.key(), length));
            length = 0;
        }
    }
}
