package io.lading.server.query;

import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Run;
import io.lading.common.control.StepStatus;
import io.lading.common.dag.Dag;
import io.lading.common.dag.Node;
import io.lading.common.definition.Trigger;
import io.lading.common.lineage.Dataset;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a run's failed steps keep from happening.
 *
 * @param steps the first of those that wait for them
 * @param tables the first of those that the failed and the waiting steps write
 * @param pipelines those that one of these tables triggers
 */
public record Blocked(
        long batchId, int stepCount, List<String> steps, int tableCount, List<String> tables, List<String> pipelines) {
    private static final int MOST_NAMED = 5;

    public static Blocked by(Run run, ControlStore store, List<Applied> applied) {
        Dag dag = store.versions().get(run.versionHash()).dag();
        Set<String> blocked = Set.copyOf(store.lists().stepsIn(run.batchId(), StepStatus.BLOCKED));
        List<String> steps =
                dag.nodes().stream().map(Node::name).filter(blocked::contains).toList();
        List<String> unfinished = Stream.concat(
                        store.lists().stepsIn(run.batchId(), StepStatus.FAILED).stream(), steps.stream())
                .toList();
        Set<String> tables = unfinished.stream()
                .flatMap(step -> dag.access(step).writes().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        // Only a declared table fires a trigger.
        Set<String> declared = unfinished.stream()
                .flatMap(step -> dag.node(step).stream())
                .flatMap(node -> node.writes().stream())
                .collect(Collectors.toSet());
        return new Blocked(
                run.batchId(),
                steps.size(),
                steps.stream().limit(MOST_NAMED).toList(),
                tables.size(),
                tables.stream()
                        .limit(MOST_NAMED)
                        .map(table -> Dataset.of(table).toString())
                        .toList(),
                applied.stream()
                        .filter(other -> !other.name().equals(run.pipeline())
                                && other.causes(Trigger.WrittenTable.class).stream()
                                        .anyMatch(cause -> declared.contains(cause.table())))
                        .map(Applied::name)
                        .toList());
    }
}
