package io.lading.coordinator.outcome;

import io.lading.common.control.ControlStore;
import io.lading.common.control.Reports;
import io.lading.common.control.Run;
import io.lading.common.control.StepStatus;
import io.lading.common.counts.RowCounts;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run that has ended, with what it did. */
record EndedRun(Run run, Definition definition, Map<String, Reports.Step> steps, Map<String, RowCounts> loadCounts) {
    static EndedRun read(ControlStore store, Run run) {
        return new EndedRun(
                run,
                store.versions().get(run.versionHash()),
                store.reports().steps(run.batchId()).stream()
                        .collect(Collectors.toMap(Reports.Step::name, step -> step)),
                store.reports().loadCounts(run.batchId()));
    }

    /** In the DAG's order. */
    List<Reports.Step> failedSteps() {
        return definition.dag().nodes().stream()
                .flatMap(node -> Stream.ofNullable(steps.get(node.name())))
                .filter(step -> step.status() == StepStatus.FAILED)
                .toList();
    }

    /** Whether a step has changed the table, and none that writes it was left undone. */
    boolean hasWritten(String table) {
        List<Node> writers = definition.dag().nodes().stream()
                .filter(node -> node.writes().contains(table))
                .toList();
        return writers.stream().allMatch(node -> is(node, StepStatus.COMPLETED) || is(node, StepStatus.SKIPPED))
                && writers.stream().anyMatch(node -> is(node, StepStatus.COMPLETED) && changedRows(node));
    }

    private boolean is(Node node, StepStatus status) {
        Reports.Step step = steps.get(node.name());
        return step != null && step.status() == status;
    }

    /** Users' SQL is taken at its word. */
    private boolean changedRows(Node node) {
        if (!(node.work() instanceof Node.LoadPart part)) {
            return true;
        }
        RowCounts counts = loadCounts.getOrDefault(part.load().name(), RowCounts.NONE);
        return counts.inserted() + counts.updated() + counts.deleted() > 0;
    }
}
