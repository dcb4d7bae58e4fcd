package io.lading.common.control;

/** Where a run stands. */
public enum RunStatus {
    QUEUED,
    RUNNING,
    REPROCESSING,
    COMPLETED,
    FAILED,
    CANCELLED;

    public boolean isActive() {
        return this == RUNNING || this == REPROCESSING;
    }

    public boolean isEnded() {
        return this != QUEUED && !isActive();
    }
}
