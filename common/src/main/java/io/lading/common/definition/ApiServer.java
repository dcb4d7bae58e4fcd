package io.lading.common.definition;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP API, as lading.yaml declares it. Any text may hold references.
 *
 * @param auth null if it asks for none
 * @param spacing the least time between two requests; zero for no limit
 */
public record ApiServer(
        String name, String url, @Nullable Auth auth, Map<String, String> headers, Duration spacing, Duration timeout) {

    /** How a request proves who makes it. */
    public sealed interface Auth permits Bearer, Basic, ApiKey, OAuthClient {}

    public record Bearer(String token) implements Auth {}

    public record Basic(String user, String password) implements Auth {}

    /** In a header or a query parameter of this name. */
    public record ApiKey(String name, boolean inQuery, String value) implements Auth {}

    /** OAuth 2's client credentials. */
    public record OAuthClient(
            String tokenUrl,
            String clientId,
            String clientSecret,
            @Nullable String scope,
            @Nullable String audience) implements Auth {}
}
