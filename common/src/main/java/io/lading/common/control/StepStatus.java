package io.lading.common.control;

/** Where a step stands. */
public enum StepStatus {
    PENDING,
    READY,
    RUNNING,
    COMPLETED,
    SKIPPED,
    FAILED,
    BLOCKED,
    CANCELLED;

    public boolean isInFlight() {
        return this == READY || this == RUNNING;
    }

    public boolean isFailure() {
        return this == FAILED || this == BLOCKED;
    }

    public boolean isEnded() {
        return this != PENDING && !isInFlight();
    }
}
