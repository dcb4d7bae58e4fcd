package io.lading.server.api;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.lading.common.control.Applied;
import io.lading.common.control.Run;
import io.lading.common.dag.Access;
import io.lading.common.definition.Load;
import io.lading.common.lineage.Dataset;
import io.lading.common.lineage.LineageGraph;
import io.lading.engine.api.RowTrace;
import io.lading.server.http.Request;
import io.lading.server.http.Route;
import io.lading.server.query.Tracer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where tables, columns and rows came from, and where they went. */
record LineageRoutes(Backend backend) {

    /** One step's making of a table, or a column, from another. Around a table, its distance is negative upstream. */
    record Link(
            String from,
            @Nullable String fromColumn,
            String to,
            @Nullable String toColumn,
            String pipeline,
            String step,
            int distance) {
        static Link of(LineageGraph.Edge edge, int distance) {
            return new Link(
                    edge.from().table().toString(),
                    edge.from().column(),
                    edge.to().table().toString(),
                    edge.to().column(),
                    edge.pipeline(),
                    edge.step(),
                    distance);
        }
    }

    /** Its columns are those that have lineage. A table that a load fills names it, and the load's set if it has one. */
    record KnownTable(
            String name,
            boolean isFiles,
            List<String> columns,
            List<String> loads,
            @Nullable String set) {}

    /** Where a step's SQL could not be followed, so that the links of these tables, or of others, may be missing. */
    record Gap(String pipeline, String step, List<String> tables, List<String> unknowns) {}

    List<Route> routes() {
        return List.of(
                Route.get("/lineage/tables", "The tables and files that have lineage")
                        .paged(KnownTable.class, request -> request.paging().of(tables())),
                Route.get("/lineage", "The links between tables, or those upstream and downstream of one")
                        .query("table", "As the list of tables names it.")
                        .query("column", "One of that table's.")
                        .paged(Link.class, request -> request.paging().of(links(request))),
                Route.get("/lineage/gaps", "The steps whose SQL could not wholly be followed")
                        .paged(Gap.class, request -> request.paging().of(gaps())),
                Route.get("/trace/back", "From a table's row to its sources")
                        .requiredQuery("table", "")
                        .requiredQuery("key", "A key of several columns has bars between them.")
                        .query("run", "The row as it was after this run.")
                        .one(RowTrace.Result.class, request -> tracer().back(
                                        request.required("table"),
                                        request.required("key"),
                                        request.text("run")
                                                .map(backend::run)
                                                .map(Run::completedAt)
                                                .orElse(null))),
                Route.get("/trace/forward", "From a source's key to its outcome in every run")
                        .requiredQuery("load", "")
                        .requiredQuery("key", "As the source spells it.")
                        .one(RowTrace.Result.class, request -> tracer().forward(
                                        request.required("load"), request.required("key"))));
    }

    private List<KnownTable> tables() {
        Tracer tracer = tracer();
        LineageGraph graph = tracer.graph();
        Map<Dataset, List<LineageGraph.Place>> columns =
                graph.places(true).stream().collect(groupingBy(LineageGraph.Place::table));
        Map<Dataset, List<Load>> loads = tracer.pipelines().stream()
                .flatMap(applied -> applied.pipeline().loads().stream())
                .collect(groupingBy(Dataset::targetOf));
        return graph.places(false).stream()
                .map(LineageGraph.Place::table)
                .sorted()
                .map(table -> new KnownTable(
                        table.toString(),
                        table.connection().equals(Dataset.FILES),
                        columns.getOrDefault(table, List.of()).stream()
                                .map(place -> requireNonNull(place.column()))
                                .sorted()
                                .toList(),
                        loads.getOrDefault(table, List.of()).stream()
                                .map(Load::name)
                                .toList(),
                        loads.getOrDefault(table, List.of()).stream()
                                .flatMap(load -> load.set().stream())
                                .findFirst()
                                .orElse(null)))
                .toList();
    }

    private List<Gap> gaps() {
        List<Gap> gaps = new ArrayList<>();
        for (Applied applied : backend.store().pipelines().applied()) {
            applied.definition().bundle().footprints().forEach((step, found) -> {
                Access access = applied.definition().dag().access(step);
                if (!found.unknowns().isEmpty()) {
                    gaps.add(new Gap(
                            applied.name(),
                            step,
                            Stream.concat(access.reads().stream(), access.writes().stream())
                                    .map(table -> Dataset.of(table).toString())
                                    .distinct()
                                    .sorted()
                                    .toList(),
                            found.unknowns()));
                }
            });
        }
        return gaps;
    }

    private List<Link> links(Request request) {
        Tracer tracer = tracer();
        LineageGraph graph = tracer.graph();
        if (request.text("table").isEmpty() && request.text("column").isEmpty()) {
            return graph.tableEdges().stream().map(edge -> Link.of(edge, 0)).toList();
        }
        LineageGraph.Place start = tracer.place(request.required("table"), request.textOrNull("column"));
        return Stream.concat(
                        graph.upstream(start).stream().map(hop -> Link.of(hop.edge(), -hop.distance())),
                        graph.downstream(start).stream().map(hop -> Link.of(hop.edge(), hop.distance())))
                .toList();
    }

    private Tracer tracer() {
        return new Tracer(backend.store().pipelines().applied(), backend.connections());
    }
}
