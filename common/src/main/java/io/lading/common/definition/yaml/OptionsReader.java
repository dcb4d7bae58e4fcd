package io.lading.common.definition.yaml;

import io.lading.common.definition.Resources;
import io.lading.common.definition.StepOptions;
import io.lading.common.error.UsageException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads the keys that steps and loads share.
 *
 * @param loadsOfSets none for a set that has not been listed
 */
record OptionsReader(
        Yaml defaults, Resources resources, Set<String> stepsAndLoads, Map<String, List<String>> loadsOfSets) {
    Set<String> connections() {
        Set<String> connections = new HashSet<>(resources.connections().keySet());
        connections.add(StepOptions.WAREHOUSE);
        return connections;
    }

    /** Refuses a name that is no database's. */
    String database(String name) {
        if (resources.apis().containsKey(name) || resources.sftpServers().containsKey(name)) {
            throw new UsageException(
                    "'" + name + "' is no database. An API is read with 'path', and an SFTP server with files: sftp://"
                            + name + "/PATH");
        }
        return Names.known(name, connections(), "connection");
    }

    StepOptions read(Yaml entry, Yaml connection) {
        Layers inherited = key -> entry.has(key) ? entry : defaults;
        return new StepOptions(
                connection
                        .or(defaults.get(OptionKeys.CONNECTION))
                        .as(this::database)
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
                entry.get(OptionKeys.AFTER).list(this::named).stream()
                        .flatMap(List::stream)
                        .toList(),
                entry.values(OptionKeys.READS),
                entry.has(OptionKeys.READS),
                entry.read(OptionKeys.FRESH_WITHIN).orElse(null));
    }

    private List<String> named(String name) {
        if (loadsOfSets.containsKey(name)) {
            return loadsOfSets.get(name);
        }
        boolean mayComeWithListing = loadsOfSets.entrySet().stream()
                .anyMatch(set -> set.getValue().isEmpty()
                        && name.matches("((stage|validate|load)_)?" + Pattern.quote(set.getKey()) + "_\\w+"));
        return stepsAndLoads.contains(name)
                ? List.of(name)
                : mayComeWithListing ? List.of() : List.of(Names.known(name, stepsAndLoads, "step or load"));
    }
}
