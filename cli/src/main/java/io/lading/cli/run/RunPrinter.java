package io.lading.cli.run;

import static java.util.stream.Collectors.joining;

import io.lading.cli.output.Printable;
import io.lading.cli.output.Tables;
import io.lading.cli.wiring.Lading;
import io.lading.common.control.Reports;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.control.StepStatus;
import io.lading.common.counts.RowCounts;
import io.lading.common.dag.Definition;
import io.lading.common.definition.Load;
import io.lading.common.definition.Window;
import io.lading.common.error.Runbook;
import io.lading.common.text.Json;
import io.lading.server.query.RunReport;
import io.lading.server.rows.Rows;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Prints a run for a person, or as JSON. */
final class RunPrinter {

    private static final List<String> STEPS =
            List.of("step", "status", "attempts", "rows", "time", "worker", "message");
    private static final int MOST_NAMED_STEPS = 20;

    private final Run run;
    private final Definition definition;
    private final List<Reports.Step> steps;
    private final Map<String, RowCounts> loadCounts;

    RunPrinter(RunReport report) {
        this.run = report.run();
        this.definition = report.definition();
        this.steps = report.steps();
        this.loadCounts = report.loadCounts();
    }

    static String title(Run run, Definition definition) {
        Window window = run.values().window();

        return "Run " + run.batchId() + " of " + run.pipeline()
                + (window == null ? "" : ", window " + definition.pipeline().spell(window));
    }

    /** @param trouble where failures are told */
    void printResult(Lading lading, boolean json, PrintWriter out, PrintWriter trouble) {
        if (json) {
            out.println(Json.write(asJson()));
        } else {
            out.println();
            new CountsTable(definition, loadCounts).print(out);
            long rejected =
                    loadCounts.values().stream().mapToLong(RowCounts::rejected).sum();
            if (rejected > 0) {
                out.println("See the " + Printable.count(rejected) + " rejected " + (rejected == 1 ? "row" : "rows")
                        + ": " + lading.commandLine("rejects " + run.batchId()));
            }
            long outstanding = loadCounts.values().stream()
                    .mapToLong(RowCounts::outstanding)
                    .sum();
            if (outstanding > 0) {
                out.println("Of these, outstanding from earlier runs: " + Printable.count(outstanding));
            }
            out.println("Run " + run.batchId() + " " + run.status()
                    + (run.status().isEnded() && run.startedAt() != null
                            ? " in "
                                    + Printable.seconds(
                                            ObjectUtils.max(run.startedAt(), run.resumedAt()), run.completedAt())
                            : ""));
        }
        if (run.status() == RunStatus.FAILED) {
            printFailure(lading, trouble);
        } else if (run.status() == RunStatus.CANCELLED) {
            trouble.println(Printable.lines(String.valueOf(run.error())));
        }
    }

    void printSteps(PrintWriter out) {
        Rows table = Tables.of(out, STEPS, false);
        SetSteps sets = new SetSteps(definition);
        List<Reports.Step> shown = steps.stream()
                .filter(step -> !sets.isRoutine(step) || step.status() == StepStatus.RUNNING)
                .toList();
        shown.forEach(step -> table.add(Arrays.asList(
                step.name(),
                step.status(),
                step.attempts(),
                step.rows(),
                Printable.seconds(step.startedAt(), step.completedAt()),
                step.worker(),
                message(step))));
        table.end();
        sets.progress(steps)
                .forEach((set, progress) -> out.println(set + ": " + progress + ". --json has all their steps."));
    }

    private void printFailure(Lading lading, PrintWriter out) {
        List<Reports.Step> failed = steps.stream()
                .filter(step -> step.status() == StepStatus.FAILED)
                .toList();
        failed.stream()
                .limit(MOST_NAMED_STEPS)
                .forEach(step -> out.println(Printable.lines("\nStep " + step.name() + " failed:\n"
                        + String.valueOf(step.error()).indent(2)
                        + (step.code() == null ? "" : "  " + step.code() + ": see " + Runbook.section(step.code())))));
        if (failed.isEmpty()
                && steps.stream()
                        .anyMatch(step -> step.status() == StepStatus.SKIPPED
                                && String.valueOf(run.error()).startsWith(step.name() + ": "))) {
            out.println("What failed has been skipped. Go on with: " + lading.commandLine("resume " + run.batchId()));
            return;
        }
        if (failed.isEmpty()) {
            out.println(Printable.lines(String.valueOf(run.error())));
        }
        out.println();
        printNames(out, "Also failed: ", failed.stream().skip(MOST_NAMED_STEPS).toList());
        printNames(
                out,
                "Blocked: ",
                steps.stream()
                        .filter(step -> step.status() == StepStatus.BLOCKED)
                        .toList());
        definition
                .pipeline()
                .owner()
                .forEach((role, value) -> out.println(Printable.line("Owner's " + role + ": " + value)));
        out.println("Fix the cause, then go on with: " + lading.commandLine("resume " + run.batchId()));
    }

    private static void printNames(PrintWriter out, String label, List<Reports.Step> some) {
        if (!some.isEmpty()) {
            out.println(label
                    + some.stream()
                            .limit(MOST_NAMED_STEPS)
                            .map(Reports.Step::name)
                            .collect(joining(", "))
                    + (some.size() > MOST_NAMED_STEPS ? " and " + (some.size() - MOST_NAMED_STEPS) + " more" : ""));
        }
    }

    private Map<String, @Nullable Object> countsAsJson(Load load) {
        Map<String, @Nullable Object> fields =
                fields(CountsTable.HEADINGS, new CountsTable(definition, loadCounts).cells(load));
        fields.put(
                "outstanding",
                loadCounts.getOrDefault(load.name(), RowCounts.NONE).outstanding());
        return fields;
    }

    private Map<String, @Nullable Object> asJson() {
        Window window = run.values().window();
        return fields(
                List.of(
                        "batch_id",
                        "pipeline",
                        "status",
                        "window_start",
                        "window_end",
                        "started_at",
                        "completed_at",
                        "error",
                        "loads",
                        "steps"),
                Arrays.asList(
                        run.batchId(),
                        run.pipeline(),
                        run.status(),
                        iso(Window.startOf(window)),
                        iso(Window.endOf(window)),
                        iso(run.startedAt()),
                        iso(run.completedAt()),
                        run.error(),
                        definition.pipeline().loads().stream()
                                .map(this::countsAsJson)
                                .toList(),
                        steps.stream()
                                .map(step -> fields(
                                        List.of(
                                                "step",
                                                "status",
                                                "attempts",
                                                "rows",
                                                "started_at",
                                                "completed_at",
                                                "worker",
                                                "message",
                                                "code"),
                                        Arrays.asList(
                                                step.name(),
                                                step.status(),
                                                step.attempts(),
                                                step.rows(),
                                                iso(step.startedAt()),
                                                iso(step.completedAt()),
                                                step.worker(),
                                                message(step),
                                                step.code())))
                                .toList()));
    }

    private static Map<String, @Nullable Object> fields(List<String> names, List<? extends @Nullable Object> values) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        IntStream.range(0, names.size()).forEach(i -> fields.put(names.get(i), values.get(i)));
        return fields;
    }

    private static @Nullable String message(Reports.Step step) {
        return step.note() != null ? step.note() : step.error();
    }

    private static @Nullable String iso(@Nullable Instant time) {
        return time == null ? null : time.toString();
    }
}
