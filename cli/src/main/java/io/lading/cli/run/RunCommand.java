package io.lading.cli.run;

import io.lading.cli.Lading;
import io.lading.cli.Services;
import io.lading.cli.Subcommand;
import io.lading.common.control.Runs;
import io.lading.common.definition.Definition;
import io.lading.common.definition.Load;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Target;
import io.lading.common.definition.Window;
import io.lading.common.definition.WindowRule;
import io.lading.common.error.UsageException;
import io.lading.common.text.Suggestions;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs a pipeline, shows its progress, and ends with a table of counts.")
public final class RunCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "PIPELINE", description = "Needed if the project has several.")
    @Nullable
    String pipeline;

    @Option(
            names = "--from",
            paramLabel = "D",
            description = "The window's start, such as 2026-01-01, in the pipeline's zone.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "D", description = "The window's end, which is not part of it.")
    @Nullable
    String to;

    @Option(
            names = "--force",
            description = "Loads files again that are already loaded, where that cannot double rows.")
    boolean force;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public Integer call() {
        Lading lading = lading();
        List<Definition> project = lading.readProject();
        Definition definition = choose(project, pipeline);
        if (!definition.pipeline().enabled()) {
            throw new UsageException(
                    "The pipeline " + definition.pipeline().name() + " has enabled: false. Take that out to run it.");
        }
        Window window = window(definition.pipeline());
        Map<String, String> parameters = options.parameters(definition.pipeline(), Map.of());
        try (Services services = lading.services().withHeadStart()) {
            return new Launch(lading, services, project, definition)
                    .carry(
                            holder -> services.store()
                                    .runs()
                                    .submit(new Runs.Request(
                                            definition,
                                            lading.folder(),
                                            window,
                                            parameters,
                                            force,
                                            UUID.randomUUID().toString(),
                                            "manual: " + lading.user(),
                                            holder)),
                            options.json);
        }
    }

    static Definition choose(List<Definition> project, @Nullable String name) {
        List<String> names =
                project.stream().map(definition -> definition.pipeline().name()).toList();
        if (name == null && project.size() > 1) {
            throw new UsageException("The project has several pipelines. Name one: " + String.join(", ", names));
        }
        if (name != null && !names.contains(name)) {
            throw new UsageException("The project has no pipeline '" + name + "'" + Suggestions.nearest(name, names));
        }
        return project.get(name == null ? 0 : names.indexOf(name));
    }

    private @Nullable Window window(Pipeline chosen) {
        if (from != null && to != null) {
            return new Window(Window.parseEdge(from, chosen.zone()), Window.parseEdge(to, chosen.zone()));
        }
        if (from != null || to != null) {
            throw new UsageException(
                    "--from and --to go together. The end is not part of the window, so one day is from that day to the next.");
        }
        WindowRule rule = chosen.window();
        if (rule != null) {
            return rule.at(ZonedDateTime.now(chosen.zone()));
        }
        for (Load load : chosen.loads()) {
            if (load.options().enabled()
                    && (load.target().mode() == Target.Mode.WINDOW
                            || load.source().pattern().needsWindow())) {
                throw new UsageException("The load '" + load.name()
                        + "' needs a window. Give the pipeline a 'window', or run it with --from and --to.");
            }
        }
        return null;
    }
}
