package io.lading.engine.staging;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.ledger.StagingProfile.Range;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class KeyRangesTest {
    private final KeyRanges ranges = new KeyRanges();

    @Test
    void aJumpOfTheRowTheFileTheLineOrTheKeyBeginsARange() {
        List<Range> expected = List.of(
                new Range(1, 1, 2, -50, 100),
                new Range(102, 1, 102, 50, 100),
                new Range(202, 2, 202, 150, 100),
                new Range(302, 2, 303, 250, 100),
                new Range(402, 2, 403, Long.MAX_VALUE - 99, 100),
                new Range(502, 2, 503, Long.MIN_VALUE, 1));
        expected.forEach(range -> LongStream.range(0, range.length())
                .forEach(i -> ranges.add(range.row() + i, range.file(), range.line() + i, range.key() + i)));

        assertThat(ranges.finish()).contains(expected);
    }

    @Test
    void shortRangesAreNotWorthKeeping() {
        LongStream.rangeClosed(1, 100).forEach(row -> ranges.add(row, 1, row, 2 * row));

        assertThat(ranges.finish()).isEmpty();
    }

    @Test
    void norAreTooMany() {
        LongStream.range(0, 100L * (KeyRanges.MOST_RANGES + 1))
                .forEach(row -> ranges.add(row, 1, row, row + row / 100));

        assertThat(ranges.finish()).isEmpty();
    }
}
