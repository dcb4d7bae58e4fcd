package io.lading.server.http;

import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import io.lading.common.error.UsageException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides who a request is from, and keeps out those that another site has had a browser send. */
final class AccessControl {
    static final String COOKIE = "lading_session";
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1])(:\\d+)?");
    private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(.*)");

    private final Tokens tokens;

    /** Who is signed in, and whether the page has a session to end. */
    record Identity(String name, Caller.Role role, boolean usesTokens) {}

    record SignIn(String token) {}

    AccessControl(Tokens tokens, InetAddress address) {
        if (tokens.isEmpty() && !address.isLoopbackAddress()) {
            throw new UsageException("The page and the API need a token to listen on " + address.getHostAddress()
                    + ". Set LADING_OPERATOR_TOKEN or LADING_VIEWER_TOKEN, or leave LADING_HTTP_HOST at 127.0.0.1.");
        }
        this.tokens = tokens;
    }

    /** Another site can have its own name resolve to loopback. */
    void checkHost(Context context) {
        if (tokens.isEmpty()
                && !LOOPBACK.matcher(String.valueOf(context.host())).matches()) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN, "With no token set, Lading answers only as localhost or 127.0.0.1.");
        }
    }

    Caller admit(Context context, Caller.Role needed) {
        checkOrigin(context);
        Caller caller = identify(context);
        if (caller.role().compareTo(needed) < 0) {
            throw caller.equals(Caller.UNKNOWN)
                    ? new Refusal(HttpStatus.UNAUTHORIZED, "Sign in, or send a token as: Authorization: Bearer TOKEN")
                    : new Refusal(HttpStatus.FORBIDDEN, "This needs an operator's token.");
        }
        return caller;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/session", "Who is asking").one(Identity.class, request -> identity(request.caller())),
                Route.post("/session", "Sign a browser in")
                        .by(Caller.Role.ANYONE)
                        .taking(SignIn.class, Identity.class, this::signIn),
                Route.delete("/session", "Sign a browser out")
                        .by(Caller.Role.ANYONE)
                        .one(Identity.class, request -> {
                            setCookie(request.context(), "", Duration.ZERO);
                            return identity(Caller.UNKNOWN);
                        }));
    }

    private Identity signIn(Request request, SignIn body) {
        String token = body.token().strip();
        Caller caller = tokens.ofToken(token)
                .orElseThrow(() -> new Refusal(HttpStatus.UNAUTHORIZED, "That token is not known."));
        setCookie(request.context(), tokens.newSession(token), Tokens.SESSION);
        return identity(caller);
    }

    private Identity identity(Caller caller) {
        return new Identity(caller.name(), caller.role(), !tokens.isEmpty());
    }

    private Caller identify(Context context) {
        if (tokens.isEmpty()) {
            return new Caller("local user (web)", Caller.Role.OPERATOR);
        }
        Matcher bearer = BEARER.matcher(String.valueOf(context.header("Authorization")));
        return (bearer.matches()
                        ? tokens.ofToken(bearer.group(1))
                        : tokens.ofSession(String.valueOf(context.cookie(COOKIE))))
                .orElse(Caller.UNKNOWN);
    }

    /** The browser's own verdict comes first, since a proxy may have rewritten the host. */
    private static void checkOrigin(Context context) {
        String site = context.header("Sec-Fetch-Site");
        String origin = context.header("Origin");
        boolean foreign = site != null
                ? !site.equals("same-origin") && !site.equals("none")
                : origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(context.host());
        if (foreign) {
            throw new Refusal(HttpStatus.FORBIDDEN, "Requests from other sites are refused.");
        }
    }

    private static void setCookie(Context context, String value, Duration kept) {
        boolean secure = String.valueOf(context.header("Origin")).startsWith("https:");
        context.cookie(
                new Cookie(COOKIE, value, "/", Math.toIntExact(kept.toSeconds()), secure, true, null, SameSite.STRICT));
    }
}
