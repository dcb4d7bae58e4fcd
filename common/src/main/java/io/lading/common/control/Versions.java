package io.lading.common.control;

import io.lading.common.dag.Definition;
import io.lading.common.database.Database;
import io.lading.common.database.Session;
import io.lading.common.database.Slices;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.lineage.Flow;
import io.lading.common.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Definitions, stored by content hash. */
public final class Versions {
    private static final int KEPT_PARSED = 1024;

    private static final int ROWS_PER_STATEMENT = 250;

    private final Database database;
    private final SqlFile sql;
    private final Map<String, Definition> parsed = new ConcurrentHashMap<>();

    Versions(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    /** It may be one that is not {@link Definition#isReadable}. */
    public Definition get(String hash) {
        Definition known = parsed.get(hash);
        return known != null ? known : database.call(session -> get(session, hash));
    }

    Definition get(Session session, String hash) {
        Definition known = parsed.get(hash);
        return known != null
                ? known
                : remember(session.first(
                                sql.get("version").with("hash", hash),
                                row -> ProjectReader.readStored(hash, row.text("pipeline_name"), row.text("content")))
                        .orElseThrow());
    }

    /** Stores it with its lineage, unless it is there. */
    void store(Session session, Definition definition) {
        String hash = definition.hash();
        if (session.execute(sql.get("store-version")
                        .with("hash", hash)
                        .with("pipeline", definition.pipeline().name())
                        .with("content", Json.write(definition.bundle())))
                == 0) {
            return;
        }
        List<Sql> tables = new ArrayList<>();
        List<Sql> columns = new ArrayList<>();
        for (Flow flow : Flow.of(definition)) {
            flow.reads()
                    .forEach(table -> tables.add(
                            Sql.of("({}, {}, 'READ', {}, {})", hash, flow.step(), table.connection(), table.name())));
            flow.writes()
                    .forEach(table -> tables.add(Sql.of(
                            "({}, {}, 'WRITTEN', {}, {})", hash, flow.step(), table.connection(), table.name())));
            flow.columns()
                    .forEach(each -> columns.add(Sql.of(
                            "({}, {}, {}, {}, {}, {}, {}, {})",
                            hash,
                            flow.step(),
                            each.table().connection(),
                            each.table().name(),
                            each.column(),
                            each.fromTable().connection(),
                            each.fromTable().name(),
                            each.fromColumn())));
        }
        Map.of("add-tables", tables, "add-columns", columns)
                .forEach((statement, rows) -> Slices.of(rows, ROWS_PER_STATEMENT)
                        .forEach(some -> session.execute(sql.get(statement).with("rows", Sql.join(", ", some)))));
    }

    Definition remember(Definition definition) {
        if (parsed.size() > KEPT_PARSED) {
            parsed.clear();
        }
        parsed.put(definition.hash(), definition);
        return definition;
    }
}
