package io.lading.cli.run;

import io.lading.cli.output.Printable;
import io.lading.cli.wiring.Lading;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Nodes;
import io.lading.common.control.Reports;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.control.StepStatus;
import io.lading.common.dag.Node;
import io.lading.common.database.DatabaseException;
import io.lading.server.query.RunReport;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Tells of a run's steps as they start, advance and end, and then of its result. */
final class Follower {
    private static final Duration LEAST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    /** Reading a large run's steps may take up only this share of the time. */
    private static final int PAUSE_PER_READ = 20;

    private final Lading lading;
    private final ControlStore store;
    private final Run started;
    private final Map<String, String> told = new HashMap<>();
    private final Instant since;
    private final @Nullable ProgressBar bar;

    Follower(Lading lading, ControlStore store, Run started) {
        this.lading = lading;
        this.store = store;
        this.started = started;
        this.since = lading.clock().instant();
        this.bar = lading.isOnTerminal() ? new ProgressBar(lading.err()) : null;
    }

    int follow(boolean carriedHere, boolean json, PrintWriter result) {
        lading.err().println(RunPrinter.title(started, store.versions().get(started.versionHash())));
        Duration pause = Duration.ZERO;
        Instant nextRead = Instant.MIN;
        while (!lading.stop().isRequestedWithin(pause)) {
            Instant before = lading.clock().instant();
            try {
                pause = LEAST_PAUSE;
                if (before.isBefore(nextRead)
                        && store.runs()
                                .find(started.batchId())
                                .filter(run -> !run.status().isEnded())
                                .isPresent()) {
                    continue;
                }
                RunReport report = RunReport.read(store, started.batchId());
                tell(report);
                if (report.run().status().isEnded()) {
                    eraseBar();
                    new RunPrinter(report).printResult(lading, json, result, lading.err());
                    return report.run().status() == RunStatus.COMPLETED ? 0 : 1;
                }
                nextRead = before.plus(ObjectUtils.min(
                        Duration.between(before, lading.clock().instant()).multipliedBy(PAUSE_PER_READ),
                        LONGEST_PAUSE));
            } catch (DatabaseException e) {
                if (!e.code().isTemporary()) {
                    throw e;
                }
                tellOnce("", "Waiting for the control store: " + e.getMessage());
                pause = PATIENCE;
            }
        }
        eraseBar();
        lading.err()
                .println(
                        carriedHere
                                ? "Interrupted. Go on with: " + lading.commandLine("resume " + started.batchId())
                                : "Run " + started.batchId() + " goes on. See it with: "
                                        + lading.commandLine("status " + started.batchId()));
        return 1;
    }

    private void tell(RunReport report) {
        int width = report.steps().stream()
                .mapToInt(step -> step.name().length())
                .max()
                .orElse(0);
        SetSteps sets = new SetSteps(report.definition());
        sets.progress(report.steps()).forEach((set, progress) -> tellOnce(set, "  " + set + ": " + progress));
        Map<String, String> skippedLoads = skippedLoads(report);
        for (Reports.Step step : report.steps()) {
            String name = skippedLoads.getOrDefault(step.name(), step.name());
            String news = sets.isRoutine(step) || name.isEmpty() ? "" : news(step);
            if (!news.isEmpty()) {
                tellOnce(step.name(), "  " + StringUtils.rightPad(name, width) + "  " + news);
            }
        }
        if (report.run().status() == RunStatus.STOPPING) {
            tellOnce("", "Stopping. " + report.run().error());
        } else if (!report.run().status().isEnded()
                && Duration.between(since, lading.clock().instant()).compareTo(PATIENCE) > 0) {
            tellWhyWaiting(report.run());
        }
        if (bar != null) {
            bar.draw(report.steps(), lading.clock().instant());
        }
    }

    /** By step, what a skipped load's steps are called: the first by the load's name, and the others not at all. */
    private static Map<String, String> skippedLoads(RunReport report) {
        Set<String> skipped = report.steps().stream()
                .filter(step -> step.status() == StepStatus.SKIPPED)
                .map(Reports.Step::name)
                .collect(Collectors.toSet());
        Map<String, String> names = new HashMap<>();
        Set<String> loads = new HashSet<>();
        // Parents come first.
        for (Node node : report.definition().dag().nodes()) {
            if (node.work() instanceof Node.LoadPart part
                    && skipped.contains(node.name())
                    && (part.choosesInput() || loads.contains(part.load().name()))) {
                names.put(
                        node.name(), loads.add(part.load().name()) ? part.load().name() : "");
            }
        }
        return names;
    }

    private void tellWhyWaiting(Run run) {
        List<Nodes.Member> members = store.nodes().alive().stream()
                .filter(member -> member.holder().equals(run.holder()))
                .toList();
        if (members.stream().noneMatch(Nodes.Member::isCoordinator)) {
            tellOnce(
                    "",
                    "Waiting: the run has no coordinator. Start one, or stop this command and use: "
                            + lading.commandLine("resume " + run.batchId()));
        } else if (run.status() == RunStatus.QUEUED) {
            tellOnce(
                    "",
                    store.runs().unlisted(run.holder()).contains(run)
                            ? "Waiting: its source has yet to list its tables."
                            : "Waiting: an earlier run of " + run.pipeline() + " has not ended.");
        } else if (members.stream().allMatch(Nodes.Member::isCoordinator)) {
            tellOnce("", "Waiting: the cluster has no worker. Start one with: " + lading.commandLine("worker"));
        }
    }

    private String news(Reports.Step step) {
        Long rows = step.rows();
        String note = step.note() == null ? "" : "  " + step.note();
        return switch (step.status()) {
            case READY -> "";
            case PENDING -> step.error() == null ? "" : "will be tried again: " + step.error();
            case RUNNING ->
                "running"
                        + (step.rowsDone() == 0 || bar != null
                                ? ""
                                : ", " + Printable.count(step.rowsDone())
                                        + (step.rowsTotal() > 0 ? " of " + Printable.count(step.rowsTotal()) : "")
                                        + " rows")
                        + note;
            case COMPLETED ->
                "completed in " + Printable.seconds(step.startedAt(), step.completedAt())
                        + (rows == null ? "" : ", " + Printable.count(rows) + (rows == 1 ? " row" : " rows")) + note;
            case SKIPPED -> "skipped" + note;
            case FAILED, BLOCKED, CANCELLED -> step.status().name().toLowerCase(Locale.ROOT);
        };
    }

    private void tellOnce(String subject, String line) {
        if (!line.equals(told.put(subject, line))) {
            eraseBar();
            lading.err().println(Printable.line(line));
        }
    }

    private void eraseBar() {
        if (bar != null) {
            bar.erase();
        }
    }
}
