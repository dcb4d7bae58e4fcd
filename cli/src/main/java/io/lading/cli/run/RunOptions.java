package io.lading.cli.run;

import io.lading.common.definition.Pipeline;
import io.lading.common.error.UsageException;
import io.lading.common.text.Suggestions;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import picocli.CommandLine.Option;

/** The options that the commands about a run share. */
public final class RunOptions {
    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "Sets one of the pipeline's params.")
    Map<String, String> given = new LinkedHashMap<>();

    @Option(names = "--json", description = "Prints the result as JSON.")
    boolean json;

    public boolean json() {
        return json;
    }

    /** Each parameter's value: as given now, else as the run has it, else its default. */
    public Map<String, String> parameters(Pipeline pipeline, Map<String, String> earlier) {
        for (String name : given.keySet()) {
            if (!pipeline.parameters().containsKey(name)) {
                throw new UsageException("The pipeline has no '" + name + "' in its params"
                        + Suggestions.nearest(name, pipeline.parameters().keySet()));
            }
        }
        Map<String, String> values = new TreeMap<>();
        pipeline.parameters()
                .forEach((name, fallback) -> values.put(
                        name,
                        Optional.ofNullable(given.getOrDefault(name, earlier.get(name)))
                                .or(() -> fallback)
                                .orElseThrow(() -> new UsageException("The parameter '" + name
                                        + "' has no default. Give it with --param " + name + "=VALUE"))));
        return values;
    }
}
