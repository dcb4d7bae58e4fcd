package io.lading.sources.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.lading.common.definition.ApiServer;
import io.lading.common.definition.ApiSource;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.http.Answer;
import io.lading.common.http.Web;
import io.lading.common.settings.Secrets;
import io.lading.common.source.SourceContext;
import io.lading.common.text.Durations;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** Fetches an API's pages, at its rate, and again after a failure that may pass. */
final class ApiClient implements Pages {
    private static final int MOST_ATTEMPTS = 6;
    private static final int MOST_REDIRECTS = 5;
    private static final int QUOTED_CHARS = 300;
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);
    private static final IntervalFunction BACKOFF = IntervalFunction.ofExponentialBackoff(Duration.ofMillis(250), 2);
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    /** All of a process's loads from one API share its rate. */
    private static final Map<ApiServer, RateLimiter> LIMITERS = new ConcurrentHashMap<>();

    private static final Retry RETRY = Retry.of(
            "api",
            RetryConfig.custom()
                    .maxAttempts(MOST_ATTEMPTS)
                    .retryOnException(error ->
                            error instanceof LadingException known && known.code() == ErrorCode.SOURCE_INTERRUPTED)
                    .intervalFunction(BACKOFF)
                    .build());

    private final ApiSource source;
    private final SourceContext context;
    private final Clock clock;
    private final Web web;
    private final Credentials credentials;
    private Duration askedToWait = Duration.ZERO;

    ApiClient(ApiSource source, SourceContext context, Clock clock) {
        this.source = source;
        this.context = context;
        this.clock = clock;
        this.web = new Web(context.settings(), source.server().timeout(), context.checkNotCancelled());
        this.credentials = new Credentials(source.server(), context, request -> heeding(web.send(request)));
    }

    @Override
    public String base() {
        return credentials.base();
    }

    @Override
    public String hide(String link) {
        return retried(again -> credentials.hide(link));
    }

    @Override
    public String restore(String hidden) {
        return retried(again -> credentials.restore(hidden));
    }

    @Override
    public Page fetch(Call call) {
        return retried(again -> follow(call, again));
    }

    /** The library only says how long to wait, since its own sleep would not hear of a cancel. */
    private <T> T retried(Function<Boolean, T> attempt) {
        Retry.AsyncContext<T> attempts = RETRY.asyncContext();
        for (boolean again = false; ; again = true) {
            askedToWait = Duration.ZERO;
            try {
                return attempt.apply(again);
            } catch (LadingException e) {
                long millis = attempts.onError(e);
                // The step's own retry has to wait that long too.
                web.pause(Collections.max(List.of(askedToWait, Duration.ofMillis(millis))));
                if (millis < 0) {
                    throw e;
                }
            }
        }
    }

    private Page follow(Call first, boolean again) {
        Call call = first;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            Answer answer = send(call);
            if (answer.status() == HttpURLConnection.HTTP_UNAUTHORIZED && credentials.renew(call.url())) {
                answer = send(call);
            }
            Optional<String> location = answer.headers().firstValue("Location");
            if (!REDIRECTS.contains(answer.status()) || location.isEmpty()) {
                return page(call.url(), answer, again);
            }
            call = new Call(
                    Urls.resolve(call.url(), location.get()),
                    answer.status() == HttpURLConnection.HTTP_SEE_OTHER ? null : call.body());
        }
        throw new LadingException(
                ErrorCode.SOURCE_UNREADABLE,
                source.label() + " has redirected more than " + MOST_REDIRECTS + " times. Check the connection's url.");
    }

    private Answer send(Call call) {
        Duration spacing = source.server().spacing();
        if (!spacing.isZero()) {
            web.pause(Duration.ofNanos(LIMITERS.computeIfAbsent(
                            source.server(),
                            server -> RateLimiter.of(
                                    server.name(),
                                    RateLimiterConfig.custom()
                                            .limitForPeriod(1)
                                            .limitRefreshPeriod(spacing)
                                            .timeoutDuration(Duration.ofDays(365))
                                            .build()))
                    .reservePermission()));
        }
        HttpRequest.Builder request = credentials.request(call.url()).header("Accept-Encoding", "gzip");
        HttpHeaders given = request.build().headers();
        Map.of("Accept", "application/json", "User-Agent", "Lading")
                .forEach((name, value) ->
                        request.setHeader(name, given.firstValue(name).orElse(value)));
        if (call.body() != null) {
            request.setHeader("Content-Type", given.firstValue("Content-Type").orElse("application/json"))
                    .POST(HttpRequest.BodyPublishers.ofString(call.body()));
        }
        return heeding(web.send(request.build()));
    }

    private Answer heeding(Answer answer) {
        Duration wait = answer.isPassing() ? answer.retryAfter(clock).orElse(Duration.ZERO) : Duration.ZERO;
        if (wait.compareTo(LONGEST_WAIT) > 0) {
            throw new LadingException(
                    ErrorCode.SOURCE_UNREADABLE,
                    source.label() + " has answered HTTP " + answer.status() + ", and asks for a wait of "
                            + Durations.spell(wait) + ". Resume the run after that.");
        }
        askedToWait = wait;
        return answer;
    }

    private Page page(URI url, Answer answer, boolean again) {
        if (answer.isPassing()) {
            throw answer.status() == HttpURLConnection.HTTP_INTERNAL_ERROR
                    ? new Pages.Fault(answered(url, answer))
                    : new LadingException(ErrorCode.SOURCE_INTERRUPTED, answered(url, answer));
        }
        if (!answer.isSuccess()) {
            boolean isOfLogin = answer.status() == HttpURLConnection.HTTP_UNAUTHORIZED
                    || answer.status() == HttpURLConnection.HTTP_FORBIDDEN;
            throw new Pages.Refusal(
                    answer.status(),
                    answered(url, answer)
                            + (!isOfLogin
                                    ? " Check 'path', 'params' and 'paging'."
                                    : credentials.isOwn(url)
                                            ? " Check the connection's 'auth'."
                                            : " That is another origin than the connection's url, so it got no credentials."));
        }
        try {
            Page page = new Page(url, credentials.withoutKey(answer), source.rows(), again);
            if (page.tellsOfError()) {
                throw new Pages.Refusal(answer.status(), answered(url, answer) + " That is an error, and no page.");
            }
            return page;
        } catch (IOException e) {
            boolean isCut = e instanceof JsonProcessingException fault
                    && String.valueOf(fault.getOriginalMessage()).startsWith("Unexpected end-of-input");
            throw new LadingException(
                    isCut ? ErrorCode.SOURCE_INTERRUPTED : ErrorCode.SOURCE_MALFORMED,
                    isCut
                            ? source.label() + " has sent a page that is cut short."
                            : answered(url, answer) + " That is not JSON.");
        }
    }

    /** Its words usually say what is wrong, and may repeat anything that was sent or stored. */
    private String answered(URI url, Answer answer) {
        String words = context.load().hasSensitiveColumn()
                ? ""
                : StringUtils.abbreviate(
                        StringUtils.normalizeSpace(
                                Secrets.redact(new String(answer.body(), StandardCharsets.UTF_8).replace("\\/", "/"))),
                        QUOTED_CHARS);
        return source.label() + ": " + url.getHost() + " has answered HTTP " + answer.status()
                + (words.isEmpty() ? "." : ", with: " + words);
    }
}
