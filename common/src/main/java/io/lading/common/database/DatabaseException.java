package io.lading.common.database;

import io.lading.common.error.LadingException;

/** An error from a database, in the database's own words. */
public final class DatabaseException extends LadingException {
    /** What can be done about it. */
    public enum Kind {
        /** The same work may succeed if it is tried again: a deadlock, say. */
        TRANSIENT,
        /** The connection broke. */
        DISCONNECTED,
        /** No connection could be had. */
        UNAVAILABLE,
        LOGIN_REFUSED,
        DUPLICATE_KEY,
        /** A {@link Batch.Guard} stopped its batch. */
        GUARD,
        PERMANENT
    }

    private final Kind kind;

    public DatabaseException(Kind kind, String message, Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isRetryable() {
        return kind == Kind.TRANSIENT || kind == Kind.DISCONNECTED || kind == Kind.UNAVAILABLE;
    }

    public boolean isGuard(String name) {
        return kind == Kind.GUARD && getMessage().contains(Batch.GUARD_MARK + name);
    }

    /** The same error, with a word on where it arose. */
    public DatabaseException in(String place) {
        return new DatabaseException(kind, place + ": " + getMessage(), this);
    }
}
