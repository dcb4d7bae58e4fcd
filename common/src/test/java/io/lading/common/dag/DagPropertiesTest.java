package io.lading.common.dag;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lading.common.definition.Bundle;
import io.lading.common.definition.yaml.ProjectReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class DagPropertiesTest {
    private static final int STEPS = 9;

    /** Declared by the child's 'after', or by its reading the parent's table. */
    record Edge(int parent, int child, boolean byTable) {}

    record Graph(List<Integer> fileOrder, List<Edge> edges) {
        Stream<Edge> into(int step) {
            return edges.stream().filter(edge -> edge.child() == step);
        }

        Set<Integer> withAncestors(int step) {
            Set<Integer> found = new HashSet<>(Set.of(step));
            into(step).forEach(edge -> found.addAll(withAncestors(edge.parent())));
            return found;
        }

        long longestPathFrom(int step, List<Integer> durations) {
            return durations.get(step)
                    + edges.stream()
                            .filter(edge -> edge.parent() == step)
                            .mapToLong(edge -> longestPathFrom(edge.child(), durations))
                            .max()
                            .orElse(0);
        }

        Dag build() {
            String yaml = fileOrder.stream()
                    .map(step -> "  s%d: {sql: x, writes: [dw.s%1$d], after: [%s], reads: [%s]}\n"
                            .formatted(step, parents(step, false, "s"), parents(step, true, "DW.S")))
                    .collect(joining("", "pipeline: p\nsteps:\n", ""));
            return ProjectReader.read(Bundle.of("p", Map.of("p", yaml), null)).dag();
        }

        private String parents(int step, boolean byTable, String prefix) {
            return into(step)
                    .filter(edge -> edge.byTable() == byTable)
                    .map(edge -> prefix + edge.parent())
                    .distinct()
                    .collect(joining(", "));
        }
    }

    @Property(seed = "1", tries = 200)
    void stepsHaveTheirDeclaredParentsAndComeAfterThem(@ForAll("graphs") Graph graph) {
        Dag dag = graph.build();
        List<String> order = dag.nodes().stream().map(Node::name).toList();
        assertThat(order).containsExactlyInAnyOrderElementsOf(names(steps()));
        steps().forEach(step -> assertThat(dag.parents("s" + step))
                .containsExactlyInAnyOrderElementsOf(names(graph.into(step).map(Edge::parent))));
        graph.edges().forEach(edge -> assertThat(order).containsSubsequence("s" + edge.parent(), "s" + edge.child()));
    }

    @Property(seed = "2", tries = 200)
    void ancestorsAndDescendantsAreAllThatEdgesReach(
            @ForAll("graphs") Graph graph, @ForAll @IntRange(max = STEPS - 1) int step) {
        Dag dag = graph.build();
        assertThat(dag.withAncestors(List.of("s" + step))).isEqualTo(names(graph.withAncestors(step).stream()));
        assertThat(dag.withDescendants(List.of("s" + step)))
                .isEqualTo(
                        names(steps().filter(other -> graph.withAncestors(other).contains(step))));
    }

    @Property(seed = "3", tries = 200)
    void theRemainingPathIsTheLongestOne(
            @ForAll("graphs") Graph graph, @ForAll @Size(STEPS) List<@IntRange(max = 1000) Integer> durations) {
        Map<String, Long> paths =
                graph.build().remainingPaths(name -> (long) durations.get(Integer.parseInt(name.substring(1))));
        steps().forEach(step -> assertThat(paths).containsEntry("s" + step, graph.longestPathFrom(step, durations)));
    }

    @Property(seed = "4", tries = 200)
    void anEdgeBackToAnAncestorIsRefusedAsACycle(
            @ForAll("graphs") Graph graph, @ForAll boolean byTable, @ForAll @IntRange(max = STEPS) int pick) {
        Edge last = graph.edges().get(0);
        List<Integer> ancestors = List.copyOf(graph.withAncestors(last.parent()));
        int ancestor = ancestors.get(pick % ancestors.size());
        List<Edge> edges = new ArrayList<>(graph.edges());
        edges.add(new Edge(last.child(), ancestor, byTable));
        assertThatThrownBy(new Graph(graph.fileOrder(), edges)::build)
                .hasMessageContainingAll("form a cycle", "s" + ancestor + " waits for s" + last.child());
    }

    @Provide
    Arbitrary<Graph> graphs() {
        Arbitrary<Edge> edges = Arbitraries.integers().between(1, STEPS - 1).flatMap(child -> Combinators.combine(
                        Arbitraries.integers().between(0, child - 1), Arbitraries.of(false, true))
                .as((parent, byTable) -> new Edge(parent, child, byTable)));
        return Combinators.combine(
                        Arbitraries.shuffle(steps().toList()),
                        edges.list().ofMinSize(1).ofMaxSize(2 * STEPS))
                .as(Graph::new);
    }

    private static Stream<Integer> steps() {
        return IntStream.range(0, STEPS).boxed();
    }

    private static Set<String> names(Stream<Integer> steps) {
        return steps.map(step -> "s" + step).collect(toSet());
    }
}
