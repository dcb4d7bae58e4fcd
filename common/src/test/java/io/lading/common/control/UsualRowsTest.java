package io.lading.common.control;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.definition.RowLimit;
import org.junit.jupiter.api.Test;

class UsualRowsTest {
    private static final RowLimit USUAL = RowLimit.parse("40%");

    @Test
    void incrementsOfVaryingSizeAreUsualAndASteadyLoadThatHalvesIsNot() {
        assertThat(new UsualRows(3, 5 + 8 + 12, 5, 12).band(USUAL)).contains(new UsualRows.Band(0, 36));
        assertThat(new UsualRows(4, 3 * 1000 + 1500, 1000, 1500).band(USUAL)).contains(new UsualRows.Band(657, 2260));
        assertThat(new UsualRows(3, 990 + 1000 + 1010, 990, 1010).band(USUAL)).contains(new UsualRows.Band(600, 1400));
    }

    @Test
    void twoRunsAreTooFewToJudgeBy() {
        assertThat(new UsualRows(2, 200, 100, 100).band(USUAL)).isEmpty();
    }
}
