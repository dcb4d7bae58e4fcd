package io.lading.common.definition.yaml;

import io.lading.common.definition.AlertRoutes;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import io.lading.common.text.Durations;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads the alerts of lading.yaml. */
final class RoutesReader {
    /** With no user and no query, where tokens usually stand. */
    private static final Pattern PLAIN_URL = Pattern.compile("https?://[^\\s@?/]+(/[^\\s?]*)?");

    private static final Pattern ADDRESSES =
            Pattern.compile("[^\\p{Cc}@,;]+@[^\\p{Cc}@,;]+(,[^\\p{Cc}@,;]+@[^\\p{Cc}@,;]+)*+");
    private static final int HIGHEST_PORT = 65_535;

    private RoutesReader() {}

    static AlertRoutes read(Function<String, Yaml> alerts) {
        Map<String, AlertRoutes.Webhook> webhooks = new HashMap<>();
        alerts.apply("webhooks")
                .entries()
                .values()
                .forEach(entry -> webhooks.put(Names.STEP.of(entry), webhook(entry.only(Keys.WEBHOOK))));
        if (webhooks.keySet().stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < webhooks.size()) {
            alerts.apply("webhooks").problem("two webhooks' names differ only in case; rename one");
        }
        Yaml mail = alerts.apply("email");
        return new AlertRoutes(
                mail.isPresent() ? mail(mail.only(Keys.MAIL)) : null,
                webhooks,
                alerts.apply("heartbeat").as(RoutesReader::url).orElse(null),
                alerts.apply("no_worker_after").as(Durations::parse).orElse(Duration.ofMinutes(5)));
    }

    static String addresses(String written) {
        if (!ADDRESSES.matcher(written).matches()) {
            throw new UsageException("'" + written + "' is not an e-mail address, or several with commas between them");
        }
        return written;
    }

    private static AlertRoutes.MailServer mail(Yaml entry) {
        AlertRoutes.Security security =
                entry.get("security").choice(AlertRoutes.Security.class).orElse(AlertRoutes.Security.STARTTLS);
        int port = entry.get("port")
                .integer(1)
                .orElse(
                        switch (security) {
                            case STARTTLS -> 587;
                            case TLS -> 465;
                            case NONE -> 25;
                        });
        if (port > HIGHEST_PORT) {
            entry.get("port").problem("a port is " + HIGHEST_PORT + " at most");
        }
        if (entry.present("user password").size() == 1) {
            entry.problem("'user' and 'password' go together");
        }
        return new AlertRoutes.MailServer(
                entry.required("host", "smtp.example.com").text().orElse(""),
                port,
                security,
                entry.get("user").text().orElse(null),
                ResourcesReader.secret(entry.get("password"), "password").orElse(null),
                entry.required("from", "lading@example.com")
                        .as(RoutesReader::addresses)
                        .orElse(""),
                entry.get("to").as(RoutesReader::addresses).orElse(null));
    }

    private static AlertRoutes.Webhook webhook(Yaml entry) {
        AlertRoutes.Format format =
                entry.get("format").choice(AlertRoutes.Format.class).orElse(AlertRoutes.Format.GENERIC);
        Yaml url = entry.required("url", "\"${env:WEBHOOK_URL}\"");
        return new AlertRoutes.Webhook(
                (format == AlertRoutes.Format.GENERIC
                                ? url.as(RoutesReader::url)
                                : ResourcesReader.secret(url, "chat webhook's URL, which is its password,"))
                        .orElse(""),
                format);
    }

    static String url(String written) {
        if (!Settings.isReference(written) && !PLAIN_URL.matcher(written).matches()) {
            throw new UsageException(
                    "write an http or https URL or, if it holds a secret such as a user or a query, ${env:NAME} or ${file:PATH}");
        }
        return written;
    }
}
