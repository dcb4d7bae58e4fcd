package io.lading.server.query;

import io.lading.common.control.ControlStore;
import io.lading.common.control.Reports;
import io.lading.common.control.Run;
import io.lading.common.counts.RowCounts;
import io.lading.common.dag.Definition;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A run, its steps in the DAG's order, and its loads' counts in the file's. */
public record RunReport(Run run, Definition definition, List<Reports.Step> steps, Map<String, RowCounts> loadCounts) {
    public static RunReport read(ControlStore store, long batchId) {
        Run run = store.runs().find(batchId).orElseThrow();
        Definition definition = store.versions().get(run.versionHash());
        Map<String, Integer> places = new HashMap<>();
        definition.dag().nodes().forEach(node -> places.put(node.name(), places.size()));
        List<Reports.Step> steps = store.reports().steps(batchId).stream()
                .sorted(Comparator.comparing(step -> places.getOrDefault(step.name(), Integer.MAX_VALUE)))
                .toList();
        return new RunReport(run, definition, steps, store.reports().loadCounts(batchId));
    }
}
