package io.lading.server.query;

import io.lading.common.connection.Connections;
import io.lading.common.control.Applied;
import io.lading.common.database.Migrations;
import io.lading.common.definition.Load;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.TableName;
import io.lading.common.error.UsageException;
import io.lading.common.lineage.Dataset;
import io.lading.common.lineage.Flow;
import io.lading.common.lineage.LineageGraph;
import io.lading.common.text.Suggestions;
import io.lading.engine.api.RowTrace;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers where a table, a column or a row came from and went to, by the applied pipelines. */
public record Tracer(List<Applied> pipelines, Connections connections) {

    public LineageGraph graph() {
        return new LineageGraph(pipelines.stream().map(Applied::definition).toList());
    }

    /** A table is written as in a definition, with CONNECTION: before it if several connections have one of that name. */
    public LineageGraph.Place place(String table, @Nullable String column) {
        Set<LineageGraph.Place> known = graph().places(column != null);
        Dataset dataset = dataset(table);
        LineageGraph.Place place =
                new LineageGraph.Place(dataset, column == null ? null : column.toLowerCase(Locale.ROOT));
        if (column != null && !known.contains(place)) {
            throw new UsageException("No lineage is known for the column '" + column + "' of " + dataset
                    + Suggestions.nearest(
                            column,
                            known.stream()
                                    .filter(each -> each.table().equals(dataset))
                                    .flatMap(each -> Stream.ofNullable(each.column()))
                                    .toList()));
        }
        return place;
    }

    public RowTrace.Result back(String table, String key, @Nullable Instant asOf) {
        Dataset dataset = dataset(table);
        Applied user = pipelines.stream()
                .filter(applied -> applied.pipeline().connections().contains(dataset.connection()))
                .findFirst()
                .orElseThrow(
                        () -> new UsageException("No pipeline writes " + dataset + ", so its rows have no lineage."));
        return trace(user, dataset.connection(), trace -> trace.back(TableName.ofIdentity(dataset.name()), key, asOf));
    }

    public RowTrace.Result forward(String name, String key) {
        Applied owner = pipelines.stream()
                .filter(applied -> applied.pipeline().load(name).isPresent())
                .findFirst()
                .orElseThrow(() -> new UsageException("No applied pipeline has a load '" + name + "'"
                        + Suggestions.nearest(
                                name,
                                pipelines.stream()
                                        .flatMap(applied -> applied.pipeline().loads().stream())
                                        .map(Load::name)
                                        .toList())));
        return trace(
                owner,
                owner.pipeline().load(name).orElseThrow().options().connection(),
                trace -> trace.forward(name, key));
    }

    private RowTrace.Result trace(Applied applied, String connection, Function<RowTrace, RowTrace.Result> way) {
        List<Load> loads = pipelines.stream()
                .flatMap(each -> each.pipeline().loads().stream())
                .filter(load -> load.options().connection().equals(connection))
                .toList();
        return connections
                .get(connection, applied.definition().resources(), applied.folder())
                .call(session -> Migrations.LEDGER.isPresent(session)
                        ? way.apply(new RowTrace(session, loads))
                        : new RowTrace.Result(List.of(), false));
    }

    private Dataset dataset(String written) {
        Set<Dataset> known = new TreeSet<>();
        pipelines.forEach(applied -> {
            Flow.of(applied.definition())
                    .forEach(flow -> Stream.of(flow.reads(), flow.writes()).forEach(known::addAll));
            applied.pipeline().steps().forEach(step -> Stream.ofNullable(step.lineage())
                    .flatMap(links -> Stream.of(links.from(), links.to()))
                    .forEach(table -> known.add(new Dataset(step.options().connection(), table.identity()))));
        });
        Optional<Dataset> files = known.stream()
                .filter(each ->
                        each.connection().equals(Dataset.FILES) && each.name().equals(written))
                .findFirst();
        if (files.isPresent()) {
            return files.get();
        }
        String connection = known.stream()
                .map(Dataset::connection)
                .filter(name -> written.startsWith(name + ":"))
                .findFirst()
                .orElse("");
        String name = TableName.parse(connection.isEmpty() ? written : written.substring(connection.length() + 1))
                .identity();
        return known.stream()
                .filter(each -> each.name().equals(name)
                        && (connection.isEmpty() || each.connection().equals(connection)))
                .min(Comparator.comparing(each -> !each.connection().equals(StepOptions.WAREHOUSE)))
                .orElseThrow(() -> new UsageException("No applied pipeline reads or writes " + written
                        + Suggestions.nearest(
                                name, known.stream().map(Dataset::toString).toList())));
    }
}
