package io.lading.common.lineage;

import io.lading.common.dag.Access;
import io.lading.common.dag.Dag;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.definition.Column;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Footprint;
import io.lading.common.definition.Load;
import io.lading.common.definition.Lookup;
import io.lading.common.definition.SqlStep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one step moves from where to where. A load's flow is that of its load step. */
public record Flow(String pipeline, String step, List<Dataset> reads, List<Dataset> writes, List<Derivation> columns) {

    /** A column's values come, among others, from another's. Names are in lower case. */
    public record Derivation(Dataset table, String column, Dataset fromTable, String fromColumn) {}

    public static List<Flow> of(Definition definition) {
        return definition.dag().nodes().stream()
                .filter(node -> node.options().enabled())
                .flatMap(node -> node.work() instanceof Node.LoadPart part
                        ? Stream.of(part)
                                .filter(each -> each.part() == Node.Part.LOAD)
                                .map(each -> ofLoad(definition, node, each.load()))
                        : Stream.of(ofStep(definition, node)))
                .toList();
    }

    private static Flow ofStep(Definition definition, Node node) {
        Access access = definition.dag().access(node.name());
        Function<String, Dataset> table = identity -> new Dataset(node.options().connection(), identity);
        if (node.work() instanceof Node.UserSql sql && sql.step().action() instanceof SqlStep.Export export) {
            Dataset file = new Dataset(Dataset.FILES, export.file().text());
            return new Flow(
                    definition.pipeline().name(),
                    node.name(),
                    datasets(access.reads().stream()),
                    List.of(file),
                    footprint(definition, node.name()).columns().stream()
                            .map(found -> new Derivation(
                                    file, found.column(), table.apply(found.fromTable()), found.fromColumn()))
                            .toList());
        }
        List<Dataset> writes = datasets(access.writes().stream());
        return new Flow(
                definition.pipeline().name(),
                node.name(),
                datasets(access.reads().stream()),
                writes,
                footprint(definition, node.name()).columns().stream()
                        .map(found -> new Derivation(
                                table.apply(found.table()),
                                found.column(),
                                table.apply(found.fromTable()),
                                found.fromColumn()))
                        .filter(derivation -> writes.contains(derivation.table()))
                        .toList());
    }

    private static Flow ofLoad(Definition definition, Node node, Load load) {
        String stage = Node.Part.STAGE.stepName(load.name());
        Dag dag = definition.dag();
        Dataset target = datasets(dag.access(node.name()).writes().stream()).get(0);
        List<Dataset> reads = new ArrayList<>(
                datasets(Stream.of(stage, node.name()).flatMap(step -> dag.access(step).reads().stream())));
        // Where each of the load's own columns comes from.
        Map<String, List<Derivation>> own = new LinkedHashMap<>();
        if (load.source() instanceof DatabaseSource source) {
            for (Footprint.Derivation found : footprint(definition, stage).columns()) {
                Stream<String> names = load.columns().isEmpty()
                        ? Stream.of(found.column())
                        : load.columns().stream()
                                .filter(column ->
                                        Column.normalize(column.header()).equals(Column.normalize(found.column())))
                                .map(Column::name);
                names.forEach(name -> add(
                        own,
                        new Derivation(
                                target,
                                lower(name),
                                new Dataset(source.connection(), found.fromTable()),
                                found.fromColumn())));
            }
        } else {
            Dataset files = new Dataset(Dataset.FILES, load.source().label());
            reads.add(0, files);
            load.columns()
                    .forEach(column -> add(
                            own,
                            new Derivation(
                                    target,
                                    lower(column.name()),
                                    files,
                                    column.position() > 0
                                            ? String.valueOf(column.position())
                                            : lower(column.header()))));
        }
        load.derive().forEach((name, sql) -> List.copyOf(own.keySet()).stream()
                .filter(input -> Pattern.compile("(?i)(?<![\\w:])" + Pattern.quote(input) + "(?![\\w(])")
                        .matcher(sql.replaceAll("'[^']*+'", ""))
                        .find())
                .forEach(input -> inherit(own, input, lower(name))));
        for (Lookup lookup : load.lookups()) {
            add(
                    own,
                    new Derivation(
                            target,
                            lower(lookup.name()),
                            new Dataset(target.connection(), lookup.table().identity()),
                            lower(lookup.take())));
            lookup.inputs().forEach(input -> inherit(own, lower(input), lower(lookup.name())));
        }
        load.columns().stream().filter(column -> !column.store()).forEach(column -> own.remove(lower(column.name())));
        return new Flow(
                definition.pipeline().name(),
                node.name(),
                reads,
                List.of(target),
                own.values().stream().flatMap(List::stream).distinct().toList());
    }

    private static void inherit(Map<String, List<Derivation>> own, String input, String column) {
        List.copyOf(own.getOrDefault(input, List.of()))
                .forEach(each -> add(own, new Derivation(each.table(), column, each.fromTable(), each.fromColumn())));
    }

    private static void add(Map<String, List<Derivation>> own, Derivation derivation) {
        own.computeIfAbsent(derivation.column(), none -> new ArrayList<>()).add(derivation);
    }

    private static Footprint footprint(Definition definition, String step) {
        return definition.bundle().footprints().getOrDefault(step, Footprint.NONE);
    }

    private static List<Dataset> datasets(Stream<String> keys) {
        return keys.map(Dataset::of).distinct().sorted().toList();
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
