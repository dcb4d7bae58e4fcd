package io.lading.common.control;

import io.lading.common.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/** How an attempt ended. */
public enum Outcome {
    COMPLETED,
    /** There was nothing to load. */
    SKIPPED,
    /** The database refused the work. Retried only if the step sets retries. */
    FAILED,
    /** As FAILED, for work that passed its timeout. */
    TIMED_OUT,
    /** Lading refused the input or the definition, so trying again cannot help. */
    REFUSED,
    /** A deadlock or the like. Retried by default. */
    TRANSIENT,
    /** Its connection broke. Counts as lost. */
    DISCONNECTED,
    /** No connection could be had. Uses up no retry. */
    UNAVAILABLE,
    /** Its worker was told to stop. Uses up no retry. */
    INTERRUPTED,
    /** A person cancelled its run. */
    CANCELLED,
    /** Its lease ran out. Uses up no retry. */
    LOST;

    /** The code of an attempt that ended so with no error to name a closer one. */
    @Nullable
    ErrorCode code() {
        return switch (this) {
            case COMPLETED, SKIPPED -> null;
            case FAILED -> ErrorCode.DB_REFUSED;
            case TIMED_OUT -> ErrorCode.TIMED_OUT;
            case REFUSED -> ErrorCode.INVALID_SETUP;
            case TRANSIENT -> ErrorCode.DB_CONFLICT;
            case DISCONNECTED -> ErrorCode.DB_DISCONNECTED;
            case UNAVAILABLE -> ErrorCode.DB_UNAVAILABLE;
            case INTERRUPTED, LOST -> ErrorCode.ATTEMPT_LOST;
            case CANCELLED -> ErrorCode.STOPPED;
        };
    }
}
