package io.lading.common.lineage;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.lading.common.dag.Definition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How tables, or their columns, feed one another across pipelines. */
public final class LineageGraph {
    private final List<Edge> tables;
    private final List<Edge> columns;

    /** A table, or one of its columns. */
    public record Place(Dataset table, @Nullable String column) {
        @Override
        public String toString() {
            return table + (column == null ? "" : " [" + column + "]");
        }
    }

    public record Edge(Place from, Place to, String pipeline, String step) {}

    /** An edge, and how many steps it is from where the trace began. */
    public record Hop(int distance, Edge edge) {}

    public LineageGraph(List<Definition> definitions) {
        List<Flow> flows = definitions.stream()
                .flatMap(definition -> Flow.of(definition).stream())
                .toList();
        // A log would join every table to every other.
        Set<Dataset> logs = definitions.stream()
                .flatMap(definition -> definition.dag().inferred().sharedTables().stream())
                .map(Dataset::of)
                .collect(toSet());
        this.tables = flows.stream()
                .flatMap(flow -> flow.writes().stream().flatMap(written -> flow.reads().stream()
                        .filter(read -> !read.equals(written)
                                && !(logs.contains(read) && flow.writes().contains(read)))
                        .map(read -> new Edge(
                                new Place(read, null), new Place(written, null), flow.pipeline(), flow.step()))))
                .toList();
        this.columns = flows.stream()
                .flatMap(flow -> flow.columns().stream()
                        .map(each -> new Edge(
                                new Place(each.fromTable(), each.fromColumn()),
                                new Place(each.table(), each.column()),
                                flow.pipeline(),
                                flow.step())))
                .toList();
    }

    public List<Edge> tableEdges() {
        return tables;
    }

    /** The tables, or the columns, that have any lineage. */
    public Set<Place> places(boolean ofColumns) {
        return (ofColumns ? columns : tables)
                .stream().flatMap(edge -> Stream.of(edge.from(), edge.to())).collect(toSet());
    }

    public List<Hop> upstream(Place start) {
        return walk(start, Edge::to, Edge::from);
    }

    public List<Hop> downstream(Place start) {
        return walk(start, Edge::from, Edge::to);
    }

    private List<Hop> walk(Place start, Function<Edge, Place> near, Function<Edge, Place> far) {
        Map<Place, List<Edge>> edges =
                (start.column() == null ? tables : columns).stream().collect(groupingBy(near));
        Set<Place> seen = new HashSet<>(Set.of(start));
        List<Hop> hops = new ArrayList<>();
        List<Place> frontier = List.of(start);
        for (int distance = 1; !frontier.isEmpty(); distance++) {
            List<Edge> next = frontier.stream()
                    .flatMap(place -> edges.getOrDefault(place, List.of()).stream())
                    .toList();
            for (Edge edge : next) {
                hops.add(new Hop(distance, edge));
            }
            frontier = next.stream().map(far).filter(seen::add).toList();
        }
        return hops;
    }
}
