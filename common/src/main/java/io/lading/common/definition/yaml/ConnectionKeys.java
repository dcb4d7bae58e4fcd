package io.lading.common.definition.yaml;

import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import io.lading.common.text.Durations;
import java.time.Duration;
import org.apache.commons.lang3.StringUtils;

/** The keys of an entry of 'connections'. */
final class ConnectionKeys {
    static final Keys OF_APIS = new Keys();
    static final Keys OF_SFTP = new Keys();
    static final Keys ALL = new Keys(OF_APIS, OF_SFTP);

    static final Key<String> URL = ALL.required(
            "url",
            Type.TEXT,
            "jdbc:sqlserver://host;databaseName=dw",
            "A JDBC URL, an API's https URL, or sftp://HOST:PORT.");
    static final Key<String> USER = ALL.optional("user", Type.TEXT, "Whom to log in as.");
    static final Key<?> PASSWORD =
            ALL.optional("password", Type.SECRET, "The password, as ${env:NAME} or ${file:PATH}.");

    static final Key<String> AUTH = OF_APIS.defaulted(
            "auth",
            Type.words("none").or(Auth.ALL.mapping("auth")),
            "none",
            "How requests to an API prove who makes them.");
    static final Key<String> HEADERS =
            OF_APIS.optional("headers", Type.ANY_SCALAR.byName(), "Further headers of each request.");
    static final Key<Duration> RATE = OF_APIS.optional(
            "rate",
            Type.TEXT.readBy(ConnectionKeys::spacing),
            "The most requests that one worker makes, such as 5/s or 100/m.");
    static final Key<Duration> TIMEOUT =
            OF_APIS.defaulted("timeout", Type.DURATION, "2m", "The longest that one request may take.");

    static final Key<String> HOST_KEY = OF_SFTP.optional(
            "host_key",
            Type.TEXT.readBy(ConnectionKeys::hostKey).oneOrMore(),
            "The SHA256 fingerprint or the public key, which an SFTP server has to have.");
    static final Key<?> KEY = OF_SFTP.optional("key", Type.SECRET, "A private key, as ${file:PATH} or ${env:NAME}.");
    static final Key<?> PASSPHRASE =
            OF_SFTP.optional("passphrase", Type.SECRET, "The key's passphrase, as ${env:NAME} or ${file:PATH}.");

    private ConnectionKeys() {}

    private static Duration spacing(String written) {
        if (!written.matches("[1-9]\\d{0,5}/[smh]")) {
            throw new UsageException("'" + written + "' is not a rate; write it like 5/s, 100/m or 1000/h");
        }
        return Durations.parse("1" + StringUtils.substringAfter(written, '/'))
                .dividedBy(Long.parseLong(StringUtils.substringBefore(written, '/')));
    }

    private static String hostKey(String written) {
        if (!Settings.isReference(written) && !written.matches("(?s).*(SHA256:[\\w+/]{43}|AAAA[\\w+/]{40}).*")) {
            throw new UsageException(
                    "write a fingerprint that starts with SHA256:, or a public key such as ssh-ed25519 AAAA...");
        }
        return written;
    }

    /** The keys of 'auth', of which it has one. */
    static final class Auth {
        static final Keys ALL = new Keys();

        static final Key<?> BEARER = ALL.optional("bearer", Type.SECRET, "A token, as ${env:NAME} or ${file:PATH}.");
        static final Key<?> BASIC = ALL.optional("basic", Basic.ALL.mapping("basic"), "A user and a password.");
        static final Key<?> API_KEY =
                ALL.optional("api_key", ApiKey.ALL.mapping("api_key"), "A key in a header or in the query.");
        static final Key<?> OAUTH2 = ALL.optional("oauth2", OAuth.ALL.mapping("oauth2"), "OAuth 2 client credentials.");

        private Auth() {}
    }

    /** The keys of 'basic'. */
    static final class Basic {
        static final Keys ALL = new Keys();

        static final Key<String> USER = ALL.required("user", Type.TEXT, "etl", "Whom to log in as.");
        static final Key<?> PASSWORD =
                ALL.optional("password", Type.SECRET, "The password, as ${env:NAME} or ${file:PATH}.");

        private Basic() {}
    }

    /** The keys of 'api_key'. */
    static final class ApiKey {
        static final Keys ALL = new Keys();

        static final Key<String> HEADER = ALL.optional("header", Type.TEXT, "The header that takes it.");
        static final Key<String> PARAM = ALL.optional("param", Type.TEXT, "The query parameter that takes it.");
        static final Key<?> VALUE =
                ALL.required("value", Type.SECRET, "\"${env:API_KEY}\"", "The key, as ${env:NAME} or ${file:PATH}.");

        private ApiKey() {}
    }

    /** The keys of 'oauth2'. */
    static final class OAuth {
        static final Keys ALL = new Keys();

        static final Key<String> TOKEN_URL =
                ALL.required("token_url", Type.URL, "https://login.example.com/token", "Where tokens are asked for.");
        static final Key<String> CLIENT_ID = ALL.required("client_id", Type.TEXT, "lading", "The client's id.");
        static final Key<?> CLIENT_SECRET = ALL.required(
                "client_secret",
                Type.SECRET,
                "\"${env:CLIENT_SECRET}\"",
                "The client's secret, as ${env:NAME} or ${file:PATH}.");
        static final Key<String> SCOPE =
                ALL.optional("scope", Type.TEXT, "The scopes to ask for, with spaces between them.");
        static final Key<String> AUDIENCE =
                ALL.optional("audience", Type.TEXT, "The audience, for servers that want one.");

        private OAuth() {}
    }
}
