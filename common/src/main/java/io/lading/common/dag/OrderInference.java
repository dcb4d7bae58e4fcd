package io.lading.common.dag;

import static java.util.Objects.requireNonNull;

import io.lading.common.definition.Footprint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;

/** Adds the edges that inferred reads and writes call for, after all declared ones, and never a cycle. */
final class OrderInference {

    private final Map<String, Access> accesses;
    private final Set<String> logs;
    private final Map<String, List<String>> writers = new HashMap<>();

    /** The graph so far. */
    interface Edges {
        boolean has(String parent, String child);

        /** False, with nothing added, if it would close a cycle. */
        boolean tryAdd(String parent, String child);
    }

    /** The accesses are in the order of the file. */
    OrderInference(Map<String, Access> accesses, Set<String> logs) {
        this.logs = logs;
        this.accesses = accesses;
        accesses.forEach((step, access) -> access.writes()
                .forEach(table -> writers.computeIfAbsent(table, none -> new ArrayList<>())
                        .add(step)));
    }

    boolean isShared(String table) {
        return logs.contains(table) || writersOf(table).size() > Footprint.MOST_WRITERS;
    }

    /** It draws an edge only between steps that the test lets it order. */
    InferredOrder addTo(Edges graph, BiPredicate<String, String> mayOrder) {
        Map<String, Integer> places = new HashMap<>();
        accesses.keySet().forEach(step -> places.put(step, places.size()));
        List<InferredOrder.Edge> wanted = new ArrayList<>();
        accesses.forEach((reader, access) -> new TreeSet<>(access.reads()).forEach(table -> writersOf(table).stream()
                .filter(writer ->
                        !writer.equals(reader) && mayOrder.test(writer, reader) && feeds(writer, reader, table))
                .forEach(writer -> wanted.add(new InferredOrder.Edge(writer, reader, table)))));
        // In a cycle, what gives way is first a table with many writers, and then an edge against the order of the
        // file.
        wanted.sort(Comparator.comparing(
                        (InferredOrder.Edge edge) -> writersOf(edge.table()).size())
                .thenComparing(edge -> places.getOrDefault(edge.parent(), 0) > places.getOrDefault(edge.child(), 0)));
        List<InferredOrder.Edge> added = new ArrayList<>();
        List<InferredOrder.Edge> dropped = new ArrayList<>();
        wanted.stream()
                .filter(edge -> !graph.has(edge.parent(), edge.child()))
                .forEachOrdered(edge -> (graph.tryAdd(edge.parent(), edge.child()) ? added : dropped).add(edge));
        return new InferredOrder(
                added,
                dropped,
                writers.keySet().stream().filter(this::isShared).sorted().toList());
    }

    /** A step that reads what it updates waits for those that only fill the table, but not for others like itself. */
    private boolean feeds(String writer, String reader, String table) {
        return !requireNonNull(accesses.get(reader)).writes().contains(table)
                || (!isShared(table)
                        && !requireNonNull(accesses.get(writer)).reads().contains(table));
    }

    private List<String> writersOf(String table) {
        return writers.getOrDefault(table, List.of());
    }
}
