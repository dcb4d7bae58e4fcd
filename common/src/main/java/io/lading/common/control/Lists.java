package io.lading.common.control;

import io.lading.common.database.Database;
import io.lading.common.database.Row;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The store's history, a page at a time. Unless said, the newest comes first. */
public final class Lists {
    private final Database database;
    private final SqlFile sql;

    /** A row of step_attempts. Its outcome is RUNNING until it has one. */
    public record AttemptRow(
            long batchId,
            String step,
            int attempt,
            String worker,
            Instant startedAt,
            @Nullable Instant completedAt,
            String outcome,
            @Nullable String code,
            long rowsDone,
            @Nullable String source,
            @Nullable String message) {
        static AttemptRow read(Row row) throws SQLException {
            return new AttemptRow(
                    row.count("batch_id"),
                    row.text("step_name"),
                    row.integer("attempt"),
                    row.text("worker"),
                    row.instant("started_at"),
                    row.instantOrNull("completed_at"),
                    row.text("outcome"),
                    row.textOrNull("error_code"),
                    row.count("rows_done"),
                    row.textOrNull("source_read"),
                    row.textOrNull("message"));
        }
    }

    /** A row of alert_log. */
    public record AlertRow(
            String incident,
            Alert.Kind kind,
            String headline,
            String pipeline,
            @Nullable Long batchId,
            @Nullable String step,
            @Nullable String source,
            String message,
            String command,
            Instant raisedAt,
            int routes,
            int delivered) {
        static AlertRow read(Row row) throws SQLException {
            Alert.Kind kind = Alert.Kind.valueOf(row.text("kind"));
            return new AlertRow(
                    row.text("incident"),
                    kind,
                    kind.headline(),
                    row.text("pipeline_name"),
                    row.countOrNull("batch_id"),
                    row.textOrNull("step_name"),
                    row.textOrNull("source_read"),
                    row.text("message"),
                    row.text("command"),
                    row.instant("raised_at"),
                    row.integer("routes"),
                    row.integer("delivered"));
        }
    }

    /** How an alert has fared on one route. The error is that of its last try. */
    public record RouteRow(
            String route, State state, @Nullable String error) {
        /** DROPPED means that the route was taken out of the project first. */
        public enum State {
            DELIVERED,
            UNSENT,
            DROPPED
        }
    }

    /** A row of audit_trail. */
    public record AuditRow(long id, Instant doneAt, String actor, String action, String subject, String detail) {}

    /** A change in a source's tables, and what a run has done about it. */
    public record DriftRow(long batchId, Instant metAt, String load, String change) {
        private static final Pattern SUBJECT = Pattern.compile("run (\\d+), load (.*)");

        static DriftRow read(Row row) throws SQLException {
            MatchResult subject =
                    SUBJECT.matcher(row.text("subject")).results().findFirst().orElseThrow();
            return new DriftRow(
                    Long.parseLong(subject.group(1)), row.instant("done_at"), subject.group(2), row.text("detail"));
        }
    }

    public record VersionRow(String version, Instant storedAt) {}

