package io.lading.common.definition.yaml;

import io.lading.common.definition.LineageReceiver;
import io.lading.common.definition.Resources;
import io.lading.common.definition.Retention;
import io.lading.common.definition.yaml.ResourceKeys.Kept;
import io.lading.common.definition.yaml.ResourceKeys.Receiver;
import io.lading.common.text.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads lading.yaml. An environment's entries replace those of the same name. */
final class ResourcesReader {

    private final Yaml root;
    private final Yaml overlay;

    private ResourcesReader(Yaml root, Yaml overlay) {
        this.root = root;
        this.overlay = overlay.only(ResourceKeys.OF_ENVIRONMENTS);
    }

    static Resources read(Yaml root, @Nullable String environment) {
        Yaml environments = root.only(ResourceKeys.ALL).get(ResourceKeys.ENVIRONMENTS);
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

    private Resources read() {
        ConnectionsReader connections = new ConnectionsReader();
        Map<String, Integer> pools = new HashMap<>();
        for (Yaml layer : List.of(root, overlay)) {
            layer.get(ResourceKeys.CONNECTIONS).entries().values().forEach(connections::add);
            for (String name : layer.get(ResourceKeys.POOLS).entries().keySet()) {
                Yaml size = layer.get(ResourceKeys.POOLS).required(name, "2");
                pools.put(
                        Names.STEP.of(size), size.as(ResourceKeys.POOLS::parse).orElse(1));
            }
        }
        Map<String, String> parameters = new HashMap<>();
        overlay.get(ResourceKeys.PARAMS).entries().forEach((name, value) -> value.text()
                .ifPresent(text -> parameters.put(name, text)));
        Layers kept = section(ResourceKeys.RETENTION, Kept.ALL);
        return new Resources(
                connections.databases(),
                connections.apis(),
                connections.sftpServers(),
                pools,
                RoutesReader.read(section(ResourceKeys.ALERTS, AlertKeys.ALL)),
                new Retention(
                        kept.read(Kept.HISTORY).orElse(null),
                        kept.read(Kept.REJECTS).orElse(null),
                        kept.read(Kept.STAGING).orElse(null),
                        kept.read(Kept.LINEAGE).orElse(null)),
                receiver(overlaid(overlay, root).get(ResourceKeys.OPENLINEAGE)),
                parameters);
    }

    private static @Nullable LineageReceiver receiver(Yaml entry) {
        if (!entry.isPresent()) {
            return null;
        }
        if (entry.only(Receiver.ALL).present(Receiver.URL, Receiver.TOPIC).size() != 1) {
            entry.problem("'openlineage' needs either 'url' or 'topic'");
        }
        if (!entry.has(Receiver.URL)) {
            entry.refuse("a receiver with a 'url'", Receiver.API_KEY);
        }
        Map<String, String> namespaces = new HashMap<>();
        entry.get(Receiver.NAMESPACES).entries().forEach((connection, value) -> value.text()
                .ifPresent(text -> namespaces.put(connection, text)));
        return new LineageReceiver(
                entry.read(Receiver.URL).orElse(null),
                entry.get(Receiver.API_KEY).secret("key").orElse(null),
                entry.read(Receiver.TOPIC).orElse(null),
                entry.value(Receiver.NAMESPACE),
                namespaces);
    }

    private Layers section(Key<?> section, Keys keys) {
        return overlaid(overlay.get(section).only(keys), root.get(section).only(keys));
    }

    /** An empty entry counts too: that is how an environment turns something off. */
    private static Layers overlaid(Yaml own, Yaml common) {
        return key -> own.entries().containsKey(key.name()) ? own : common;
    }
}
