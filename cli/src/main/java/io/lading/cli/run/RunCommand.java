package io.lading.cli.run;

import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.RunStatus;
import io.lading.common.dag.Definition;
import io.lading.common.error.UsageException;
import io.lading.common.text.Suggestions;
import io.lading.engine.api.DryRun;
import io.lading.server.http.WebJson;
import io.lading.server.operate.NewRun;
import java.util.ArrayList;
import java.util.List;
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

    @Option(
            names = "--dry-run",
            description = "Reads the sources and prints what the run would do. It changes nothing.")
    boolean dryRun;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public Integer call() {
        Lading lading = lading();
        List<Definition> project = lading.readProjectFor(pipeline);
        Definition definition = choose(project, pipeline);
        NewRun wanted = new NewRun(windowOptions.from, windowOptions.to, options.given, only, force);
        // Which steps it has is not known until its tables are listed.
        (definition.pipeline().tableSets().isEmpty()
                        ? wanted
                        : new NewRun(wanted.from(), wanted.to(), wanted.parameters(), List.of(), force))
                .check(definition, lading.clock());
        if (dryRun) {
            return rehearse(project, definition, wanted);
        }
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
                            .submit(wanted.request(
                                    launch.definition(),
                                    launch.folder(),
                                    UUID.randomUUID().toString(),
                                    lading.user(),
                                    holder,
                                    services.clock())),
                    options.json);
        }
    }

    private int rehearse(List<Definition> project, Definition written, NewRun wanted) {
        Lading lading = lading();
        try (Services services = lading.services()) {
            Definition definition = services.inferred(project, written::equals).get(project.indexOf(written));
            DryRun result = wanted.rehearse(
                    definition,
                    lading.folder(),
                    services.engine(),
                    services.ledgers(),
                    services.store().runs().nextBatchId(),
                    services.clock());
            if (options.json) {
                lading.out().println(WebJson.write(result));
            } else {
                new DryRunPrinter(lading.out(), definition, result).print();
            }
            return result.wouldComplete() ? 0 : 1;
        }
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
