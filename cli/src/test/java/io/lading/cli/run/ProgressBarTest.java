package io.lading.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.control.Reports;
import io.lading.common.control.StepStatus;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    private final StringWriter terminal = new StringWriter();
    private final ProgressBar bar = new ProgressBar(new PrintWriter(terminal));

    @Test
    void aLoadShowsItsShareItsRateAndTheTimeLeft() {
        assertThat(draw(500_000, 4_000_000, 0)).isEqualTo("  load_orders [##------------------] 12%");
        assertThat(draw(1_000_000, 4_000_000, 5))
                .isEqualTo("  load_orders [#####---------------] 25%, 100,000 rows/s, 30 s left");
        assertThat(draw(1_000_000, 4_000_000, 9)).endsWith("100,000 rows/s, 26 s left");
        bar.erase();
        assertThat(terminal.toString()).endsWith("\r" + " ".repeat(67) + "\r");
    }

    @Test
    void withoutATotalItShowsTheRows() {
        draw(500_000, 0, 0);
        assertThat(draw(1_000_000, 0, 2)).isEqualTo("  load_orders 1,000,000 rows, 250,000 rows/s");
    }

    private String draw(long done, long total, int second) {
        bar.draw(
                List.of(new Reports.Step(
                        "load_orders", StepStatus.RUNNING, 1, null, null, null, null, done, total, null, null, null)),
                Instant.ofEpochSecond(second));
        return StringUtils.substringAfterLast(terminal.toString(), '\r').stripTrailing();
    }
}
