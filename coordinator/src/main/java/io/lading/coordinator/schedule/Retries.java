package io.lading.coordinator.schedule;

import static java.util.Objects.requireNonNullElse;

import io.github.resilience4j.core.IntervalFunction;
import io.lading.common.control.Outcome;
import io.lading.common.control.Schedule;
import io.lading.common.control.StepState;
import io.lading.common.control.StepStatus;
import io.lading.common.dag.Node;
import io.lading.common.definition.SqlStep;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What an attempt's outcome means for its step. */
final class Retries {
    private static final int DEFAULT_RETRIES = 3;
    private static final int MOST_LOSSES = 5;
    private static final IntervalFunction BACKOFF =
            IntervalFunction.ofExponentialRandomBackoff(Duration.ofSeconds(1), 2, 0.5, Duration.ofMinutes(1));

    private Retries() {}

    static StepState after(StepState step, Node node, Schedule.Finished finished, Instant now) {
        String message = finished.message();
        Integer retries = node.options().retries();
        return switch (finished.outcome()) {
            case COMPLETED -> step.ended(StepStatus.COMPLETED, message);
            case SKIPPED -> step.ended(StepStatus.SKIPPED, message);

            case REFUSED -> step.ended(StepStatus.FAILED, message);
            case TRANSIENT -> retry(step, requireNonNullElse(retries, DEFAULT_RETRIES), message, now);
            case FAILED, TIMED_OUT -> retry(step, requireNonNullElse(retries, 0), message, now);
            case UNAVAILABLE ->
                step.waitingToRetry(step.failures(), step.losses(), now.plusMillis(BACKOFF.apply(1)), message);
            // A stopping run is not planned, so a cancel is heard of here only if a restore of the store has taken it
            // back.
            case CANCELLED, INTERRUPTED, LOST, DISCONNECTED -> afterLoss(step, node, finished, now);
        };
    }

    private static StepState retry(StepState step, int retries, @Nullable String message, Instant now) {
        int failures = step.failures() + 1;
        return failures > retries
                ? step.ended(StepStatus.FAILED, message)
                : step.waitingToRetry(failures, step.losses(), now.plusMillis(BACKOFF.apply(failures)), message);
    }

    private static StepState afterLoss(StepState step, Node node, Schedule.Finished finished, Instant now) {
        if (node.work() instanceof Node.UserSql sql
                && !sql.step().transactional()
                && !sql.step().retryWhenLost()) {
            return step.ended(
                    StepStatus.FAILED,
                    finished.message() + " The step "
                            + (sql.step().action() instanceof SqlStep.Command ? "is a command" : "commits by itself")
                            + ", so it may have done part of its work. Check, then resume; or set on_lost: retry.");
        }
        int losses = finished.progressed() ? 0 : step.losses() + (finished.outcome() == Outcome.INTERRUPTED ? 0 : 1);
        return losses >= MOST_LOSSES
                ? step.ended(
                        StepStatus.FAILED,
                        "It was lost " + MOST_LOSSES + " times with no progress. " + finished.message())
                : step.waitingToRetry(
                        step.failures(),
                        losses,
                        finished.outcome() == Outcome.DISCONNECTED
                                ? now.plusMillis(BACKOFF.apply(Math.max(1, losses)))
                                : now,
                        finished.message());
    }
}
