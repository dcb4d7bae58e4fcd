package io.lading.sources.api;

import io.lading.common.definition.ApiServer;
import io.lading.common.definition.Column;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.http.AccessTokens;
import io.lading.common.http.Answer;
import io.lading.common.http.Web;
import io.lading.common.settings.Secrets;
import io.lading.common.source.SourceContext;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What proves a request to one API. Only requests to that API's own origin get it. */
final class Credentials {
    /** Stands for a secret in a link that is stored. A URL can have no space. */
    private static final String HIDDEN = "( )";

    private final ApiServer server;
    private final URI origin;
    private final UnaryOperator<String> resolve;
    private final UnaryOperator<String> resolveSecrets;
    private final @Nullable AccessTokens tokens;

    Credentials(ApiServer server, SourceContext context, Function<HttpRequest, Answer> send) {
        this.server = server;
        this.resolve = text -> context.settings().resolve(text, context.projectFolder());
        this.resolveSecrets = text -> context.settings().resolveSecrets(text, context.projectFolder());
        this.origin = Web.request(resolve.apply(server.url()).replaceFirst("/+$", ""))
                .build()
                .uri();
        this.tokens =
                server.auth() instanceof ApiServer.OAuthClient client ? new AccessTokens(client, resolve, send) : null;
        if (origin.getRawQuery() != null || origin.getRawUserInfo() != null) {
            throw new UsageException("The url of the connection '" + server.name()
                    + "' has a query or a login. Give those in its 'auth'.");
        }
    }

    /** The connection's URL, with no slash at its end. */
    String base() {
        return origin.toString();
    }

    /** A request for this URL, with all that it may have. */
    HttpRequest.Builder request(URI url) {
        if (!isOwn(url)) {
            if (origin.getScheme().equalsIgnoreCase("https") && !"https".equalsIgnoreCase(url.getScheme())) {
                throw new LadingException(
                        ErrorCode.SOURCE_UNREADABLE,
                        "The API '" + server.name()
                                + "' leads on from https to a URL that is not encrypted, which was not followed.");
            }
            return Web.request(hide(url.toString()).replace(HIDDEN, ""));
        }
        ApiServer.Auth auth = server.auth();
        HttpRequest.Builder request = Web.request(
                auth instanceof ApiServer.ApiKey key && key.inQuery()
                        ? Urls.with(url, key.name(), secret()).toString()
                        : url.toString());
        Map<String, String> headers = new LinkedHashMap<>();
        server.headers().forEach((name, value) -> headers.put(name, resolveSecrets.apply(value)));
        if (auth instanceof ApiServer.Basic basic) {
            headers.put(
                    "Authorization",
                    basic.password().isEmpty()
                            ? Web.basic(secret(), "")
                            : Web.basic(resolve.apply(basic.user()), secret()));
        } else if (auth instanceof ApiServer.ApiKey key) {
            headers.putAll(key.inQuery() ? Map.of() : Map.of(key.name(), secret()));
        } else if (auth != null) {
            headers.put("Authorization", "Bearer " + secret());
        }
        headers.forEach((name, value) -> {
            if (!value.matches("[\\x20-\\x7E\\t]*")) {
                throw new UsageException("The header " + name + " of the connection '" + server.name()
                        + "' has a line end, or another character that no header can have.");
            }
            request.setHeader(name, value);
        });
        return request;
    }

    /** True if a token has been dropped, so that the request is worth making once more. */
    boolean renew(URI refused) {
        if (tokens == null || !isOwn(refused)) {
            return false;
        }
        tokens.forget();
        return true;
    }

    /** A server may repeat a key or a token in its links. */
    String hide(String link) {
        String secret = secret();
        return secret.length() < Secrets.SHORTEST
                ? link
                : Pattern.compile("=([^&#]+)")
                        .matcher(link)
                        .replaceAll(value -> Matcher.quoteReplacement(
                                Urls.spellings(value.group(1)).contains(secret) ? "=" + HIDDEN : value.group()));
    }

    /** A key that is sent in the query comes back in the links that rows have to themselves. */
    Answer withoutKey(Answer answer) {
        if (!(server.auth() instanceof ApiServer.ApiKey key && key.inQuery()) || secret().length() < Secrets.SHORTEST) {
            return answer;
        }
        String body = new String(answer.body(), StandardCharsets.ISO_8859_1);
        for (String spelling : List.of(Web.encode(secret()), secret())) {
            body = body.replace(key.name() + "=" + spelling, key.name() + "=" + Column.MASK);
        }
        return new Answer(answer.status(), answer.headers(), body.getBytes(StandardCharsets.ISO_8859_1));
    }

    String restore(String link) {
        return link.contains(HIDDEN) ? link.replace(HIDDEN, Web.encode(secret())) : link;
    }

    private String secret() {
        ApiServer.Auth auth = server.auth();
        String secret = tokens != null
                ? tokens.current()
                : resolveSecrets.apply(
                        auth instanceof ApiServer.Bearer bearer
                                ? bearer.token()
                                : auth instanceof ApiServer.ApiKey key
                                        ? key.value()
                                        : auth instanceof ApiServer.Basic basic
                                                ? (basic.password().isEmpty() ? basic.user() : basic.password())
                                                : "");
        Secrets.remember(Web.encode(secret));
        return secret;
    }

    boolean isOwn(URI url) {
        return origin.getScheme().equalsIgnoreCase(url.getScheme())
                && origin.getHost().equalsIgnoreCase(url.getHost())
                && Urls.port(origin) == Urls.port(url);
    }
}
