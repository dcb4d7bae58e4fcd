package io.lading.common.control;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.lading.common.dag.Definition;
import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.Load;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Trigger;
import io.lading.common.error.UsageException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which version each pipeline is at, and whether it is paused. */
public final class Pipelines {
    private final Database database;
    private final SqlFile sql;
    private final Versions versions;

    Pipelines(Database database, SqlFile sql, Versions versions) {
        this.database = database;
        this.sql = sql;
        this.versions = versions;
    }

    /** By name. */
    public List<Applied> applied() {
        return database.call(this::applied);
    }

    public Optional<Applied> find(String name) {
        return applied().stream().filter(applied -> applied.name().equals(name)).findFirst();
    }

    /** Stores the project's pipelines, all or none, and removes those that its folder no longer has. Returns each one's result. */
    public Map<String, Result> apply(List<Definition> project, Path folder, String actor) {
        project.forEach(versions::remember);
        Map<String, Result> results = compare(applied(), project, folder);
        if (results.values().stream().allMatch(Result.UNCHANGED::equals)) {
            return results;
        }
        try (Session session = database.session()) {
            session.transaction(() -> {
                session.execute(sql.get("lock-definitions"));
                List<Applied> before = applied(session);
                // A load may have moved between two of the project's pipelines, or its pipeline may have been renamed.
                session.execute(sql.get("release-loads-of-folder").with("folder", folder.toString()));
                project.forEach(definition -> session.execute(of("release-loads", definition)));
                project.forEach(definition -> claimLoads(session, definition));
                compare(before, project, folder).forEach((name, result) -> {
                    Definition old = before.stream()
                            .filter(applied -> applied.name().equals(name))
                            .map(Applied::definition)
                            .findFirst()
                            .orElse(null);
                    if (result == Result.REMOVED) {
                        remove(session, requireNonNull(old), actor);
                    } else if (result == Result.APPLIED) {
                        store(
                                session,
                                old,
                                project.stream()
                                        .filter(each -> each.pipeline().name().equals(name))
                                        .findFirst()
                                        .orElseThrow(),
                                folder,
                                actor);
                    }
                });
            });
        }
        return results;
    }

    /** What applying a project does to a pipeline. */
    public enum Result {
        APPLIED,
        UNCHANGED,
        REMOVED
    }

    /** False if it is so already. */
    public boolean setPaused(String pipeline, boolean paused, String actor, String reason) {
        Audit audit = new Audit(actor, paused ? "pause" : "unpause", pipeline, reason);
        return database.tryRun(
                new Batch().guard("pause", audit.fill(sql.get(audit.action()))).add(audit.fill(sql.get("audit"))));
    }

    private List<Applied> applied(Session session) {
        return session
                .query(sql.get("applied"), row -> {
                    Instant pausedAt = row.instantOrNull("paused_at");
                    Applied.Pause pause = pausedAt == null
                            ? null
                            : new Applied.Pause(pausedAt, row.text("paused_by"), row.text("pause_reason"));
                    return new Stored(
                            row.text("version_hash"),
                            Path.of(row.text("project_folder")),
                            row.count("schedule_turn"),
                            row.instant("scheduled_through"),
                            row.instant("on_time_through"),
                            row.instant("triggered_since"),
                            pause,
                            row.instant("read_at"));
                })
                .stream()
                .map(row -> new Applied(
                        versions.get(session, row.hash()),
                        row.folder(),
                        row.turn(),
                        row.scheduled(),
                        row.onTime(),
                        row.triggered(),
                        row.pause(),
                        row.now()))
                .sorted(Comparator.comparing(Applied::name))
                .toList();
    }

    private record Stored(
            String hash,
            Path folder,
            long turn,
            Instant scheduled,
            Instant onTime,
            Instant triggered,
            Applied.@Nullable Pause pause,
            Instant now) {}

    private static Map<String, Result> compare(List<Applied> stored, List<Definition> project, Path folder) {
        Map<String, Result> results = new TreeMap<>();
        Set<String> hashes = new HashSet<>();
        stored.stream().filter(applied -> applied.folder().equals(folder)).forEach(applied -> {
            results.put(applied.name(), Result.REMOVED);
            hashes.add(applied.definition().hash());
        });
        project.forEach(definition -> results.put(
                definition.pipeline().name(), hashes.contains(definition.hash()) ? Result.UNCHANGED : Result.APPLIED));
        return results;
    }

    private void store(Session session, @Nullable Definition old, Definition definition, Path folder, String actor) {
        Pipeline pipeline = definition.pipeline();
        Function<String, Sql> statement =
                name -> of(name, definition).with("hash", definition.hash()).with("folder", folder.toString());
        versions.store(session, definition);
        session.execute(statement.apply(old == null ? "add-pipeline" : "move-pipeline"));
        if (old != null) {
            // What would have started it before it was so defined is not owed.
            if (!old.pipeline().enabled()
                    || !Objects.equals(
                            old.pipeline().unattended().schedule(),
                            pipeline.unattended().schedule())) {
                session.execute(statement.apply("restart-schedule"));
            }
            if (!topics(old).containsAll(topics(definition))) {
                session.execute(statement.apply("restart-trigger"));
            }
            forgetOffsets(session, old, topics(definition));
        }
        Bundle before = old == null ? Bundle.of("", Map.of(), null) : old.bundle();
        session.execute(new Audit(
                        actor,
                        "apply",
                        pipeline.name(),
                        definition.hash() + " from " + folder + "\n" + VersionDiff.between(before, definition.bundle()))
                .fill(sql.get("audit")));
    }

    private void remove(Session session, Definition old, String actor) {
        session.execute(of("remove-pipeline", old));
        forgetOffsets(session, old, Set.of());
        session.execute(new Audit(actor, "remove", old.pipeline().name(), old.hash()).fill(sql.get("audit")));
    }

    private void forgetOffsets(Session session, Definition old, Set<String> keptTopics) {
        topics(old).stream()
                .filter(topic -> !keptTopics.contains(topic))
                .forEach(topic -> session.execute(of("forget-offsets", old).with("topic", topic)));
    }

    private static Set<String> topics(Definition definition) {
        return definition.pipeline().unattended().trigger().causes(Trigger.Messages.class).stream()
                .filter(cause -> definition.pipeline().enabled())
                .map(Trigger.Messages::topic)
                .collect(toSet());
    }

    private void claimLoads(Session session, Definition definition) {
        for (Load load : definition.pipeline().loads()) {
            String name = load.name().toLowerCase(Locale.ROOT);
            session.first(sql.get("load-owner").with("load", name), row -> row.text("pipeline_name"))
                    .ifPresent(owner -> {
                        throw new UsageException("The pipeline '" + owner + "' already has a load '" + load.name()
                                + "'. Load names are unique in a deployment: rename one.");
                    });
            session.execute(of("claim-load", definition).with("load", name));
        }
    }

    private Sql of(String statement, Definition definition) {
        return sql.get(statement).with("pipeline", definition.pipeline().name());
    }
}
