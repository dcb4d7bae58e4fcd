package io.lading.common.error;

/** A wrong call, setting or definition. */
public sealed class UsageException extends LadingException permits NewerStoreException {
    public UsageException(String message) {
        this(ErrorCode.INVALID_SETUP, message);
    }

    UsageException(ErrorCode code, String message) {
        super(code, message);
    }
}
