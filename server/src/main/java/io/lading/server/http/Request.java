package io.lading.server.http;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.lading.common.control.Paging;
import io.lading.common.error.UsageException;
import io.lading.common.text.Durations;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/** One call of the API, with its parameters read as what they stand for. */
public record Request(Context context, Caller caller) {
    static final int LARGEST_BODY_BYTES = 64 * 1024;
    static final int USUAL_PAGE = 100;
    static final int LARGEST_PAGE = 5000;

    public String path(String name) {
        return storable(name, context.pathParam(name));
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(context.queryParam(name))
                .filter(value -> !value.isEmpty())
                .map(value -> storable(name, value));
    }

    public @Nullable String textOrNull(String name) {
        return text(name).orElse(null);
    }

    public String required(String name) {
        return text(name).orElseThrow(() -> new UsageException("The parameter '" + name + "' is needed."));
    }

    public Duration since(String fallback) {
        return Durations.parse(text("since").orElse(fallback));
    }

    public Paging paging() {
        long limit = text("limit").map(text -> number("limit", text)).orElse((long) USUAL_PAGE);
        if (limit < 1 || limit > LARGEST_PAGE) {
            throw new UsageException("'limit' is from 1 to " + LARGEST_PAGE + ".");
        }
        return new Paging(text("cursor").map(text -> number("cursor", text)).orElse(0L), (int) limit);
    }

    public static long number(String name, String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new UsageException("'" + name + "' takes a whole number, and '" + text + "' is none.");
        }
        return Long.parseLong(text);
    }

    /** Whatever its case. */
    public static <E extends Enum<E>> E constant(Class<E> type, String name) {
        return Optional.ofNullable(EnumUtils.getEnumIgnoreCase(type, name))
                .orElseThrow(() -> new UsageException("'" + name + "' is not one of " + EnumUtils.getEnumList(type)));
    }

    <T> T body(Class<T> type) {
        String body = context.body();
        if (!body.isEmpty() && !String.valueOf(context.contentType()).matches("(?i)application/json\\s*(;.*)?")) {
            throw new Refusal(HttpStatus.UNSUPPORTED_MEDIA_TYPE, "Send the body as Content-Type: application/json.");
        }
        return WebJson.read(body, type);
    }

    private static String storable(String name, String value) {
        if (value.contains("\0")) {
            throw new UsageException("'" + name + "' holds a NUL character.");
        }
        return value;
    }
}
