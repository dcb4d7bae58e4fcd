package io.lading.common.definition;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One pipeline file.
 *
 * @param owner whom to ask when it fails: email, backup and runbook
 * @param parameters with their defaults; empty where a run has to give one
 */
public record Pipeline(
        String name,
        boolean enabled,
        Map<String, String> owner,
        ZoneId zone,
        @Nullable WindowRule window,
        Map<String, Optional<String>> parameters,
        List<TableName> ignoredTables,
        List<Load> loads,
        List<SqlStep> steps) {

    public Optional<Load> load(String loadName) {
        return loads.stream().filter(load -> load.name().equals(loadName)).findFirst();
    }

    /** The connections that its enabled steps use. */
    public List<String> connections() {
        return Stream.concat(loads.stream().map(Load::options), steps.stream().map(SqlStep::options))
                .filter(StepOptions::enabled)
                .map(StepOptions::connection)
                .distinct()
                .toList();
    }
}
