package io.lading.cli.serve;

import io.lading.cli.output.Printable;
import io.lading.cli.project.ApplyCommand;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.common.control.Applied;
import io.lading.common.control.Holder;
import io.lading.common.control.Pipelines;
import io.lading.common.dag.Definition;
import io.lading.common.definition.Bundle;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.text.Shell;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
        name = "dev",
        description = "Serves as a whole cluster in one process, and applies the project as its files change.")
public final class DevCommand extends ServingCommand {
    /** A problem may lie in the database, or in a file that no applied pipeline names yet. */
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(5);

    private List<Bundle> lastApplied = List.of();
    private boolean wasWhole;
    private List<String> lastTimes = List.of();
    private String lastProblem = "";
    private Instant readAt = Instant.MIN;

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
        Instant now = lading.clock().instant();
        if (times.equals(lastTimes) && (lastProblem.isEmpty() || now.isBefore(readAt.plus(RETRY_PAUSE)))) {
            return;
        }
        lastTimes = times;
        readAt = now;
        String problem = "";
        try {
            List<Definition> project;
            try {
                project = lading.readProject();
            } catch (UsageException e) {
                problem = e.getMessage();
                project = lading.readSoundPipelines();
            }
            apply(services, project, problem.isEmpty());
        } catch (LadingException e) {
            problem = problem.contains(e.getMessage()) ? problem : (problem + "\n" + e.getMessage()).strip();
        }
        if (!problem.isEmpty() && !problem.equals(lastProblem)) {
            lading.err().println(Printable.lines(problem));
        }
        lastProblem = problem;
    }

    /** @param isWhole false if broken pipelines are left out. They stay as they were applied */
    private void apply(Services services, List<Definition> project, boolean isWhole) {
        Lading lading = lading();
        List<Bundle> files = project.stream().map(Definition::bundle).toList();
        if (files.isEmpty() || (files.equals(lastApplied) && isWhole == wasWhole)) {
            return;
        }
        Pipelines pipelines = services.store().pipelines();
        List<Definition> kept = isWhole ? List.of() : leftOut(pipelines, project);
        if (kept.stream().anyMatch(each -> !Objects.equals(each.bundle().environment(), lading.environment()))) {
            return;
        }
        Optional<Map<String, Pipelines.Result>> results = pipelines.replace(
                Stream.concat(services.inferred(project, definition -> false).stream(), kept.stream())
                        .toList(),
                lading.folder(),
                lading.user(),
                services.isDatabaseEmbedded() ? Pipelines.Right.OWN_STORE : Pipelines.Right.IN_PASSING);
        lastApplied = files;
        wasWhole = isWhole;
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
    }

    private List<Definition> leftOut(Pipelines pipelines, List<Definition> sound) {
        return pipelines.applied().stream()
                .filter(applied -> applied.folder().equals(lading().folder()))
                .map(Applied::definition)
                .filter(stored -> sound.stream()
                        .noneMatch(each ->
                                each.pipeline().name().equals(stored.pipeline().name())
                                        || each.bundle()
                                                .pipelineFile()
                                                .equals(stored.bundle().pipelineFile())))
                .toList();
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
