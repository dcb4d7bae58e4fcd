package io.lading.common.definition.yaml;

import io.lading.common.definition.AlertRoutes;
import io.lading.common.definition.yaml.AlertKeys.Hook;
import io.lading.common.definition.yaml.AlertKeys.Mail;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Reads the alerts of lading.yaml. */
final class RoutesReader {
    private RoutesReader() {}

    static AlertRoutes read(Layers alerts) {
        Map<String, AlertRoutes.Webhook> webhooks = new HashMap<>();
        alerts.get(AlertKeys.WEBHOOKS)
                .entries()
                .values()
                .forEach(entry -> webhooks.put(Names.STEP.of(entry), webhook(entry.only(Hook.ALL))));
        if (webhooks.keySet().stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < webhooks.size()) {
            alerts.get(AlertKeys.WEBHOOKS).problem("two webhooks' names differ only in case; rename one");
        }
        Yaml mail = alerts.get(AlertKeys.EMAIL);
        return new AlertRoutes(
                mail.isPresent() ? mail(mail.only(Mail.ALL)) : null,
                webhooks,
                alerts.read(AlertKeys.HEARTBEAT).orElse(null),
                alerts.value(AlertKeys.NO_WORKER_AFTER));
    }

    private static AlertRoutes.MailServer mail(Yaml entry) {
        AlertRoutes.Security security = entry.value(Mail.SECURITY);
        int port = entry.read(Mail.PORT).orElse(Mail.usualPort(security));
        if (port > Mail.HIGHEST_PORT) {
            entry.get(Mail.PORT).problem("a port is " + Mail.HIGHEST_PORT + " at most");
        }
        if (entry.present(Mail.PASSWORD, Mail.OAUTH2).size() != (entry.has(Mail.USER) ? 1 : 0)) {
            entry.problem("'user' and 'password' go together, or else 'user' and 'oauth2'");
        }
        return new AlertRoutes.MailServer(
                entry.read(Mail.HOST).orElse(""),
                port,
                security,
                entry.read(Mail.USER).orElse(null),
                entry.get(Mail.PASSWORD).secret("password").orElse(null),
                entry.has(Mail.OAUTH2) ? ConnectionsReader.oauth(entry.get(Mail.OAUTH2)) : null,
                entry.read(Mail.FROM).orElse(""),
                entry.read(Mail.TO).orElse(null));
    }

    private static AlertRoutes.Webhook webhook(Yaml entry) {
        AlertRoutes.Format format = entry.value(Hook.FORMAT);
        Yaml url = entry.get(Hook.URL);
        return new AlertRoutes.Webhook(
                (format == AlertRoutes.Format.GENERIC
                                ? url.as(Hook.URL::parse)
                                : url.secret("chat webhook's URL, which is its password,"))
                        .orElse(""),
                format);
    }
}
