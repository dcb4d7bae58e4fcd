package io.lading.common.control;

import io.lading.common.dag.Definition;
import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.Row;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Column;
import io.lading.common.settings.Secrets;
import io.lading.common.text.Sha256;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores each incident's one alert, and keeps track of its way to each recipient. */
public final class Alerts {
    private static final Logger LOG = LoggerFactory.getLogger(Alerts.class);
    private static final int LONGEST_TEXT = 4000;

    private final Database database;
    private final SqlFile sql;

    /** An alert as it is stored. */
    public record Raised(
            String incident,
            Alert.Kind kind,
            String pipeline,
            String versionHash,
            Path folder,
            @Nullable Long batchId,
            @Nullable String step,
            @Nullable String source,
            String message,
            String command,
            Instant raisedAt) {
        static Raised read(Row row) throws SQLException {
            return new Raised(
                    row.text("incident"),
                    Alert.Kind.valueOf(row.text("kind")),
                    row.text("pipeline_name"),
                    row.text("version_hash"),
                    Path.of(row.text("project_folder")),
                    row.countOrNull("batch_id"),
                    row.textOrNull("step_name"),
                    row.textOrNull("source_read"),
                    row.text("message"),
                    row.text("command"),
                    row.instant("raised_at"));
        }
    }

    /** An alert that one route has yet to take. */
    public record Delivery(Raised alert, String route, int attempts) {}

    Alerts(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    /** False, with nothing done, if the incident has its alert. */
    public boolean raise(Alert alert) {
        Alert.Subject subject = alert.subject();
        Definition definition = subject.definition();
        if (database.first(sql.get("find").with("incident", alert.key()), Raised::read)
                .isPresent()) {
            return false;
        }
        Batch batch = new Batch()
                .add(sql.get("add")
                        .with("incident", alert.key())
                        .with("kind", alert.kind())
                        .with("pipeline", definition.pipeline().name())
                        .with("hash", definition.hash())
                        .with("folder", subject.folder().toString())
                        .with("batch_id", subject.batchId())
                        .with("step_name", subject.step())
                        .with("source", subject.source() == null ? null : storable(subject.source()))
                        .with("message", storable(alert.message()))
                        .with("command", alert.command()));
        definition
                .resources()
                .alerts()
                .of(definition.pipeline())
                .keySet()
                .forEach(route -> batch.add(
                        sql.get("add-delivery").with("incident", alert.key()).with("route", route)));
        boolean isNew = database.tryInsert(batch);
        if (isNew) {
            LOG.info(
                    "Alert for {}, {}: {}",
                    definition.pipeline().name(),
                    alert.kind().headline(),
                    alert.message());
        }
        return isNew;
    }

    /** Has the caller raise the alert for those of a load's undeclared columns that are new, and then notes them. */
    public void onNewColumns(String load, Collection<String> undeclared, Function<List<String>, Alert> alert) {
        Set<String> seen = new HashSet<>(
                database.query(sql.get("seen-columns").with("load", load), row -> row.text("column_hash")));
        Function<String, String> hash = name -> Sha256.of(Column.normalize(name));
        List<String> fresh =
                undeclared.stream().filter(name -> seen.add(hash.apply(name))).toList();
        if (!fresh.isEmpty()) {
            raise(alert.apply(fresh));
            fresh.forEach(name -> database.tryInsert(
                    new Batch().add(sql.get("add-column").with("load", load).with("hash", hash.apply(name)))));
        }
    }

    /** Oldest first. */
    public List<Delivery> due() {
        return database.query(
                sql.get("due"), row -> new Delivery(Raised.read(row), row.text("route"), row.integer("attempts")));
    }

    /** False if another process is sending it. If this one dies, the delivery is due again after the lease. */
    public boolean claim(Delivery delivery, Duration lease) {
        return database.execute(of(delivery, "claim")
                        .with("attempts", delivery.attempts())
                        .with("until", database.dialect().later(lease)))
                == 1;
    }

    public void delivered(Delivery delivery) {
        database.execute(of(delivery, "delivered"));
    }

    public void failed(Delivery delivery, String error, Duration pause) {
        database.execute(of(delivery, "failed")
                .with("error", storable(error))
                .with("until", database.dialect().later(pause)));
    }

    /** For a route that the project no longer has. The audit trail keeps that it was never sent. */
    public void drop(Delivery delivery) {
        database.tryRun(new Batch()
                .add(of(delivery, "note-drop").with("actor", Audit.LADING).with("action", Audit.DROPPED_ALERT))
                .guard("delivery", of(delivery, "drop")));
    }

    private Sql of(Delivery delivery, String statement) {
        return sql.get(statement).with("incident", delivery.alert().incident()).with("route", delivery.route());
    }

    private static String storable(String text) {
        return StringUtils.abbreviate(Secrets.redact(text).replace('\0', ' '), LONGEST_TEXT);
    }
}
