package io.lading.common.error;

/** What went wrong, and whether trying again can help. A name is stored and shown, so it never changes. */
public enum ErrorCode {
    /** A wrong call, setting or definition. */
    INVALID_SETUP(Retry.NEVER),
    NEWER_STORE(Retry.NEVER),
    PERMISSION_MISSING(Retry.NEVER),
    /** Lading would have to change an object that it did not create. */
    NAME_TAKEN(Retry.NEVER),

    SOURCE_MISSING(Retry.NEVER),
    SOURCE_LATE(Retry.NEVER),
    /** No failure: the step has ended well, and its run's window is still missing. */
    NO_DELIVERY(Retry.NEVER),
    SOURCE_UNREADABLE(Retry.NEVER),
    /** An API, or a server that holds files, has timed out, broken off, or is overloaded. */
    SOURCE_INTERRUPTED(Retry.BY_DEFAULT),
    /** The deliveries allow two readings, and a setting or a person has to choose. */
    CHOICE_NEEDED(Retry.NEVER),
    SOURCE_MALFORMED(Retry.NEVER),
    /** It is no longer what the load chose. */
    SOURCE_CHANGED(Retry.NEVER),
    /** It lacks a column or a feature that the definition names. */
    SOURCE_MISMATCH(Retry.NEVER),
    /** The source can no longer tell what has changed since the position. */
    POSITION_EXPIRED(Retry.NEVER),

    /** A target or a dimension cannot take what the definition gives it. */
    TABLE_MISMATCH(Retry.NEVER),
    TABLE_MISSING(Retry.NEVER),
    /** The target no longer has the rows that an unfinished load gave it. */
    TABLE_CHANGED(Retry.NEVER),
    AMBIGUOUS_LOOKUP(Retry.NEVER),
    TOO_MANY_REJECTS(Retry.NEVER),
    TOO_MANY_DELETES(Retry.NEVER),
    CHECK_FAILED(Retry.NEVER),
    CONTROL_TOTAL_MISMATCH(Retry.NEVER),
    COUNTS_UNBALANCED(Retry.NEVER),
    STAGING_LOST(Retry.NEVER),
    LOAD_ABANDONED(Retry.NEVER),
    CANNOT_REPROCESS(Retry.NEVER),
    CANNOT_UNDO(Retry.NEVER),
    /** An export's format cannot hold a value, or its store refuses the file. */
    EXPORT_FAILED(Retry.NEVER),

    /** The user's code ended its transaction, or left one open. */
    TRANSACTION_MISUSED(Retry.NEVER),
    /** Other work is in the way. */
    ALREADY_RUNNING(Retry.NEVER),
    /** The work was cancelled, or handed to another worker. */
    STOPPED(Retry.NEVER),
    TIMED_OUT(Retry.IF_ASKED),
    /** Its worker died, froze or was told to stop. */
    ATTEMPT_LOST(Retry.AS_LOST),
    /** An SSIS package, an Agent job or a command. */
    REMOTE_FAILED(Retry.IF_ASKED),
    REMOTE_OUTCOME_UNKNOWN(Retry.NEVER),

    DB_REFUSED(Retry.IF_ASKED),
    DB_LOGIN_REFUSED(Retry.IF_ASKED),
    DB_DUPLICATE_KEY(Retry.IF_ASKED),
    /** A guard found the state changed, and rolled its transaction back. */
    DB_STATE_CHANGED(Retry.IF_ASKED),
    /** A deadlock, a lock timeout or the like. */
    DB_CONFLICT(Retry.BY_DEFAULT),
    DB_DISCONNECTED(Retry.AS_LOST),
    DB_UNAVAILABLE(Retry.UNTIL_BACK),

    /** Kafka, a receiver of alerts or events, or a process that is still starting. */
    SERVICE_UNAVAILABLE(Retry.UNTIL_BACK),
    /** A message that was to trigger a run. */
    INVALID_MESSAGE(Retry.NEVER),
    /** A folder, a port or a program on this machine. */
    LOCAL_FAILURE(Retry.NEVER),
    /** A fault in Lading itself, or a want of memory. */
    INTERNAL(Retry.IF_ASKED);

    /** Whether a step that fails so is tried again. */
    public enum Retry {
        NEVER,
        /** Only if the step sets retries. */
        IF_ASKED,
        BY_DEFAULT,
        /** As if its worker had died, since what it last sent may have committed. */
        AS_LOST,
        /** It waits, and uses up no retry. */
        UNTIL_BACK
    }

    private final Retry retry;

    ErrorCode(Retry retry) {
        this.retry = retry;
    }

    public Retry retry() {
        return retry;
    }

    /** Whether the same work may succeed later, with nobody's help. */
    public boolean isTemporary() {
        return retry != Retry.NEVER && retry != Retry.IF_ASKED;
    }
}
