package io.lading.common.error;

/** A wrong call, setting or definition. */
public final class UsageException extends LadingException {
    public UsageException(String message) {
        super(message);
    }
}
