package io.lading.common.dag;

import io.lading.common.definition.Load;
import io.lading.common.definition.StepOptions;
import io.lading.common.error.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The steps of an undo: one for each load, each after the one before. */
public final class UndoOrder {
    private UndoOrder() {}

    public static Dag of(Definition definition, List<String> loads) {
        List<Node> nodes = new ArrayList<>();
        Map<String, List<String>> parents = new HashMap<>();
        Map<String, Access> accesses = new HashMap<>();
        for (String name : loads) {
            Load load = definition
                    .pipeline()
                    .load(name)
                    .orElseThrow(() -> new UsageException("The pipeline no longer has the load '" + name + "'."));
            Node loading = definition.dag().node(Node.Part.LOAD.stepName(name)).orElseThrow();
            StepOptions own = load.options();
            Node node = new Node(
                    "undo_" + name,
                    new Node.Undo(load),
                    new StepOptions(
                            own.connection(),
                            own.retries(),
                            null,
                            own.pool(),
                            own.priority(),
                            StepOptions.When.SUCCEEDED,
                            true,
                            List.of(),
                            List.of(),
                            true,
                            null),
                    loading.writes());
            parents.put(
                    node.name(),
                    nodes.isEmpty()
                            ? List.of()
                            : List.of(nodes.get(nodes.size() - 1).name()));
            accesses.put(
                    node.name(),
                    new Access(Set.of(), definition.dag().access(loading.name()).writes()));
            nodes.add(node);
        }
        return new Dag(nodes, parents, accesses, definition.dag().inferred());
    }
}
