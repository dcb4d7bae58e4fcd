package io.lading.common.error;

/** A failure whose message tells the user the cause and the fix. It is shown without a stack trace. */
public class LadingException extends RuntimeException {
    public LadingException(String message) {
        super(message);
    }

    public LadingException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
