package io.lading.common.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.lading.common.definition.ApiServer;
import io.lading.common.definition.Resources;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.settings.Secrets;
import io.lading.common.text.Json;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The tokens of one OAuth 2 client. Each is used until shortly before its end. */
public final class AccessTokens {
    private static final long USUAL_SECONDS = 3600;

    private final ApiServer.OAuthClient client;
    private final UnaryOperator<String> resolve;
    private final Function<HttpRequest, Answer> send;
    private @Nullable String token;
    private long renewAtNanos;
    private boolean signsInByForm;

    public AccessTokens(
            ApiServer.OAuthClient client, UnaryOperator<String> resolve, Function<HttpRequest, Answer> send) {
        this.client = client;
        this.resolve = resolve;
        this.send = send;
    }

    public String current() {
        if (token == null || System.nanoTime() - renewAtNanos > 0) {
            token = fetch();
        }
        return token;
    }

    /** For one that a server has refused. */
    public void forget() {
        token = null;
    }

    /** The standard has every server take the secret in a header, but some take it only in the form. */
    private String fetch() {
        long askedNanos = System.nanoTime();
        HttpRequest request = request();
        Answer answer = send.apply(request);
        if (!signsInByForm && answer.status() / 100 == 4 && !answer.isPassing()) {
            signsInByForm = true;
            answer = send.apply(request());
        }
        JsonNode grant = grant(answer);
        if (!answer.isSuccess() || !grant.path("access_token").asText().matches("\\p{Graph}+")) {
            throw new LadingException(
                    answer.isPassing() ? ErrorCode.SOURCE_INTERRUPTED : ErrorCode.SOURCE_UNREADABLE,
                    Secrets.redact(request.uri().getHost() + " gave no access token: HTTP " + answer.status() + " "
                                            + StringUtils.abbreviate(
                                                    grant.path("error").asText(), 100))
                                    .strip()
                            + ". Check 'oauth2' in " + Resources.FILE + ".");
        }
        renewAtNanos = askedNanos
                + Duration.ofSeconds(Math.min(
                                        USUAL_SECONDS, grant.path("expires_in").asLong(USUAL_SECONDS)))
                                .toNanos()
                        / 10
                        * 9;
        return Secrets.remember(grant.path("access_token").asText());
    }

    private HttpRequest request() {
        String id = resolve.apply(client.clientId());
        String secret = Secrets.remember(resolve.apply(client.clientSecret()));
        Map<String, String> form = new LinkedHashMap<>(Map.of("grant_type", "client_credentials"));
        Optional.ofNullable(client.scope()).ifPresent(scope -> form.put("scope", resolve.apply(scope)));
        Optional.ofNullable(client.audience()).ifPresent(audience -> form.put("audience", resolve.apply(audience)));
        HttpRequest.Builder request = Web.request(resolve.apply(client.tokenUrl()))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .header("Accept", "application/json");
        if (signsInByForm) {
            form.putAll(Map.of("client_id", id, "client_secret", secret));
        } else {
            request.header("Authorization", Web.basic(Web.encode(id), Web.encode(secret)));
        }
        return request.POST(HttpRequest.BodyPublishers.ofString(Web.form(form))).build();
    }

    private static JsonNode grant(Answer answer) {
        try {
            return Json.read(new String(answer.body(), StandardCharsets.UTF_8), JsonNode.class);
        } catch (UncheckedIOException e) {
            return MissingNode.getInstance();
        }
    }
}
