package io.lading.coordinator.alert;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.http.Answer;
import io.lading.common.http.Web;
import io.lading.common.settings.Settings;
import java.net.http.HttpRequest;
import java.time.Clock;
import java.time.Duration;

/** Calls webhooks and heartbeats. */
final class WebCalls {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final Web web;
    private final Clock clock;

    /** A receiver that has asked for a pause. */
    static final class Throttled extends LadingException {
        private final Duration pause;

        Throttled(String message, Duration pause) {
            super(ErrorCode.SERVICE_UNAVAILABLE, message);
            this.pause = pause;
        }

        Duration pause() {
            return pause;
        }
    }

    WebCalls(Settings settings, Clock clock) {
        this.web = new Web(settings, TIMEOUT, () -> {});
        this.clock = clock;
    }

    void post(String url, String json, String incident) {
        call(Web.request(url)
                .header("Content-Type", "application/json")
                .header("Idempotency-Key", incident)
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build());
    }

    void get(String url) {
        call(Web.request(url).build());
    }

    Answer send(HttpRequest request) {
        return web.send(request);
    }

    private void call(HttpRequest request) {
        Answer answer = send(request);
        if (!answer.isSuccess()) {
            String words = request.uri().getHost() + " answered with HTTP " + answer.status() + ".";
            throw answer.retryAfter(clock)
                    .<LadingException>map(pause -> new Throttled(words, pause))
                    .orElseGet(() -> new LadingException(ErrorCode.SERVICE_UNAVAILABLE, words));
        }
    }
}
