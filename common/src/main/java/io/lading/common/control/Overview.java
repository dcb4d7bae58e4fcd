package io.lading.common.control;

import io.lading.common.database.Database;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Questions that span runs: what is overdue, what is usual, and what has happened lately. */
public final class Overview {
    private final Database database;
    private final SqlFile sql;

    /** A row of batch_control. */
    public record RunRow(
            long batchId,
            String pipeline,
            RunStatus status,
            @Nullable Instant startedAt,
            @Nullable Instant completedAt,
            long staged,
            long rejected,
            long loaded,
            String triggeredBy,
            @Nullable String error) {}

    /** A step that is released and not taken. */
    public record Untaken(AttemptKey key, Duration waited) {}

    /** How many steps of one name and version are in a status. */
    public record StepCount(String versionHash, String step, StepStatus status, long count) {}

    /** A load's staged rows over earlier runs. */
    public record Usual(long runs, long rows) {}

    public record MissingWindow(String pipeline, Window window, String reason) {}

    /** A row of open_problems. */
    public record Problem(
            String problem, String pipeline, @Nullable Long batchId, Instant since, String detail) {}

    Overview(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    public List<Run> staleRuns(Holder holder) {
        return database.query(sql.get("stale-runs").with("holder", holder.id()), Run::read);
    }

    /** Longest wait first. */
    public List<Untaken> untaken(Holder holder) {
        return database.query(
                sql.get("untaken").with("holder", holder.id()),
                row -> new Untaken(
                        AttemptKey.read(row), Duration.between(row.instant("changed_at"), row.instant("read_at"))));
    }

    /** The steps of active runs that have not ended. */
    public List<StepCount> unendedSteps() {
        return database.query(
                sql.get("unended-steps"),
                row -> new StepCount(
                        row.text("version_hash"),
                        row.text("step_name"),
                        StepStatus.valueOf(row.text("status")),
                        row.count("n")));
    }

    /** By load, over the pipeline's earlier runs that completed within the span. */
    public Map<String, Usual> usualRows(Run run, Duration span) {
        return database
                .query(
                        since("usual-rows", span)
                                .with("pipeline", run.pipeline())
                                .with("batch_id", run.batchId()),
                        row -> Map.entry(row.text("load_name"), new Usual(row.count("runs"), row.count("staged"))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The runs that have ended within the span or not at all, oldest first. */
    public List<RunRow> runs(Duration span) {
        return database.query(
                since("runs", span),
                row -> new RunRow(
                        row.count("batch_id"),
                        row.text("pipeline_name"),
                        RunStatus.valueOf(row.text("batch_status")),
                        row.instantOrNull("started_at"),
                        row.instantOrNull("completed_at"),
                        row.count("rows_staged"),
                        row.count("rows_rejected"),
                        row.count("rows_loaded"),
                        row.text("triggered_by"),
                        row.textOrNull("error_message")));
    }

    public List<Alerts.Raised> alerts(Duration span) {
        return database.query(since("alerts", span), Alerts.Raised::read);
    }

    public List<MissingWindow> missingWindows() {
        return database.query(
                sql.get("missing-windows"),
                row -> new MissingWindow(
                        row.text("pipeline_name"),
                        new Window(row.instant("window_start"), row.instant("window_end")),
                        row.text("reason")));
    }

    public List<Problem> problems() {
        return database.query(
                sql.get("problems"),
                row -> new Problem(
                        row.text("problem"),
                        row.text("pipeline_name"),
                        row.countOrNull("batch_id"),
                        row.instant("since"),
                        row.text("detail")));
    }

    private Sql since(String statement, Duration span) {
        return sql.get(statement).with("since", database.dialect().later(span.negated()));
    }
}
