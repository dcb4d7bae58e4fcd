package io.lading.common.control;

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
    LOST
}
