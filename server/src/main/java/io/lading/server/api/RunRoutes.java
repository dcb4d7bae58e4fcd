package io.lading.server.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.lading.common.control.Alert;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Lists;
import io.lading.common.control.Reports;
import io.lading.common.control.Run;
import io.lading.common.control.RunRow;
import io.lading.common.control.RunStatus;
import io.lading.common.control.StepStatus;
import io.lading.common.counts.RowCounts;
import io.lading.common.dag.Dag;
import io.lading.common.dag.Node;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.SqlStep;
import io.lading.common.lineage.Dataset;
import io.lading.server.http.Request;
import io.lading.server.http.Route;
import io.lading.server.query.Blocked;
import io.lading.server.query.RunReport;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looking at runs. */
record RunRoutes(Backend backend) {
    private static final int MOST_FAILURES = 20;

    /**
     * One run.
     *
     * @param window in the pipeline's zone
     * @param isLatest whether no later run has started, so that it can be resumed or reprocessed
     * @param blocked null unless a step has failed
     * @param undoneBy the runs that have undone its loads, or some of them
     *
     */
    record RunView(
            RunRow run,
            Instant now,
            String version,
            @Nullable String window,
            Map<String, String> params,
            Map<String, String> owner,

            boolean isLatest,
            Map<StepStatus, Long> steps,
            List<Failure> failures,
            @Nullable Blocked blocked,
            List<IdleLoad> idleLoads,
            boolean isUndo,
            List<Long> undoneBy,
            boolean hasExported,
            List<Lists.DriftRow> drift,
            List<LoadAccount> loads) {}

    record Failure(
            String step,
            String error,
            @Nullable String code,
            @Nullable String source) {}

    /** A load of files that took none. One that lacks a delivery has had none for the run's window. */
    record IdleLoad(String load, String reason, boolean lacksDelivery) {}

    /** Its dataset is the table as lineage names it. Its set is the entry with 'tables' that it belongs to. */
    record LoadAccount(
            String load,
            @Nullable String set,
            String source,
            String table,
            String dataset,
            String mode,
            RowCounts account) {}

    List<Route> routes() {
        return List.of(
                Route.get("/runs", "Runs, newest first")
                        .query("pipeline", "Only this one's.")
                        .query("status", "One or several, with commas between them.")
                        .paged(RunRow.class, request -> backend.store()
                                .lists()
                                .runs(request.textOrNull("pipeline"), statuses(request), request.paging())),
                Route.get("/runs/{run}", "One run, with its failures and its row counts")
                        .one(RunView.class, request -> view(report(request))),
                Route.get("/runs/{run}/steps", "Its steps, each after those that it waits for")
                        .paged(StepView.class, request -> request.paging()
                                .of(StepView.of(backend.store(), report(request)))),
                Route.get("/runs/{run}/attempts", "Its attempts, oldest first")
                        .paged(Lists.AttemptRow.class, request -> backend.store()
                                .lists()
                                .attempts(backend.run(request).batchId(), request.paging())));
    }

    private RunReport report(Request request) {
        return RunReport.read(backend.store(), backend.run(request).batchId());
    }

    private RunView view(RunReport report) {
        ControlStore store = backend.store();
        Run run = report.run();
        Pipeline pipeline = report.definition().pipeline();
        Map<String, String> sources = store.reports().sources(run.batchId());
        Alert.Subject subject = new Alert.Subject(report.definition(), run.projectFolder(), run.batchId(), null, null);
        return new RunView(
                store.lists().run(run.batchId()).orElseThrow(),
                store.overview().now(),
                run.versionHash(),
                Optional.ofNullable(run.values().window()).map(pipeline::spell).orElse(null),
                run.values().parameters(),
                pipeline.owner(),
                store.runs().isResumable(run),
                report.steps().stream().collect(groupingBy(Reports.Step::status, TreeMap::new, Collectors.counting())),
                report.steps().stream()
                        .filter(step -> step.status() == StepStatus.FAILED)
                        .limit(MOST_FAILURES)
                        .map(step -> new Failure(
                                step.name(),
                                String.valueOf(step.error()),
                                step.code(),
                                subject.atStep(step.name(), sources).source()))
                        .toList(),
                report.steps().stream().anyMatch(step -> step.status() == StepStatus.FAILED)
                        ? Blocked.by(run, store, store.pipelines().applied())
                        : null,
                idleLoads(report),
                report.definition().bundle().undoes(),
                store.lists().undosOf(run),
                hasExported(report),
                store.lists().drift(run.batchId()),
                pipeline.loads().stream()
                        .map(load -> new LoadAccount(
                                load.name(),
                                load.set().orElse(null),
                                load.source().label(),
                                load.target().table().toString(),
                                Dataset.targetOf(load).toString(),
                                load.target().mode().name().toLowerCase(Locale.ROOT),
                                report.loadCounts().getOrDefault(load.name(), RowCounts.NONE)))
                        .toList());
    }

    private static boolean hasExported(RunReport report) {
        Set<String> exports = report.definition().pipeline().steps().stream()
                .filter(step -> step.action() instanceof SqlStep.Export)
                .map(SqlStep::name)
                .collect(toSet());
        return report.steps().stream()
                .anyMatch(step -> step.status() == StepStatus.COMPLETED && exports.contains(step.name()));
    }

    private List<IdleLoad> idleLoads(RunReport report) {
        List<String> undelivered =
                backend.store().lists().stepsWithoutDelivery(report.run().batchId());
        Dag dag = report.definition().dag();
        // A step that was left out has had no attempt.
        return report.steps().stream()
                .filter(step -> undelivered.contains(step.name())
                        || (step.status() == StepStatus.SKIPPED && step.attempts() > 0))
                .flatMap(step -> dag.node(step.name()).map(Node::work).orElse(null) instanceof Node.LoadPart part
                                && part.choosesInput()
                                && part.load().source().isReplayable()
                        ? Stream.of(new IdleLoad(
                                part.load().name(),
                                requireNonNullElse(step.note(), ""),
                                undelivered.contains(step.name())))
                        : Stream.empty())
                .toList();
    }

    private static Set<RunStatus> statuses(Request request) {
        return request.text("status").stream()
                .flatMap(names -> Stream.of(names.split(",", -1)))
                .map(name -> Request.constant(RunStatus.class, name))
                .collect(toSet());
    }
}
