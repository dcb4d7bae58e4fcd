package io.lading.common.control;

import io.lading.common.database.Database;
import io.lading.common.database.Session;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.Definition;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.text.Json;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Definitions, stored by content hash. */
public final class Versions {
    private static final int KEPT_PARSED = 1024;

    private final Database database;
    private final SqlFile sql;
    private final Map<String, Definition> parsed = new ConcurrentHashMap<>();

    Versions(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    public Definition get(String hash) {
        Definition known = parsed.get(hash);
        return known != null ? known : database.call(session -> get(session, hash));
    }

    Definition get(Session session, String hash) {
        Definition known = parsed.get(hash);
        return known != null
                ? known
                : remember(ProjectReader.read(Json.read(
                        session.first(sql.get("version").with("hash", hash), row -> row.text("content"))
                                .orElseThrow(),
                        Bundle.class)));
    }

    Definition remember(Definition definition) {
        if (parsed.size() > KEPT_PARSED) {
            parsed.clear();
        }
        parsed.put(definition.hash(), definition);
        return definition;
    }
}
