package io.lading.common.http;

import java.net.HttpURLConnection;
import java.net.http.HttpHeaders;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/** A server's whole response. */
public final class Answer {
    public static final int TOO_MANY_REQUESTS = 429;

    private final int status;
    private final HttpHeaders headers;
    private final byte[] body;

    public Answer(int status, HttpHeaders headers, byte[] body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    public int status() {
        return status;
    }

    public HttpHeaders headers() {
        return headers;
    }

    public byte[] body() {
        return body;
    }

    public boolean isSuccess() {
        return status / 100 == 2;
    }

    /** Whether the same request may succeed later. */
    public boolean isPassing() {
        return status == TOO_MANY_REQUESTS
                || status == HttpURLConnection.HTTP_CLIENT_TIMEOUT
                || status >= HttpURLConnection.HTTP_INTERNAL_ERROR;
    }

    /** Given in seconds or as a date, which counts from the server's own time. */
    public Optional<Duration> retryAfter(Clock clock) {
        return headers.firstValue("Retry-After")
                .map(String::strip)
                .flatMap(text -> text.matches("\\d{1,9}(\\.\\d+)?")
                        ? Optional.of(Duration.ofSeconds((long) Math.ceil(Double.parseDouble(text))))
                        : date(text).map(end -> Duration.between(time(clock), end)))
                .filter(wait -> !wait.isNegative());
    }

    /** The server's, if it tells it. */
    public Instant time(Clock clock) {
        return headers.firstValue("Date").flatMap(Answer::date).orElseGet(clock::instant);
    }

    private static Optional<Instant> date(String text) {
        try {
            return Optional.of(Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text)));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
