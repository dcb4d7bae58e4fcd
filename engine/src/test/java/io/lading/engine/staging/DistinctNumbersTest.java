package io.lading.engine.staging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class DistinctNumbersTest {
    @Property(seed = "1")
    void itKnowsWhetherAFewNumbersRepeat(@ForAll List<@LongRange(min = -5000, max = 5000) Long> numbers) {
        assertThat(areSurelyDistinct(numbers.stream().mapToLong(Long::longValue)))
                .isEqualTo(Set.copyOf(numbers).size() == numbers.size());
    }

    @Test
    void ofManyThatLieFarApartItIsSureOnlyIfTheyAscend() {
        assertThat(areSurelyDistinct(LongStream.range(0, 50_000).map(n -> n << 20)))
                .isTrue();
        assertThat(areSurelyDistinct(LongStream.rangeClosed(0, 50_000).map(n -> n % 50_000 << 20)))
                .isFalse();
    }

    private static boolean areSurelyDistinct(LongStream numbers) {
        DistinctNumbers distinct = new DistinctNumbers();
        numbers.forEach(distinct::add);
        return distinct.areSurelyDistinct();
    }
}
