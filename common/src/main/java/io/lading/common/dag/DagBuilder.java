package io.lading.common.dag;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.lading.common.dag.Node.Part;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Footprint;
import io.lading.common.definition.Load;
import io.lading.common.definition.Lookup;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.TableName;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.traverse.BreadthFirstIterator;
import org.jgrapht.traverse.TopologicalOrderIterator;

/** Orders a pipeline's steps by after, reads, writes and lookups. Every name in an after list must exist. */
public final class DagBuilder {
    private final Pipeline pipeline;
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, List<String>> writers = new HashMap<>();
    private final Graph<String, Edge> graph = new DefaultDirectedGraph<>(Edge.class);

    private record Edge(String parent, String child, String reason) {}

    /** Steps that wait for one another. */
    public static final class CycleException extends LadingException {
        private final String step;

        private CycleException(String step, String message) {
            super(ErrorCode.INVALID_SETUP, message);
            this.step = step;
        }

        public String step() {
            return step;
        }
    }

    private DagBuilder(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    public static Dag build(Pipeline pipeline, Map<String, Footprint> footprints) {
        DagBuilder builder = new DagBuilder(pipeline);
        builder.addNodes();
        builder.addEdges();
        builder.refuseCycle();
        Map<String, Access> accesses = new LinkedHashMap<>();
        builder.nodes.forEach((name, node) ->
                accesses.put(name, builder.access(node, footprints.getOrDefault(name, Footprint.NONE))));
        Set<String> logs = builder.nodes.values().stream()
                .flatMap(node -> builder
                        .inferredKeys(
                                node.options().connection(),
                                footprints
                                        .getOrDefault(node.name(), Footprint.NONE)
                                        .logs())
                        .stream())
                .collect(toSet());
        return builder.sorted(accesses, builder.infer(accesses, logs));
    }

    private Access access(Node node, Footprint found) {
        StepOptions options = node.options();
        if (node.work() instanceof Node.UserSql sql) {
            return new Access(
                    options.declaresReads()
                            ? keys(options.connection(), options.reads())
                            : inferredKeys(options.connection(), found.reads()),
                    sql.step().declaresWrites() ? node.writes() : inferredKeys(options.connection(), found.writes()));
        }
        Node.LoadPart part = (Node.LoadPart) node.work();
        Load load = part.load();
        if (part.part() == Part.LOAD) {
            return new Access(
                    keys(
                            options.connection(),
                            load.lookups().stream().map(Lookup::table).toList()),
                    Set.of(key(options.connection(), load.target().table())));
        }
        String connection = load.source() instanceof DatabaseSource source ? source.connection() : options.connection();
        Stream<TableName> declared = Stream.concat(
                options.reads().stream(),
                load.source() instanceof DatabaseSource source ? Stream.ofNullable(source.table()) : Stream.empty());
        return new Access(
                !part.choosesInput()
                        ? Set.of()
                        : Stream.concat(
                                        keys(connection, declared.toList()).stream(),
                                        inferredKeys(connection, options.declaresReads() ? List.of() : found.reads())
                                                .stream())
                                .collect(toSet()),
                Set.of());
    }

    private Set<String> inferredKeys(String connection, List<String> identities) {
        return keys(connection, identities.stream().map(TableName::ofIdentity).toList());
    }

    /** A handler keeps just the steps that it was given to watch, and a load does not wait for itself. */
    private InferredOrder infer(Map<String, Access> accesses, Set<String> logs) {
        OrderInference inference = new OrderInference(accesses, logs);
        nodes.replaceAll((name, node) -> new Node(
                name,
                node.work(),
                node.options(),
                node.writes(),
                Stream.concat(
                                node.writes().stream(),
                                requireNonNull(accesses.get(name)).writes().stream()
                                        .filter(table ->
                                                !inference.isShared(table) && node.work() instanceof Node.UserSql))
                        .collect(Collectors.toUnmodifiableSet())));
        return inference.addTo(
                new OrderInference.Edges() {
                    @Override
                    public boolean has(String parent, String child) {
                        return graph.containsEdge(parent, child);
                    }

                    @Override
                    public boolean tryAdd(String parent, String child) {
                        // A reader of a load's view has to come before its rows are accepted.
                        Optional<String> accept =
                                requireNonNull(nodes.get(parent)).work() instanceof Node.LoadPart part
                                                && !part.load().hasTarget()
                                        ? Optional.of(
                                                Part.ACCEPT.stepName(part.load().name()))
                                        : Optional.empty();
                        if (leadsTo(child, parent)) {
                            return false;
                        }
                        connect(parent, child, "by inference");
                        accept.filter(step -> !leadsTo(step, lastPartOf(child)))
                                .ifPresent(step -> connect(lastPartOf(child), step, "as one of its readers"));
                        return true;
                    }
                },
                (parent, child) -> !lastPartOf(child).equals(parent)
                        && Stream.of(parent, child)
                                .noneMatch(step -> requireNonNull(nodes.get(step))
                                                .options()
                                                .when()
                                        == StepOptions.When.FAILED));
    }

    private boolean leadsTo(String from, String to) {
        for (Iterator<String> reached = new BreadthFirstIterator<>(graph, from); reached.hasNext(); ) {
            if (reached.next().equals(to)) {
                return true;
            }
        }
        return false;
    }

    private void addNodes() {
        for (Load load : pipeline.loads()) {
            // Even if it is among ignore_tables, a target has one writer at a time.
            String target = key(load.options().connection(), load.target().table());
            Set<String> written = new HashSet<>(Set.of(target));
            // Adding members to a dimension takes it too, but orders no other step.
            load.extendedDimensions()
                    .forEach(table -> written.add(key(load.options().connection(), table)));
            for (Node.LoadPart part : Node.LoadPart.allOf(load)) {
                boolean writes = part.part() == Part.LOAD;
                add(
                        new Node(part.stepName(), part, load.options(), writes ? written : Set.of()),
                        writes ? Set.of(target) : Set.of());
            }
        }
        for (SqlStep step : pipeline.steps()) {
            Set<String> written = keys(step.options().connection(), step.writes());
            add(new Node(step.name(), new Node.UserSql(step), step.options(), written), written);
        }
    }

    private void add(Node node, Set<String> tablesThatReadersWaitFor) {
        nodes.put(node.name(), node);
        graph.addVertex(node.name());
        tablesThatReadersWaitFor.forEach(table ->
                writers.computeIfAbsent(table, key -> new ArrayList<>()).add(node.name()));
    }

    private void addEdges() {
        for (Load load : pipeline.loads()) {
            String stage = Part.STAGE.stepName(load.name());
            String validate = Part.VALIDATE.stepName(load.name());
            String last = Part.LOAD.stepName(load.name());
            connect(stage, validate, "as part of the same load");
            Node.LoadPart.allOf(load).stream().filter(Node.LoadPart::isShard).forEach(shard -> {
                connect(stage, shard.stepName(), "as part of the same load");
                connect(shard.stepName(), validate, "as part of the same load");
            });
            connect(validate, last, "as part of the same load");
            connectDeclared(stage, last, load.options());
            connectWriters(
                    last,
                    last,
                    load.options().connection(),
                    load.lookups().stream().map(Lookup::table).toList(),
                    "looks up");
            if (load.source() instanceof DatabaseSource source) {
                connectWriters(
                        stage,
                        last,
                        source.connection(),
                        Stream.concat(Stream.ofNullable(source.table()), load.options().reads().stream())
                                .toList(),
                        "reads");
            }
        }
        for (SqlStep step : pipeline.steps()) {
            connectDeclared(step.name(), step.name(), step.options());
            if (step.action() instanceof SqlStep.Export export && export.table() != null) {
                connectWriters(
                        step.name(), step.name(), step.options().connection(), List.of(export.table()), "exports");
            }
        }
        pipeline.loads().stream().filter(load -> !load.hasTarget()).forEach(load -> {
            String offer = Part.LOAD.stepName(load.name());
            String accept = Part.ACCEPT.stepName(load.name());
            String view = load.target().table().name().toLowerCase(Locale.ROOT);
            pipeline.steps().stream()
                    .filter(step -> step.texts().stream().anyMatch(text -> text.toLowerCase(Locale.ROOT)
                            .matches("(?s).*\\b" + Pattern.quote(view) + "\\b.*")))
                    .forEach(step -> connect(offer, step.name(), "because its SQL names " + view));
            Graphs.successorListOf(graph, offer)
                    .forEach(reader -> connect(lastPartOf(reader), accept, "as one of its readers"));
            connect(offer, accept, "as part of the same load");
        });
    }

    private String lastPartOf(String step) {
        return requireNonNull(nodes.get(step)).work() instanceof Node.LoadPart part
                ? Part.LOAD.stepName(part.load().name())
                : step;
    }

    private void connectDeclared(String first, String last, StepOptions options) {
        for (String name : options.after()) {
            connect(nodes.containsKey(name) ? name : Part.LOAD.stepName(name), first, "by its 'after'");
            Optional.ofNullable(nodes.get(name)).stream()
                    .flatMap(node -> node.shards().stream())
                    .forEach(shard -> connect(shard, first, "by its 'after'"));
        }
        connectWriters(first, last, options.connection(), options.reads(), "reads");
    }

    private void connectWriters(String reader, String self, String connection, List<TableName> tables, String verb) {
        for (TableName table : tables) {
            keys(connection, List.of(table)).stream()
                    .flatMap(key -> writers.getOrDefault(key, List.of()).stream())
                    .filter(writer -> !writer.equals(self))
                    .forEach(writer -> connect(writer, reader, "because it " + verb + " " + table));
        }
    }

    private void connect(String parent, String child, String reason) {
        graph.addEdge(parent, child, new Edge(parent, child, reason));
    }

    private Set<String> keys(String connection, List<TableName> tables) {
        return tables.stream()
                .filter(table -> pipeline.ignoredTables().stream()
                        .noneMatch(ignored -> ignored.identity().equals(table.identity())))
                .map(table -> key(connection, table))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** A load's view is known by its name alone, since the staging schema is a setting. */
    private String key(String connection, TableName table) {
        return connection + "/"
                + pipeline.loads().stream()
                        .filter(load -> !load.hasTarget())
                        .map(load -> load.target().table())
                        .filter(view -> view.name().equalsIgnoreCase(table.name()))
                        .findFirst()
                        .orElse(table)
                        .identity();
    }

    private void refuseCycle() {
        Map<String, Set<String>> knots = new HashMap<>();
        new KosarajuStrongConnectivityInspector<>(graph)
                .stronglyConnectedSets()
                .forEach(knot -> knot.forEach(step -> knots.put(step, knot)));
        for (Edge edge : graph.edgeSet()) {
            if (knots.getOrDefault(edge.parent(), Set.of()).contains(edge.child())) {
                List<Edge> cycle = new ArrayList<>(List.of(edge));
                cycle.addAll(BFSShortestPath.findPathBetween(graph, edge.child(), edge.parent())
                        .getEdgeList());
                throw new CycleException(edge.child(), describe(cycle));
            }
        }
    }

    private static String describe(List<Edge> cycle) {
        return "these steps form a cycle: "
                + cycle.stream().map(Edge::parent).collect(joining(" -> ")) + " -> "
                + cycle.get(0).parent()
                + cycle.stream()
                        .map(edge -> "\n    " + edge.child() + " waits for " + edge.parent() + " " + edge.reason())
                        .collect(joining())
                + "\n  Take one of these out of its 'after' or 'reads', or list the table in 'ignore_tables'.";
    }

    /** Keeps the order of the file wherever the edges allow it. */
    private Dag sorted(Map<String, Access> accesses, InferredOrder inferred) {
        Map<String, Integer> declared = new HashMap<>();
        nodes.keySet().forEach(name -> declared.put(name, declared.size()));
        List<Node> order = new ArrayList<>();
        Map<String, List<String>> parents = new HashMap<>();
        new TopologicalOrderIterator<>(graph, Comparator.comparing(name -> declared.getOrDefault(name, 0)))
                .forEachRemaining(name -> {
                    order.add(requireNonNull(nodes.get(name)));
                    parents.put(name, List.copyOf(Graphs.predecessorListOf(graph, name)));
                });
        return new Dag(order, parents, accesses, inferred);
    }
}
