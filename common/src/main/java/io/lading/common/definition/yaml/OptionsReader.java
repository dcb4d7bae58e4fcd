package io.lading.common.definition.yaml;

import io.lading.common.definition.Resources;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.TableName;
import io.lading.common.text.Durations;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Reads the keys that steps and loads share. */
record OptionsReader(Yaml defaults, Resources resources, Set<String> stepsAndLoads) {
    Set<String> connections() {
        Set<String> connections = new HashSet<>(resources.connections().keySet());
        connections.add(StepOptions.WAREHOUSE);
        return connections;
    }

    StepOptions read(Yaml entry, Yaml connection) {
        return new StepOptions(
                connection
                        .or(defaults.get("connection"))
                        .as(name -> Names.known(name, connections(), "connection"))
                        .orElse(StepOptions.WAREHOUSE),
                inherited(entry, "retries").integer(0).orElse(null),
                inherited(entry, "timeout").as(Durations::parse).orElse(null),
                inherited(entry, "pool")
                        .as(name -> Names.known(name, resources.pools().keySet(), "pool in lading.yaml named"))
                        .orElse(null),
                inherited(entry, "priority").integer(-1000).orElse(0),
                entry.get("when")
                        .choice("always", "failed")
                        .map(when -> StepOptions.When.valueOf(when.toUpperCase(Locale.ROOT)))
                        .orElse(StepOptions.When.SUCCEEDED),
                entry.get("enabled").flag(true),
                entry.get("after")
                        .list(name ->
                                stepsAndLoads.contains(name) ? name : Names.known(name, stepsAndLoads, "step or load")),
                entry.get("reads").list(TableName::parse),
                entry.get("reads").isPresent());
    }

    private Yaml inherited(Yaml entry, String key) {
        return entry.get(key).or(defaults.get(key));
    }
}
