package io.lading.common.control;

/** Where a run stands. */
public enum RunStatus {
    QUEUED,
    RUNNING,
    REPROCESSING,
    /** Cancelled, with steps that may still be at work. */
    STOPPING,
    COMPLETED,
    FAILED,
    CANCELLED;

    public boolean isActive() {
        return this == RUNNING || this == REPROCESSING || this == STOPPING;
    }

    public boolean isEnded() {
        return this != QUEUED && !isActive();
    }
}
