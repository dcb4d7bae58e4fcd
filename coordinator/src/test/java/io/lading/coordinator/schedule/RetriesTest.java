package io.lading.coordinator.schedule;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.Outcome;
import io.lading.common.control.Schedule;
import io.lading.common.control.StepState;
import io.lading.common.control.StepStatus;
import io.lading.common.dag.Node;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.yaml.ProjectReader;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetriesTest {
    private static final int GIVE_UP = 20;

    /** How many attempts a step gets if each ends the same way; 20 stands for no limit. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                                            | FAILED      | false | 1
        retries: 2                          | FAILED      | false | 3
        retries: 2                          | REFUSED     | false | 1
                                            | TRANSIENT   | false | 4
        retries: 0                          | TRANSIENT   | false | 1
        retries: 0                          | UNAVAILABLE | false | 20
        retries: 0                          | INTERRUPTED | false | 20
        retries: 0                          | LOST        | false | 5
        retries: 0                          | DISCONNECTED | false | 5
        transaction: none                   | DISCONNECTED | false | 1
        retries: 0                          | LOST        | true  | 20
        transaction: none                   | LOST        | true  | 1
        transaction: none, on_lost: retry   | LOST        | false | 5
        """)
    void attemptsUntilItFails(String settings, Outcome outcome, boolean progressed, int attempts) {
        String yaml = "pipeline: p\nsteps: {s: {sql: x, " + requireNonNullElse(settings, "") + "}}";
        Node node = ProjectReader.read(Bundle.of("p", Map.of("p", yaml), null))
                .dag()
                .node("s")
                .orElseThrow();
        StepState step = StepState.pending("s", "");
        while (step.status() == StepStatus.PENDING && step.attempt() < GIVE_UP) {
            step = step.released();
            step = Retries.after(
                    step,
                    node,
                    new Schedule.Finished(
                            new AttemptKey(1, "s", step.attempt()),
                            outcome,
                            progressed,
                            Duration.ZERO,
                            Duration.ZERO,
                            "why"),
                    Instant.EPOCH);
        }
        assertThat(step.attempt()).isEqualTo(attempts);
        assertThat(step.status()).isEqualTo(attempts == GIVE_UP ? StepStatus.PENDING : StepStatus.FAILED);
    }

    @Test
    void aDatabaseThatIsDownHoldsBackOnlyItsOwnSteps() {
        Breakers breakers = new Breakers();
        IntStream.range(0, 3).forEach(attempt -> breakers.record("erp", Outcome.UNAVAILABLE));
        assertThat(breakers.allows("erp")).isFalse();
        assertThat(breakers.allows("warehouse")).isTrue();
    }
}
