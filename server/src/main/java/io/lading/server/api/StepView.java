package io.lading.server.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.lading.common.control.ControlStore;
import io.lading.common.control.Lists;
import io.lading.common.control.Reports;
import io.lading.common.control.Run;
import io.lading.common.control.StepStatus;
import io.lading.common.dag.Dag;
import io.lading.common.dag.Node;
import io.lading.common.definition.Load;
import io.lading.server.query.RunReport;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a run.
 *
 * @param set the entry with 'tables' that its load belongs to
 * @param seconds over all its attempts, without the waits between them
 * @param rowsTotal 0 while it is not known
 * @param secondsLeft of a running step: by its pace so far, or else by how long it took in the last completed run
 * @param critical whether it is on the chain of steps that has decided the run's length
 */
record StepView(
        String name,
        @Nullable String load,
        @Nullable String set,
        StepStatus status,
        List<String> after,
        int attempts,
        @Nullable String worker,
        @Nullable Instant startedAt,
        @Nullable Instant completedAt,
        @Nullable Double seconds,
        @Nullable Long rows,
        long rowsDone,
        long rowsTotal,
        @Nullable Long chunkRows,
        @Nullable Long secondsLeft,
        boolean critical,
        @Nullable String error,
        @Nullable String code,
        @Nullable String note) {

    static List<StepView> of(ControlStore store, RunReport report) {
        Dag dag = report.definition().dag();
        Instant now = store.overview().now();
        Set<String> critical = criticalPath(dag, report.steps(), now);
        Map<String, Duration> usual =
                report.run().status().isActive() ? store.schedule().pastDurations(report.run()) : Map.of();
        Map<String, Duration> spent = timeAtWork(store, report.run(), now);
        return report.steps().stream()
                .map(step -> new StepView(
                        step.name(),
                        loadOf(dag, step).map(Load::name).orElse(null),
                        loadOf(dag, step).flatMap(Load::set).orElse(null),
                        step.status(),
                        dag.parents(step.name()),
                        step.attempts(),
                        step.worker(),
                        step.startedAt(),
                        step.completedAt(),
                        Optional.ofNullable(spent.get(step.name()))
                                .map(time -> time.toMillis() / 1000.0)
                                .orElse(null),
                        step.rows(),
                        step.rowsDone(),
                        step.rowsTotal(),
                        loadOf(dag, step).map(Load::batchRows).orElse(null),
                        secondsLeft(step, spent.get(step.name()), usual.get(step.name())),
                        critical.contains(step.name()),
                        step.error(),
                        step.code(),
                        step.note()))
                .toList();
    }

    private static Optional<Load> loadOf(Dag dag, Reports.Step step) {
        Node.Work work = dag.node(step.name()).map(Node::work).orElse(null);
        return Optional.ofNullable(
                work instanceof Node.LoadPart part ? part.load() : work instanceof Node.Undo undo ? undo.load() : null);
    }

    private static Map<String, Duration> timeAtWork(ControlStore store, Run run, Instant now) {
        return store.lists().attempts(run.batchId()).stream()
                .collect(Collectors.toMap(
                        Lists.AttemptRow::step,
                        attempt ->
                                Duration.between(attempt.startedAt(), requireNonNullElse(attempt.completedAt(), now)),
                        Duration::plus));
    }

    /** Back from the step that ended last, each time to the parent that ended last. */
    private static Set<String> criticalPath(Dag dag, List<Reports.Step> steps, Instant now) {
        Map<String, Instant> ends = new HashMap<>();
        steps.stream()
                .filter(step -> step.startedAt() != null)
                .forEach(step -> ends.put(
                        step.name(),
                        requireNonNullElse(
                                step.completedAt(), step.status().isEnded() ? requireNonNull(step.startedAt()) : now)));
        Function<Collection<String>, Optional<String>> last = names -> names.stream()
                .filter(ends::containsKey)
                .max(Comparator.comparing(name -> requireNonNull(ends.get(name))));
        return Stream.iterate(
                        last.apply(ends.keySet()),
                        Optional::isPresent,
                        step -> last.apply(dag.parents(step.orElseThrow())))
                .map(Optional::orElseThrow)
                .collect(toSet());
    }

    private static @Nullable Long secondsLeft(Reports.Step step, @Nullable Duration spent, @Nullable Duration usual) {
        if (step.status() != StepStatus.RUNNING || spent == null) {
            return null;
        }
        if (step.rowsDone() > 0 && step.rowsTotal() > 0) {
            return Math.round(spent.toMillis() / 1000.0 * (step.rowsTotal() - step.rowsDone()) / step.rowsDone());
        }
        return usual == null || usual.compareTo(spent) < 0
                ? null
                : usual.minus(spent).toSeconds();
    }
}
