package io.lading.common.error;

/** A failure whose message tells the user the cause and the fix. It is shown without a stack trace. */
public class LadingException extends RuntimeException {
    private final ErrorCode code;

    public LadingException(ErrorCode code, String message) {
        super(message);
        this.code = code;
    }

    public LadingException(ErrorCode code, String message, Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }

    /** The same error, with a word on where it arose. */
    public LadingException in(String place) {
        return new LadingException(code, place + ": " + getMessage(), this);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
