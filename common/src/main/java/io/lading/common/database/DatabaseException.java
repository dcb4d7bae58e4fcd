package io.lading.common.database;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;

/** An error from a database, in the database's own words. */
public final class DatabaseException extends LadingException {
    public DatabaseException(ErrorCode code, String message, Throwable cause) {
        super(code, message, cause);
    }

    public boolean isGuard(String name) {
        return code() == ErrorCode.DB_STATE_CHANGED && getMessage().contains(Batch.GUARD_MARK + name);
    }

    @Override
    public DatabaseException in(String place) {
        return new DatabaseException(code(), place + ": " + getMessage(), this);
    }
}
