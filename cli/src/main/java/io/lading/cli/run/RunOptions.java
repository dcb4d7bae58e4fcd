package io.lading.cli.run;

import io.lading.common.definition.Pipeline;
import io.lading.server.operate.NewRun;
import java.util.LinkedHashMap;
import java.util.Map;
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

    public Map<String, String> parameters(Pipeline pipeline) {
        return NewRun.parameters(pipeline, given, Map.of());
    }
}
