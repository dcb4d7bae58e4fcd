package io.lading.common.definition.yaml;

import io.lading.common.definition.Resources;
import io.lading.common.definition.StepOptions;
import java.util.HashSet;
import java.util.Set;

/** Reads the keys that steps and loads share. */
record OptionsReader(Yaml defaults, Resources resources, Set<String> stepsAndLoads) {
    Set<String> connections() {
        Set<String> connections = new HashSet<>(resources.connections().keySet());
        connections.add(StepOptions.WAREHOUSE);
        return connections;
    }

    StepOptions read(Yaml entry, Yaml connection) {
        Layers inherited = key -> entry.has(key) ? entry : defaults;
        return new StepOptions(
                connection
                        .or(defaults.get(OptionKeys.CONNECTION))
                        .as(name -> Names.known(name, connections(), "connection"))
                        .orElse(OptionKeys.CONNECTION.defaultValue()),
                inherited.read(OptionKeys.RETRIES).orElse(null),
                inherited.read(OptionKeys.TIMEOUT).orElse(null),
                inherited
                        .get(OptionKeys.POOL)
                        .as(name -> Names.known(name, resources.pools().keySet(), "pool in lading.yaml named"))
                        .orElse(null),
                inherited.value(OptionKeys.PRIORITY),
                entry.read(OptionKeys.WHEN).orElse(StepOptions.When.SUCCEEDED),
                entry.value(OptionKeys.ENABLED),
                entry.get(OptionKeys.AFTER)
                        .list(name ->
                                stepsAndLoads.contains(name) ? name : Names.known(name, stepsAndLoads, "step or load")),
                entry.values(OptionKeys.READS),
                entry.has(OptionKeys.READS));
    }
}
