package io.lading.common.definition.yaml;

import io.lading.common.definition.LineageReceiver;
import io.lading.common.definition.Resources;
import io.lading.common.definition.Retention;
import io.lading.common.settings.Settings;
import io.lading.common.text.Durations;
import io.lading.common.text.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads lading.yaml. An environment's entries replace those of the same name. */
final class ResourcesReader {
    private static final Pattern LITERAL_SECRET = Pattern.compile(
            "(?i)(password|secret|accessToken)\\s*=\\s*(?!\\$\\{(env|file):)[^;&\\s]|//[^/;@]*:[^/;@]*@");

    private final Yaml root;
    private final Yaml overlay;

    private ResourcesReader(Yaml root, Yaml overlay) {
        this.root = root;
        this.overlay = overlay.only(Keys.ENVIRONMENT);
    }

    static Resources read(Yaml root, @Nullable String environment) {
        Yaml environments = root.only(Keys.RESOURCES).get("environments");
        Resources plain = new ResourcesReader(root, environments.get("")).read();
        // All are read, so that a slip in production's shows on a laptop.
        Map<String, Resources> overlaid = new HashMap<>();
        environments
                .entries()
                .values()
                .forEach(entry -> overlaid.put(Names.STEP.of(entry), new ResourcesReader(root, entry).read()));
        if (environment != null && !overlaid.containsKey(environment)) {
            environments.problem("there is no environment '" + environment + "'"
                    + Suggestions.nearest(environment, overlaid.keySet()));
        }
        return overlaid.getOrDefault(environment, plain);
    }

    /** Empty if it is absent. Anything but a reference is a problem. */
    static Optional<String> secret(Yaml entry, String what) {
        Optional<String> text = entry.text();
        if (text.isPresent() && !Settings.isReference(text.get())) {
            entry.problem("a literal " + what + " is refused; write ${env:NAME} or ${file:PATH}");
        }
        return text;
    }

    private Resources read() {
        Map<String, Resources.NamedConnection> connections = new HashMap<>();
        Map<String, Integer> pools = new HashMap<>();
        for (Yaml layer : List.of(root, overlay)) {
            layer.get("connections")
                    .entries()
                    .values()
                    .forEach(entry -> connections.put(Names.STEP.of(entry), connection(entry.only(Keys.CONNECTION))));
            for (String name : layer.get("pools").entries().keySet()) {
                Yaml size = layer.get("pools").required(name, "2");
                pools.put(Names.STEP.of(size), size.integer(1).orElse(1));
            }
        }
        Map<String, String> parameters = new HashMap<>();
        overlay.get("params").entries().forEach((name, value) -> value.text()
                .ifPresent(text -> parameters.put(name, text)));
        Function<String, Yaml> kept = section("retention", Keys.RETENTION);
        return new Resources(
                connections,
                pools,
                RoutesReader.read(section("alerts", Keys.ROUTES)),
                new Retention(
                        kept.apply("history").as(Durations::parse).orElse(null),
                        kept.apply("rejects").as(Durations::parse).orElse(null),
                        kept.apply("staging").as(Durations::parse).orElse(null),
                        kept.apply("lineage").as(Durations::parse).orElse(null)),
                receiver(overlay.entries().getOrDefault("openlineage", root.get("openlineage"))),
                parameters);
    }

    private static @Nullable LineageReceiver receiver(Yaml entry) {
        if (!entry.isPresent()) {
            return null;
        }
        if (entry.only(Keys.RECEIVER).present("url topic").size() != 1) {
            entry.problem("'openlineage' needs either 'url' or 'topic'");
        }
        if (!entry.get("url").isPresent()) {
            entry.refuse("api_key", "a receiver with a 'url'");
        }
        return new LineageReceiver(
                entry.get("url").as(RoutesReader::url).orElse(null),
                secret(entry.get("api_key"), "key").orElse(null),
                entry.get("topic").as(UnattendedReader::topic).orElse(null),
                entry.get("namespace").text().orElse("lading"));
    }

    private Function<String, Yaml> section(String name, Keys keys) {
        Yaml own = overlay.get(name).only(keys);
        Yaml common = root.get(name).only(keys);
        return key -> own.entries().getOrDefault(key, common.get(key));
    }

    private static Resources.NamedConnection connection(Yaml entry) {
        String url = entry.required("url", "jdbc:sqlserver://host;databaseName=dw")
                .text()
                .orElse("");
        if (LITERAL_SECRET.matcher(url).find()) {
            entry.get("url").problem("the URL holds a literal password; use password: ${env:NAME} or ${file:PATH}");
        }
        return new Resources.NamedConnection(
                url,
                entry.get("user").text().orElse(null),
                secret(entry.get("password"), "password").orElse(null));
    }
}
