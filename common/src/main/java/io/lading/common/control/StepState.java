package io.lading.common.control;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the coordinator keeps of a step.
 *
 * @param attempt the number of the last attempt released
 * @param failures the retries used
 * @param losses attempts lost in a row with no progress
 * @param notBefore when its backoff ends
 */
public record StepState(
        String name,
        StepStatus status,
        String dependsOn,
        int attempt,
        int failures,
        int losses,
        @Nullable Instant notBefore,
        @Nullable String message) {
    public static StepState pending(String name, String dependsOn) {
        return new StepState(name, StepStatus.PENDING, dependsOn, 0, 0, 0, null, null);
    }

    public StepState dependingOn(String parents) {
        return new StepState(name, status, parents, attempt, failures, losses, notBefore, message);
    }

    public StepState released() {
        return new StepState(name, StepStatus.READY, dependsOn, attempt + 1, failures, losses, null, null);
    }

    public StepState ended(StepStatus end, @Nullable String why) {
        return new StepState(name, end, dependsOn, attempt, failures, losses, null, why);
    }

    public StepState waitingToRetry(int newFailures, int newLosses, Instant until, @Nullable String why) {
        return new StepState(name, StepStatus.PENDING, dependsOn, attempt, newFailures, newLosses, until, why);
    }
}
