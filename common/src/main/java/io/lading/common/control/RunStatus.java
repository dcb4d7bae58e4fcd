package io.lading.common.control;

/** Where a run stands. */
public enum RunStatus {
    QUEUED,
    RUNNING,
    COMPLETED,
    FAILED;

    public boolean isEnded() {
        return this == COMPLETED || this == FAILED;
    }
}
