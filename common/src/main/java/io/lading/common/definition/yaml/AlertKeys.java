package io.lading.common.definition.yaml;

import io.lading.common.definition.AlertRoutes;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of the alerts of lading.yaml. */
final class AlertKeys {
    static final Keys ALL = new Keys();

    static final Key<?> EMAIL = ALL.optional("email", Mail.ALL.mapping("email"), "An SMTP server.");
    static final Key<?> WEBHOOKS = ALL.optional(
            "webhooks", Hook.ALL.mapping("webhook").byName().or(Type.NULL), "URLs that alerts are posted to, by name.");
    static final Key<String> HEARTBEAT = ALL.optional(
            "heartbeat",
            Type.json("string", "null").readBy(Type.URL.parser()),
            "A URL that coordinators fetch every minute.");
    static final Key<Duration> NO_WORKER_AFTER =
            ALL.defaulted("no_worker_after", Type.DURATION, "5m", "How long steps may wait with no worker.");

    private AlertKeys() {}

    /** The keys of 'email'. */
    static final class Mail {
        static final int HIGHEST_PORT = 65_535;
        static final Keys ALL = new Keys();

        static final Key<String> HOST = ALL.required("host", Type.TEXT, "smtp.example.com", "The server's name.");
        static final Key<Integer> PORT =
                ALL.implied("port", Type.integer(1).with("maximum", HIGHEST_PORT), usualPorts(), "The server's port.");
        static final Key<AlertRoutes.Security> SECURITY = ALL.defaulted(
                "security", Type.choice(AlertRoutes.Security.values()), "starttls", "How the connection is encrypted.");
        static final Key<String> USER = ALL.optional("user", Type.TEXT, "Whom to log in as.");
        static final Key<?> PASSWORD =
                ALL.optional("password", Type.SECRET, "The password, as ${env:NAME} or ${file:PATH}.");
        static final Key<?> OAUTH2 = ALL.optional(
                "oauth2", ConnectionKeys.OAuth.ALL.mapping("oauth2"), "Client credentials, in place of a password.");
        static final Key<String> FROM =
                ALL.required("from", Type.ADDRESSES, "lading@example.com", "The sender's address.");
        static final Key<String> TO =
                ALL.optional("to", Type.ADDRESSES, "Who is told of pipelines that name no owner.");

        private Mail() {}

        static int usualPort(AlertRoutes.Security security) {
            return switch (security) {
                case STARTTLS -> 587;
                case TLS -> 465;
                case NONE -> 25;
            };
        }

        private static String usualPorts() {
            return Stream.of(AlertRoutes.Security.values())
                    .map(security ->
                            usualPort(security) + " with " + security.name().toLowerCase(Locale.ROOT))
                    .collect(Collectors.joining(", "));
        }
    }

    /** The keys of an entry of 'webhooks'. */
    static final class Hook {
        static final Keys ALL = new Keys();

        static final Key<String> URL = ALL.required(
                "url", Type.URL, "\"${env:WEBHOOK_URL}\"", "Where to post; a reference, if it holds a secret.");
        static final Key<AlertRoutes.Format> FORMAT = ALL.defaulted(
                "format", Type.choice(AlertRoutes.Format.values()), "generic", "The form of what is posted.");

        private Hook() {}
    }
}
