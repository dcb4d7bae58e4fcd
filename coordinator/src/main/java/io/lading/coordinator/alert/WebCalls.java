package io.lading.coordinator.alert;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Calls webhooks and heartbeats. A URL may be a secret, so no error names more of it than its host. */
final class WebCalls {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private @Nullable HttpClient client;

    void post(String url, String json, String incident) {
        call(url, request -> request.header("Content-Type", "application/json")
                .header("Idempotency-Key", incident)
                .POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    void get(String url) {
        call(url, HttpRequest.Builder::GET);
    }

    private void call(String url, UnaryOperator<HttpRequest.Builder> method) {
        HttpRequest request;
        try {
            request = method.apply(HttpRequest.newBuilder(URI.create(url)))
                    .timeout(TIMEOUT)
                    .build();
        } catch (IllegalArgumentException e) {
            throw new LadingException(ErrorCode.INVALID_SETUP, "Its URL is not a well-formed http or https URL.");
        }
        String host = request.uri().getHost();
        CompletableFuture<HttpResponse<Void>> answer =
                client().sendAsync(request, HttpResponse.BodyHandlers.discarding());
        try {
            int status = answer.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).statusCode();
            if (status / 100 != 2) {
                throw new LadingException(ErrorCode.SERVICE_UNAVAILABLE, host + " answered with HTTP " + status + ".");
            }
        } catch (ExecutionException | TimeoutException e) {
            throw new LadingException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    host + " did not answer: "
                            + requireNonNullElse(e.getCause(), e).getClass().getSimpleName() + ".");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LadingException(ErrorCode.STOPPED, "interrupted while waiting for " + host, e);
        } finally {
            answer.cancel(true);
        }
    }

    /** Made on first use, since setting up TLS takes a noticeable part of a short run. */
    private HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(TIMEOUT)
                    .build();
        }
        return client;
    }
}
