package io.lading.common.definition;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where alerts go. Any text may hold references, which are resolved by the process that sends. */
public record AlertRoutes(
        @Nullable MailServer mail,
        Map<String, Webhook> webhooks,
        @Nullable String heartbeat,
        Duration noWorkerAfter) {

    /** Its {@code to} is told of a pipeline that names no owner. */
    public record MailServer(
            String host,
            int port,
            Security security,
            @Nullable String user,
            @Nullable String password,
            ApiServer.@Nullable OAuthClient oauth,
            String from,
            @Nullable String to) {}

    public enum Security {
        STARTTLS,
        TLS,
        NONE
    }

    public record Webhook(String url, Format format) {}

    public enum Format {
        GENERIC,
        SLACK,
        TEAMS
    }

    /** One way to one recipient. */
    public sealed interface Route {}

    public record ByMail(MailServer server, String addresses) implements Route {}

    public record ByWebhook(Webhook webhook) implements Route {}

    /** Named by role and not by address, so that an unsent alert follows a corrected address. */
    public Map<String, Route> of(Pipeline pipeline) {
        Map<String, Route> routes = new TreeMap<>();
        if (mail != null) {
            String owner = pipeline.owner().getOrDefault("email", mail.to());
            String backup = pipeline.owner().get("backup");
            if (owner != null) {
                routes.put("email owner", new ByMail(mail, owner));
            }
            if (backup != null && !backup.equalsIgnoreCase(owner)) {
                routes.put("email backup", new ByMail(mail, backup));
            }
        }
        webhooks.forEach((name, webhook) -> routes.put("webhook " + name, new ByWebhook(webhook)));
        return routes;
    }
}
