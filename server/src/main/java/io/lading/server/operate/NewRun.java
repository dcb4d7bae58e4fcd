package io.lading.server.operate;

import static java.util.stream.Collectors.joining;

import io.lading.common.control.Holder;
import io.lading.common.control.Runs;
import io.lading.common.dag.Dag;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.Window;
import io.lading.common.error.UsageException;
import io.lading.common.text.Suggestions;
import io.lading.engine.api.DryRun;
import io.lading.engine.api.Ledgers;
import io.lading.engine.api.LoadEngine;
import io.lading.engine.spi.RunContext;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a person asks of a run. Whatever is left out is as the pipeline has it.
 *
 * @param only names of steps or loads
 */
public record NewRun(
        @Nullable String from, @Nullable String to, Map<String, String> parameters, List<String> only, boolean force) {
    private static final int LONGEST_TRIGGERED_BY = 400;

    /** Refuses what the pipeline cannot do. */
    public void check(Definition definition, Clock clock) {
        requireEnabled(definition);
        Set<String> steps = steps(definition.dag());
        if (window(definition.pipeline(), from, to, clock).isEmpty()) {
            definition.pipeline().loads().stream()
                    .filter(load -> load.options().enabled() && load.needsWindow())
                    .filter(load -> steps.isEmpty() || steps.contains(Node.Part.STAGE.stepName(load.name())))
                    .findFirst()
                    .ifPresent(load -> {
                        throw load.lacksWindow();
                    });
        }
        parameters(definition.pipeline(), parameters, Map.of());
    }

    public Runs.Request request(
            Definition definition, Path folder, String triggerKey, String actor, Holder holder, Clock clock) {
        check(definition, clock);
        return new Runs.Request(
                definition,
                folder,
                window(definition.pipeline(), from, to, clock).orElse(null),
                parameters(definition.pipeline(), parameters, Map.of()),
                steps(definition.dag()),
                force,
                triggerKey,
                StringUtils.abbreviate(
                        "manual: " + actor + (only.isEmpty() ? "" : ", only " + String.join(" ", only)),
                        LONGEST_TRIGGERED_BY),
                holder);
    }

    /** What it would do. */
    public DryRun rehearse(
            Definition definition, Path folder, LoadEngine engine, Ledgers ledgers, long batchId, Clock clock) {
        check(definition, clock);
        RunValues values = new RunValues(
                batchId,
                window(definition.pipeline(), from, to, clock).orElse(null),
                parameters(definition.pipeline(), parameters, Map.of()));
        return engine.dryRun(ledgers, definition, RunContext.trial(folder, values, force), steps(definition.dag()));
    }

    /** Empty if nothing is asked for but a run. */
    public String describe() {
        return Stream.of(
                        from == null ? "" : "from " + from + " to " + to,
                        parameters.isEmpty() ? "" : "with " + parameters,
                        only.isEmpty() ? "" : "only " + String.join(" ", only),
                        force ? "forced" : "")
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    public static void requireEnabled(Definition definition) {
        if (!definition.requireReadable().pipeline().enabled()) {
            throw new UsageException(
                    "The pipeline " + definition.pipeline().name() + " has enabled: false. Take that out to run it.");
        }
    }

    /** By its edges or, without them, by the pipeline. */
    public static Optional<Window> window(Pipeline pipeline, @Nullable String from, @Nullable String to, Clock clock) {
        if (from != null && to != null) {
            return Optional.of(
                    new Window(Window.parseEdge(from, pipeline.zone()), Window.parseEdge(to, pipeline.zone())));
        }
        if (from != null || to != null) {
            throw new UsageException(
                    "A window needs both its start and its end. The end is not part of the window, so one day is from that day to the next.");
        }
        return pipeline.windowAt(clock.instant());
    }

    /** Each parameter's value: as given now, else as the run has it, else its default. */
    public static Map<String, String> parameters(
            Pipeline pipeline, Map<String, String> given, Map<String, String> earlier) {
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

    /** Empty for all. */
    public Set<String> steps(Dag dag) {
        Set<String> steps = dag.withEarlierParts(
                only.stream().flatMap(name -> dag.named(name).stream()).toList());
        if (!only.isEmpty() && steps.isEmpty()) {
            throw new UsageException("None of the steps that the run is limited to can run by itself.");
        }
        return steps;
    }
}
