package io.lading.common.control;

import io.lading.common.database.Database;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.Definition;
import io.lading.common.definition.Load;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.error.UsageException;
import io.lading.common.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** Definitions, stored by content hash, and which of them each pipeline is at. */
public final class Versions {
    private static final int KEPT_PARSED = 256;

    private final Database database;
    private final SqlFile sql;
    private final Map<String, Definition> parsed = new ConcurrentHashMap<>();

    Versions(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    public Definition get(String hash) {
        if (parsed.size() > KEPT_PARSED) {
            parsed.clear();
        }
        return parsed.computeIfAbsent(
                hash,
                key -> ProjectReader.read(Json.read(
                        database.first(sql.get("version").with("hash", hash), row -> row.text("content"))
                                .orElseThrow(),
                        Bundle.class)));
    }

    public boolean isApplied(Definition definition) {
        return database.first(
                        sql.get("applied-version")
                                .with("pipeline", definition.pipeline().name()),
                        row -> row.text("version_hash"))
                .filter(definition.hash()::equals)
                .isPresent();
    }

    /** Stores the project's pipelines, all or none, and returns those that changed. */
    public List<Definition> apply(List<Definition> project, Path folder, String actor) {
        project.forEach(definition -> parsed.put(definition.hash(), definition));
        List<Definition> changed =
                project.stream().filter(definition -> !isApplied(definition)).toList();
        if (changed.isEmpty()) {
            return changed;
        }
        try (Session session = database.session()) {
            session.transaction(() -> {
                session.execute(sql.get("lock-definitions"));
                // A load may have moved between two of the project's pipelines, or its pipeline may have been renamed.
                session.execute(sql.get("release-loads-of-folder").with("folder", folder.toString()));
                project.forEach(definition -> session.execute(sql.get("release-loads")
                        .with("pipeline", definition.pipeline().name())));
                project.forEach(definition -> store(session, definition, folder));
                changed.forEach(definition -> session.execute(sql.get("audit")
                        .with("actor", actor)
                        .with("action", "apply")
                        .with("subject", definition.pipeline().name())
                        .with("detail", definition.hash())));
            });
        }
        return changed;
    }

    private void store(Session session, Definition definition, Path folder) {
        UnaryOperator<Sql> fill = statement -> statement
                .with("pipeline", definition.pipeline().name())
                .with("hash", definition.hash())
                .with("folder", folder.toString());
        session.execute(fill.apply(sql.get("store-version")).with("content", Json.write(definition.bundle())));
        if (session.execute(fill.apply(sql.get("move-pipeline"))) == 0) {
            session.execute(fill.apply(sql.get("add-pipeline")));
        }
        for (Load load : definition.pipeline().loads()) {
            String name = load.name().toLowerCase(Locale.ROOT);
            session.first(sql.get("load-owner").with("load", name), row -> row.text("pipeline_name"))
                    .ifPresent(owner -> {
                        throw new UsageException("The pipeline '" + owner + "' already has a load '" + load.name()
                                + "'. Load names are unique in a deployment: rename one.");
                    });
            session.execute(fill.apply(sql.get("claim-load")).with("load", name));
        }
    }
}
