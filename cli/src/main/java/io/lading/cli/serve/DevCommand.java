package io.lading.cli.serve;

import io.lading.cli.output.Printable;
import io.lading.cli.project.ApplyCommand;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.common.control.Holder;
import io.lading.common.control.Pipelines;
import io.lading.common.dag.Definition;
import io.lading.common.definition.Bundle;
import io.lading.common.error.LadingException;
import io.lading.common.text.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
        name = "dev",
        description = "Serves as a whole cluster in one process, and applies the project as its files change.")
public final class DevCommand extends ServingCommand {
    private List<Bundle> lastApplied = List.of();
    private List<String> lastTimes = List.of();
    private String lastProblem = "";

    @Override
    String start(Services services) {
        services.store();
        betweenPauses(services);
        services.startClusterCoordinator();
        services.startWorker("worker-1", Holder.CLUSTER);
        services.startWorker("worker-2", Holder.CLUSTER);
        Lading lading = lading();
        services.embeddedSettings()
                .forEach((name, value) -> lading.out().println("export " + name + "=" + Shell.word(value)));
        lading.err().println("Ready. Start a run with: " + lading.commandLine("run"));
        lading.err().println("More workers join with these settings and: lading worker");
        return "The cluster";
    }

    @Override
    boolean logsJsonByDefault() {
        return false;
    }

    @Override
    void betweenPauses(Services services) {
        Lading lading = lading();
        List<String> times = timesOfFiles();
        if (times.equals(lastTimes) && lastProblem.isEmpty()) {
            return;
        }
        lastTimes = times;
        try {
            List<Definition> project = lading.readProject();
            List<Bundle> files = project.stream().map(Definition::bundle).toList();
            if (files.equals(lastApplied)) {
                lastProblem = "";
                return;
            }
            Optional<Map<String, Pipelines.Result>> results = services.store()
                    .pipelines()
                    .replace(
                            services.inferred(project, definition -> false),
                            lading.folder(),
                            lading.user(),
                            services.isDatabaseEmbedded() ? Pipelines.Right.OWN_STORE : Pipelines.Right.IN_PASSING);
            lastApplied = files;
            if (results.isEmpty()) {
                lading.err()
                        .println("The project differs from what apply has stored, which stays until: "
                                + lading.commandLine("apply"));
            }
            Map<String, Pipelines.Result> changes = new TreeMap<>(results.orElse(Map.of()));
            changes.values().removeIf(Pipelines.Result.UNCHANGED::equals);
            changes.forEach((name, result) ->
                    lading.err().println((result == Pipelines.Result.APPLIED ? "Applied " : "Removed ") + name + "."));
            if (!changes.isEmpty()) {
                ApplyCommand.warnOfDeadTriggers(lading, services.store());
            }
            lastProblem = "";
        } catch (LadingException e) {
            if (!e.getMessage().equals(lastProblem)) {
                lading.err().println(Printable.lines(e.getMessage()));
            }
            lastProblem = e.getMessage();
        }
    }

    /** Of the project's files, and of their folders, which show a new one. It spares reading the project twice a second. */
    private List<String> timesOfFiles() {
        Path folder = lading().folder();
        return Stream.concat(
                        Stream.of("lading.yaml"),
                        lastApplied.stream().flatMap(bundle -> bundle.files().keySet().stream()))
                .map(folder::resolve)
                .flatMap(file -> Stream.of(file, file.resolveSibling("")))
                .distinct()
                .map(Path::toFile)
                .map(file -> file + " " + file.lastModified() + " " + file.length())
                .toList();
    }
}
