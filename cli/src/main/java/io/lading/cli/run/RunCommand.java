package io.lading.cli.run;

import io.lading.cli.Lading;
import io.lading.cli.Services;
import io.lading.cli.Subcommand;
import io.lading.common.control.RunStatus;
import io.lading.common.control.Runs;
import io.lading.common.dag.Dag;
import io.lading.common.dag.Node;
import io.lading.common.definition.Definition;
import io.lading.common.definition.Window;
import io.lading.common.error.UsageException;
import io.lading.common.text.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs a pipeline, shows its progress, and ends with a table of counts.")
public final class RunCommand extends Subcommand {
    private static final int LONGEST_TRIGGERED_BY = 400;

    @Parameters(arity = "0..1", paramLabel = "PIPELINE", description = "Needed if the project has several.")
    @Nullable
    String pipeline;

    @Mixin
    WindowOptions windowOptions = new WindowOptions();

    @Option(names = "--force", description = "Loads again what is already loaded, where that cannot double rows.")
    boolean force;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "STEP",
            description = "Runs only these steps or loads, and skips the others.")
    List<String> only = new ArrayList<>();

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public Integer call() {
        Lading lading = lading();
        List<Definition> project = lading.readProject();
        Definition definition = chooseEnabled(project, pipeline);
        Set<String> steps = chosenSteps(definition.dag());
        Window window = windowOptions.given(definition.pipeline()).orElse(null);
        definition.pipeline().loads().stream()
                .filter(load -> window == null && load.options().enabled() && load.needsWindow())
                .filter(load -> steps.isEmpty() || steps.contains(Node.Part.STAGE.stepName(load.name())))
                .findFirst()
                .ifPresent(load -> {
                    throw load.lacksWindow();
                });
        Map<String, String> parameters = options.parameters(definition.pipeline(), Map.of());
        try (Services services = lading.services().withHeadStart()) {
            services.store()
                    .runs()
                    .latestTriggered(definition.pipeline().name(), "")
                    .filter(last -> last.status() == RunStatus.FAILED)
                    .ifPresent(failed -> lading.err()
                            .println("Run " + failed.batchId()
                                    + " failed. Once this run has started, that one cannot be resumed."));
            Launch launch = new Launch(lading, services, project, definition);
            return launch.carry(
                    holder -> services.store()
                            .runs()
                            .submit(new Runs.Request(
                                    launch.definition(),
                                    lading.folder(),
                                    window,
                                    parameters,
                                    chosenSteps(launch.definition().dag()),
                                    force,
                                    UUID.randomUUID().toString(),
                                    StringUtils.abbreviate(
                                            "manual: " + lading.user()
                                                    + (only.isEmpty() ? "" : ", only " + String.join(" ", only)),
                                            LONGEST_TRIGGERED_BY),
                                    holder)),
                    options.json);
        }
    }

    private Set<String> chosenSteps(Dag dag) {
        Set<String> steps = dag.withEarlierParts(
                only.stream().flatMap(name -> dag.named(name).stream()).toList());
        if (!only.isEmpty() && steps.isEmpty()) {
            throw new UsageException("--only names no step that can run by itself.");
        }
        return steps;
    }

    static Definition chooseEnabled(List<Definition> project, @Nullable String name) {
        Definition definition = choose(project, name);
        if (!definition.pipeline().enabled()) {
            throw new UsageException(
                    "The pipeline " + definition.pipeline().name() + " has enabled: false. Take that out to run it.");
        }
        return definition;
    }

    public static Definition choose(List<Definition> project, @Nullable String name) {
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
}
