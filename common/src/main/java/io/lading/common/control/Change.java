package io.lading.common.control;

import org.jspecify.annotations.Nullable;

/** One transition that a coordinator has decided on. */
public sealed interface Change {
    /** False if it changes a run. */
    default boolean isOfStep() {
        return this instanceof SetStep || this instanceof AddStep;
    }

    /** A queued run starts. */
    record StartRun(long batchId) implements Change {}

    /** A run whose process died passes to the cluster. */
    record AdoptRun(long batchId) implements Change {}

    /** A run ends. Any attempt that it still has is given up on. */
    record EndRun(long batchId, RunStatus status, @Nullable String error) implements Change {}

    /** A step of the DAG gets its row. */
    record AddStep(long batchId, StepState step, @Nullable String load, int priority, long remainingMillis)
            implements Change {}

    /** A step moves on. */
    record SetStep(long batchId, StepState before, StepState after) implements Change {}
}
