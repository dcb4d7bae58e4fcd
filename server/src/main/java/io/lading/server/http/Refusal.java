package io.lading.server.http;

import io.javalin.http.HttpStatus;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;

/** A request that is turned down with a status of its own. */
public final class Refusal extends LadingException {
    private final HttpStatus status;

    public Refusal(HttpStatus status, String message) {
        super(ErrorCode.INVALID_SETUP, message);
        this.status = status;
    }

    HttpStatus status() {
        return status;
    }
}
