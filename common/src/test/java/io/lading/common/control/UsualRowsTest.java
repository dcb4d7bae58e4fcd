package io.lading.common.control;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.definition.RowLimit;
import org.junit.jupiter.api.Test;

class UsualRowsTest {
    private static final RowLimit USUAL = RowLimit.parse("40%");

    @Test
    void incrementsOfVaryingSizeAreUsualAndASteadyLoadThatHalvesIsNot() {
        assertThat(new UsualRows(3, 5 + 8 + 12, 5, 12).band(USUAL)).contains(new UsualRows.Band(0, 22));
        assertThat(new UsualRows(3, 990 + 1000 + 1010, 990, 1010).band(USUAL)).contains(new UsualRows.Band(600, 1400));
    }
}
