package io.lading.common.lineage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.database.Database;
import io.lading.common.database.DatabaseException;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Footprint;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.TableName;
import io.lading.common.definition.yaml.ProjectReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds to definitions what their SQL is found to read and write in the databases as they are now. */
public final class Inference {
    private static final Logger LOG = LoggerFactory.getLogger(Inference.class);

    private final Function<String, Database> databases;
    private final Map<String, List<String>> planned = new HashMap<>();
    private final Map<String, CatalogSchema> schemas = new HashMap<>();
    private final Set<String> unreachable = new HashSet<>();

    /** The project's loads tell the columns of tables that do not exist yet. */
    private Inference(List<Definition> project, Function<String, Database> databases) {
        this.databases = databases;
        project.stream()
                .flatMap(definition -> definition.pipeline().loads().stream())
                .filter(load -> !load.columns().isEmpty())
                .forEach(load -> planned.put(
                        load.target().table().identity(),
                        Stream.of(
                                        Stream.ofNullable(load.target().surrogate()),
                                        load.storedColumns().stream(),
                                        load.target().managedColumns().stream())
                                .flatMap(some -> some)
                                .toList()));
    }

    /** Where a database cannot be asked, a step keeps what the version before it had, so that an outage costs no order. */
    public static List<Definition> of(
            List<Definition> project, List<Definition> before, Function<String, Database> databases) {
        Inference inference = new Inference(project, databases);
        List<Map<String, Footprint>> found = project.stream()
                .map(definition -> inference.footprints(
                        definition,
                        before.stream()
                                .filter(old -> old.pipeline()
                                        .name()
                                        .equals(definition.pipeline().name()))
                                .findFirst()
                                .map(old -> old.bundle().footprints())
                                .orElse(Map.of())))
                .toList();
        Map<String, Long> writers = found.stream()
                .flatMap(each -> each.values().stream())
                .flatMap(footprint -> footprint.writes().stream())
                .collect(groupingBy(table -> table, Collectors.counting()));
        found.forEach(footprints -> footprints.replaceAll((step, own) -> new Footprint(
                own.reads(),
                own.writes(),
                own.columns(),
                own.unknowns(),
                own.writes().stream()
                        .filter(table -> writers.getOrDefault(table, 0L) > Footprint.MOST_WRITERS)
                        .toList())));
        return IntStream.range(0, project.size())
                .mapToObj(i -> found.get(i).isEmpty()
                        ? project.get(i)
                        : ProjectReader.read(project.get(i).bundle().with(found.get(i))))
                .toList();
    }

    private Map<String, Footprint> footprints(Definition definition, Map<String, Footprint> before) {
        Map<String, Footprint> footprints = new TreeMap<>();
        for (Node node : definition.dag().nodes()) {
            if (!node.options().enabled()) {
                continue;
            }
            if (node.work() instanceof Node.LoadPart part
                    && part.load().member().isPresent()) {
                // Its listing has told it.
                Optional.ofNullable(definition.bundle().footprints().get(node.name()))
                        .ifPresent(known -> footprints.put(node.name(), known));
            } else if (node.work() instanceof Node.UserSql sql) {
                footprints.put(
                        node.name(),
                        infer(
                                node.options().connection(),
                                before.get(node.name()),
                                schema -> ofStep(sql.step(), schema)));
            } else if (node.work() instanceof Node.LoadPart part
                    && part.choosesInput()
                    && part.load().source() instanceof DatabaseSource source) {
                footprints.put(
                        node.name(),
                        infer(
                                source.connection(),
                                before.get(node.name()),
                                schema -> Walk.ofQuery(
                                        requireNonNullElseGet(
                                                source.query(), () -> allOf(requireNonNull(source.table()))),
                                        part.load().name(),
                                        schema)));
            }
        }
        return footprints;
    }

    private static Footprint ofStep(SqlStep step, CatalogSchema schema) {
        if (step.action() instanceof SqlStep.Procedure procedure) {
            return Walk.ofProcedure(procedure.name(), schema);
        }
        if (step.action() instanceof SqlStep.Export export) {
            return Walk.ofQuery(
                    requireNonNullElseGet(export.query(), () -> allOf(requireNonNull(export.table()))),
                    step.name(),
                    schema);
        }
        return step.action() instanceof SqlStep.Script script
                ? Walk.ofScript(script.textByDialect().getOrDefault(schema.dialect(), ""), schema)
                : unknown(
                        step.action() instanceof SqlStep.Command
                                ? "what a command does"
                                : "what a package or a job does");
    }

    private static String allOf(TableName table) {
        return table.parts().stream()
                .map(name -> '"' + name.replace("\"", "\"\"") + '"')
                .collect(joining(".", "SELECT * FROM ", ""));
    }

    /** Whatever goes wrong here, the project must run as it would without inference. */
    private Footprint infer(String connection, @Nullable Footprint before, Function<CatalogSchema, Footprint> walk) {
        try {
            if (!unreachable.contains(connection)) {
                return walk.apply(schema(connection));
            }
        } catch (RuntimeException | StackOverflowError e) {
            if (schemas.containsKey(connection)
                    && !(e instanceof DatabaseException error && error.code().isTemporary())) {
                LOG.debug("SQL could not be analysed", e);
                return unknown("its SQL, which could not be analysed");
            }
            unreachable.add(connection);
            LOG.warn(
                    "The order of the steps on '{}' could not be inferred, so it is as declared and as applied before. Apply again once this is mended: {}",
                    connection,
                    e.getMessage());
        }
        return requireNonNullElse(
                before, unknown("its SQL, since the connection '" + connection + "' could not be opened"));
    }

    private CatalogSchema schema(String connection) {
        return schemas.computeIfAbsent(connection, name -> new CatalogSchema(databases.apply(name), planned));
    }

    private static Footprint unknown(String what) {
        return new Footprint(List.of(), List.of(), List.of(), List.of(what), List.of());
    }
}
