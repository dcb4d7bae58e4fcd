package io.lading.common.http;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Secrets;
import io.lading.common.settings.Settings;
import io.lading.common.text.Durations;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Sends requests, and follows no redirect. A URL may be a secret, so no error names more of it than its host. */
public final class Web {
    public static final int LARGEST_BODY_BYTES = 32 * 1024 * 1024;

    private static final long CANCEL_PAUSE_MILLIS = 200;
    private static final Duration TO_CONNECT = Duration.ofSeconds(10);
    /** A client cannot be closed, and keeps a thread. */
    private static final Map<Settings, HttpClient> CLIENTS = Collections.synchronizedMap(new WeakHashMap<>());

    private final Settings settings;
    private final Duration timeout;
    private final Runnable checkNotCancelled;

    /** @param timeout for a whole exchange, so that a body which trickles ends too */
    public Web(Settings settings, Duration timeout, Runnable checkNotCancelled) {
        this.settings = settings;
        this.timeout = timeout;
        this.checkNotCancelled = checkNotCancelled;
    }

    public static HttpRequest.Builder request(String url) {
        try {
            return HttpRequest.newBuilder(URI.create(url));
        } catch (IllegalArgumentException e) {
            throw new UsageException("Its URL is not a well-formed http or https URL.");
        }
    }

    /** For a query or a form. */
    public static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    public static String form(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> encode(field.getKey()) + "=" + encode(field.getValue()))
                .collect(joining("&"));
    }

    /** The value of an Authorization header. */
    public static String basic(String user, String password) {
        return "Basic "
                + Secrets.remember(
                        Base64.getEncoder().encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8)));
    }

    /** It fails with SOURCE_INTERRUPTED if no whole answer comes. */
    public Answer send(HttpRequest request) {
        String host = request.uri().getHost();
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> outcome = new CompletableFuture<>();
        IntConsumer limit = bytes -> {
            if (bytes > LARGEST_BODY_BYTES) {
                outcome.completeExceptionally(tooLarge(host));
            }
        };
        CompletableFuture<HttpResponse<Void>> exchange = client().sendAsync(request, head -> {
            limit.accept((int) Math.min(
                    Integer.MAX_VALUE,
                    head.headers().firstValueAsLong("Content-Length").orElse(0)));
            return HttpResponse.BodySubscribers.ofByteArrayConsumer(
                    some -> some.filter(any -> !outcome.isDone()).ifPresent(bytes -> {
                        limit.accept(body.size() + bytes.length);
                        body.write(bytes, 0, outcome.isDone() ? 0 : bytes.length);
                    }));
        });
        try {
            HttpResponse<Void> response = await(exchange.applyToEither(outcome, same -> same));
            return new Answer(
                    response.statusCode(),
                    response.headers(),
                    response.headers()
                                            .firstValue("Content-Encoding")
                                            .filter("gzip"::equalsIgnoreCase)
                                            .isPresent()
                                    && body.size() > 0
                            ? unpacked(host, body.toByteArray())
                            : body.toByteArray());
        } catch (ExecutionException | TimeoutException | IOException e) {
            throw explain(host, requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LadingException(ErrorCode.STOPPED, "interrupted while waiting for " + host, e);
        } finally {
            exchange.cancel(true);
        }
    }

    /** Unless the work is cancelled meanwhile. */
    public void pause(Duration length) {
        for (long end = System.nanoTime() + length.toNanos(); end - System.nanoTime() > 0; ) {
            checkNotCancelled.run();
            LockSupport.parkNanos(
                    Math.min(end - System.nanoTime(), TimeUnit.MILLISECONDS.toNanos(CANCEL_PAUSE_MILLIS)));
        }
    }

    private <T> T await(Future<T> answer) throws ExecutionException, TimeoutException, InterruptedException {
        long end = System.nanoTime() + timeout.toNanos();
        while (true) {
            checkNotCancelled.run();
            try {
                return answer.get(CANCEL_PAUSE_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                if (end - System.nanoTime() < 0) {
                    throw e;
                }
            }
        }
    }

    private LadingException explain(String host, Throwable cause) {
        if (cause instanceof LadingException known) {
            return known;
        }
        if (ExceptionUtils.indexOfType(cause, CertificateException.class) >= 0) {
            return new LadingException(
                    ErrorCode.SOURCE_UNREADABLE,
                    "The certificate of " + host + " is not trusted: "
                            + ExceptionUtils.getRootCause(cause).getMessage()
                            + ". Add its authority to Java's trust store.");
        }
        return new LadingException(
                ErrorCode.SOURCE_INTERRUPTED,
                host + " did not answer"
                        + (cause instanceof TimeoutException
                                ? " within " + Durations.spell(timeout)
                                : ", or broke off: " + cause.getClass().getSimpleName())
                        + ".");
    }

    private static byte[] unpacked(String host, byte[] packed) throws IOException {
        byte[] body = new GZIPInputStream(new ByteArrayInputStream(packed)).readNBytes(LARGEST_BODY_BYTES + 1);
        if (body.length > LARGEST_BODY_BYTES) {
            throw tooLarge(host);
        }
        return body;
    }

    private static LadingException tooLarge(String host) {
        return new LadingException(
                ErrorCode.SOURCE_MALFORMED,
                host + " has sent a response that is over the limit of 32 MB. Ask for smaller pages.");
    }

    /** Made on first use, since setting up TLS takes a noticeable part of a short run. */
    private HttpClient client() {
        return CLIENTS.computeIfAbsent(settings, first -> HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(TO_CONNECT)
                .proxy(new Proxies(first.with(Map.of())))
                .build());
    }
}
