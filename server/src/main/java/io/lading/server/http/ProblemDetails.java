package io.lading.server.http;

import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Secrets;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An error as RFC 9457 has it, with its {@link ErrorCode} as an extension. */
record ProblemDetails(String type, String title, int status, String detail, String code) {
    static final String MEDIA_TYPE = "application/problem+json";
    private static final Logger LOG = LoggerFactory.getLogger(ProblemDetails.class);

    static void answer(Exception error, Context context) {
        HttpStatus status = statusOf(error);
        if (status == HttpStatus.INTERNAL_SERVER_ERROR) {
            LOG.error("{} {} failed", context.method(), context.path(), error);
        }
        if (context.res().isCommitted()) {
            // Half a download must not pass for a whole one.
            ServletContextRequest.getServletContextRequest(context.req())
                    .getServletChannel()
                    .abort(error);
            return;
        }
        if (status == HttpStatus.UNAUTHORIZED) {
            context.header("WWW-Authenticate", "Bearer");
        }
        String detail = status == HttpStatus.INTERNAL_SERVER_ERROR
                ? "Something went wrong that the coordinator's log tells of."
                : status == HttpStatus.CONTENT_TOO_LARGE
                        ? "A body takes " + Request.LARGEST_BODY_BYTES + " bytes at most."
                        : Secrets.redact(String.valueOf(error.getMessage()));
        context.removeHeader("Content-Disposition")
                .status(status)
                .contentType(MEDIA_TYPE)
                .result(WebJson.write(new ProblemDetails(
                        "about:blank",
                        status.getMessage(),
                        status.getCode(),
                        detail,
                        codeOf(error).name())));
    }

    private static ErrorCode codeOf(Exception error) {
        if (error instanceof LadingException known) {
            return known.code();
        }
        return statusOf(error).isClientError() ? ErrorCode.INVALID_SETUP : ErrorCode.INTERNAL;
    }

    private static HttpStatus statusOf(Exception error) {
        if (error instanceof Refusal refusal) {
            return refusal.status();
        }
        if (error instanceof HttpResponseException own) {
            return HttpStatus.forStatus(own.getStatus());
        }
        if (error instanceof UsageException) {
            return HttpStatus.BAD_REQUEST;
        }
        return error instanceof LadingException ? HttpStatus.SERVICE_UNAVAILABLE : HttpStatus.INTERNAL_SERVER_ERROR;
    }
}