    Lists(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    public Paging.Page<RunRow> runs(@Nullable String pipeline, Set<RunStatus> statuses, Paging paging) {
        Sql ofStatus = statuses.isEmpty()
                ? Sql.EMPTY
                : Sql.of("AND batch_status IN ({})", Sql.join(", ", statuses, status -> Sql.text("'" + status + "'")));
        return paging.byFallingId(
                database,
                sql.get("runs").with("filter", Sql.of("{} {}", of(pipeline), ofStatus)),
                RunRow::read,
                RunRow::batchId);
    }

    public Optional<RunRow> run(long batchId) {
        return database.first(sql.get("run").with("batch_id", batchId), RunRow::read);
    }

    /** Oldest first. */
    public Paging.Page<AttemptRow> attempts(long batchId, Paging paging) {
        return paging.byPosition(database, sql.get("attempts").with("batch_id", batchId), AttemptRow::read);
    }

    public List<AttemptRow> attempts(long batchId) {
        return attempts(batchId, Paging.first(Integer.MAX_VALUE - 1)).items();
    }

    public List<AttemptRow> runningAttempts() {
        return database.query(sql.get("running-attempts"), AttemptRow::read);
    }

    public Paging.Page<AlertRow> alerts(@Nullable String pipeline, Paging paging) {
        return paging.byPosition(database, sql.get("alerts").with("filter", of(pipeline)), AlertRow::read);
    }

    /** By incident. */
    public Map<String, List<RouteRow>> routesOf(List<AlertRow> alerts) {
        Map<String, List<RouteRow>> routes = new HashMap<>();
        BiConsumer<String, RouteRow> add = (incident, route) ->
                routes.computeIfAbsent(incident, first -> new ArrayList<>()).add(route);
        // A span of time stands for the alerts, which may be more than a statement can name.
        alerts.stream()
                .map(AlertRow::raisedAt)
                .min(Comparator.naturalOrder())
                .map(first -> first.minusSeconds(1))
                .ifPresent(since -> {
                    database.query(
                                    sql.get("routes").with("since", since),
                                    row -> Map.entry(
                                            row.text("incident"),
                                            new RouteRow(
                                                    row.text("route"),
                                                    row.instantOrNull("delivered_at") == null
                                                            ? RouteRow.State.UNSENT
                                                            : RouteRow.State.DELIVERED,
                                                    row.textOrNull("last_error"))))
                            .forEach(each -> add.accept(each.getKey(), each.getValue()));
                    database.query(
                                    sql.get("dropped-routes")
                                            .with("since", since)
                                            .with("action", Audit.DROPPED_ALERT),
                                    row -> Map.entry(
                                            row.text("subject"),
                                            row.text("detail").split(": ", 2)))
                            .forEach(each -> add.accept(
                                    each.getKey(),
                                    new RouteRow(each.getValue()[0], RouteRow.State.DROPPED, each.getValue()[1])));
                });
        return routes;
    }

    /** Oldest first. */
    public List<AlertRow> alertsOfKind(Alert.Kind kind) {
        return database.query(sql.get("alerts-of-kind").with("kind", kind), AlertRow::read);
    }

    /** With some words, only the entries that have them in their actor, action or subject. */
    public Paging.Page<AuditRow> audit(@Nullable String words, Paging paging) {
        Sql filter = words == null
                ? Sql.EMPTY
                : sql.get("audit-filter").with("pattern", "%" + words.replaceAll("[!%_\\[]", "!$0") + "%");
        return paging.byFallingId(
                database,
                sql.get("audit").with("filter", filter),
                row -> new AuditRow(
                        row.count("audit_id"),
                        row.instant("done_at"),
                        row.text("actor"),
                        row.text("action_name"),
                        row.text("subject"),
                        row.text("detail")),
                AuditRow::id);
    }

    /** Oldest first. */
    public List<DriftRow> drift(long batchId) {
        return database.query(
                sql.get("drift").with("pattern", Audit.ofDrift(batchId, "%", "").subject()), DriftRow::read);
    }

    /** Of all runs, oldest first. */
    public List<DriftRow> drift() {
        return database.query(sql.get("drift").with("pattern", "%"), DriftRow::read);
    }

    /** The undos of a run that have completed, oldest first. */
    public List<Long> undosOf(Run run) {
        return database.query(
                sql.get("undos")
                        .with("pipeline", run.pipeline())
                        .with("batch_id", run.batchId())
                        .with("pattern", "undo of run " + run.batchId() + ":%"),
                row -> row.count("batch_id"));
    }

    public List<String> stepsIn(long batchId, StepStatus status) {
        return database.query(
                sql.get("steps-in").with("batch_id", batchId).with("status", status), row -> row.text("step_name"));
    }

    /** Those that have found no file for the run's window. */
    public List<String> stepsWithoutDelivery(long batchId) {
        return database.query(
                sql.get("steps-without-delivery").with("batch_id", batchId), row -> row.text("step_name"));
    }

    public List<VersionRow> versions(String pipeline) {
        return database.query(
                sql.get("versions").with("pipeline", pipeline),
                row -> new VersionRow(row.text("version_hash"), row.instant("stored_at")));
    }

    public Paging.Page<Overview.MissingWindow> missingWindows(String pipeline, Paging paging) {
        return paging.byPosition(
                database, sql.get("missing-windows").with("pipeline", pipeline), Overview.MissingWindow::read);
    }

    private static Sql of(@Nullable String pipeline) {
        return pipeline == null ? Sql.EMPTY : Sql.of("AND pipeline_name = {}", pipeline);
    }
}
