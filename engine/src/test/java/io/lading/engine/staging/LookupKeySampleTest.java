package io.lading.engine.staging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LookupKeySampleTest {
    @Test
    void aRowIsAFirstIfAnyLookupHasNotSeenItsValues() {
        LookupKeySample sightings = new LookupKeySample(new int[][] {{0}, {1}}, 0);
        assertThat(Stream.of(row("a", "b"), row("a", "b"), row("b", "b"), row("a", "a"), row("b", "a"), row("A", "a"))
                        .map(sightings::isFirst))
                .containsExactly(true, false, true, true, false, true);
    }

    @Test
    void valuesAreNotRunTogether() {
        LookupKeySample sightings = new LookupKeySample(new int[][] {{0, 1}}, 0);
        assertThat(Stream.of(row("ab", "c"), row("a", "bc"), row("", "abc"), row(null, "abc"), row("null", "abc")))
                .allMatch(sightings::isFirst);
    }

    @Test
    void bytesAreComparedByTheirContent() {
        LookupKeySample sightings = new LookupKeySample(new int[][] {{0}}, 0);
        assertThat(Stream.of(1, 1, 2).map(value -> sightings.isFirst(new Object[] {new byte[] {value.byteValue()}})))
                .containsExactly(true, false, true);
    }

    @Test
    void whatItHasNoRoomForIsAlwaysAFirst() {
        LookupKeySample sightings = new LookupKeySample(new int[][] {{0}}, 0);
        assertThat(IntStream.range(0, 1_000_000).filter(id -> !sightings.isFirst(row("C" + id))))
                .isEmpty();
        assertThat(sightings.isFirst(row("C0"))).isFalse();
        assertThat(sightings.isFirst(row("C999999"))).isTrue();
    }

    private static Object[] row(Object... values) {
        return values;
    }
}
