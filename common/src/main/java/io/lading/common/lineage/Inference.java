package io.lading.common.lineage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.lading.common.dag.Node;
import io.lading.common.database.Database;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Definition;
import io.lading.common.definition.Footprint;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.error.LadingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds to definitions what their SQL is found to read and write in the databases as they are now. */
public final class Inference {
    private static final Logger LOG = LoggerFactory.getLogger(Inference.class);

    private final Function<String, Database> databases;
    private final Map<String, List<String>> planned = new HashMap<>();
    private final Map<String, CatalogSchema> schemas = new HashMap<>();
    private final Map<String, String> unreachable = new HashMap<>();

    /** The project's loads tell the columns of tables that do not exist yet. */
    public Inference(List<Definition> project, Function<String, Database> databases) {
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

    public Definition of(Definition definition) {
        Map<String, Footprint> footprints = new TreeMap<>();
        for (Node node : definition.dag().nodes()) {
            if (!node.options().enabled()) {
                continue;
            }
            if (node.work() instanceof Node.UserSql sql) {
                footprints.put(node.name(), infer(node.options().connection(), schema -> ofStep(sql.step(), schema)));
            } else if (node.work() instanceof Node.LoadPart part
                    && part.part() == Node.Part.STAGE
                    && part.load().source() instanceof DatabaseSource source) {
                footprints.put(
                        node.name(),
                        infer(
                                source.connection(),
                                schema -> Walk.ofQuery(
                                        source.query() != null
                                                ? source.query()
                                                : "SELECT * FROM "
                                                        + requireNonNull(source.table()).parts().stream()
                                                                .map(name -> '"' + name.replace("\"", "\"\"") + '"')
                                                                .collect(joining(".")),
                                        part.load().name(),
                                        schema)));
            }
        }
        return footprints.isEmpty()
                ? definition
                : ProjectReader.read(definition.bundle().with(footprints));
    }

    private static Footprint ofStep(SqlStep step, CatalogSchema schema) {
        if (step.action() instanceof SqlStep.Procedure procedure) {
            return Walk.ofProcedure(procedure.name(), schema);
        }
        return step.action() instanceof SqlStep.Script script
                ? Walk.ofScript(script.textByDialect().getOrDefault(schema.dialect(), ""), schema)
                : unknown("what a package or a job does");
    }

    /** Whatever goes wrong here, the project must run as it would without inference. */
    private Footprint infer(String connection, Function<CatalogSchema, Footprint> walk) {
        try {
            return unreachable.containsKey(connection)
                    ? unknown(unreachable.get(connection))
                    : walk.apply(schema(connection));
        } catch (RuntimeException | StackOverflowError e) {
            LOG.debug("SQL could not be analysed", e);
            return unknown(unreachable.getOrDefault(connection, "its SQL, which could not be analysed"));
        }
    }

    private CatalogSchema schema(String connection) {
        try {
            return schemas.computeIfAbsent(connection, name -> new CatalogSchema(databases.apply(name), planned));
        } catch (LadingException e) {
            unreachable.put(connection, "its SQL, since the connection '" + connection + "' could not be opened");
            throw e;
        }
    }

    private static Footprint unknown(String what) {
        return new Footprint(List.of(), List.of(), List.of(), List.of(what));
    }
}
