package io.lading.sources.api;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.net.HttpURLConnection;

/** Where a reading gets its pages. */
interface Pages {
    /** The connection's URL, with no slash at its end. */
    String base();

    Page fetch(Call call);

    /** A link, without any credential in it. */
    default String hide(String link) {
        return link;
    }

    default String restore(String hidden) {
        return hidden;
    }

    /** HTTP 500, which may be the server's fault or the request's. */
    final class Fault extends LadingException {
        Fault(String message) {
            super(ErrorCode.SOURCE_INTERRUPTED, message);
        }
    }

    /** A server's answer that the same request will always get. */
    final class Refusal extends LadingException {
        private final int status;

        Refusal(int status, String message) {
            super(ErrorCode.SOURCE_UNREADABLE, message);
            this.status = status;
        }

        /** Whether it is the request that is refused, and not who makes it. */
        boolean isOfRequest() {
            return status / 100 == 4
                    && status != HttpURLConnection.HTTP_UNAUTHORIZED
                    && status != HttpURLConnection.HTTP_FORBIDDEN;
        }
    }
}
