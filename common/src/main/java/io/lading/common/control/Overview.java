package io.lading.common.control;

import io.lading.common.dag.Definition;
import io.lading.common.database.Database;
import io.lading.common.database.Row;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Window;
import java.sql.SQLException;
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

    /** How many steps of one name and version are in a status. */
    public record StepCount(String versionHash, String step, StepStatus status, long count) {}

    /** The runs of one status. */
    public record Total(RunStatus status, long runs, long loaded, long rejected) {}

    /** A row of missing_windows. */
    public record MissingWindow(
            String pipeline,
            Window window,
            String reason,
            @Nullable Long batchId) {
        static MissingWindow read(Row row) throws SQLException {
            return new MissingWindow(
                    row.text("pipeline_name"),
                    new Window(row.instant("window_start"), row.instant("window_end")),
                    row.text("reason"),
                    row.countOrNull("batch_id"));
        }
    }

    /** One load of one run. */
    public record Staged(long batchId, String load, Instant completedAt, long rows, long rejected) {}

    /** A row of open_problems. */
    public record Problem(
            String problem, String pipeline, @Nullable Long batchId, Instant since, String detail) {}

    Overview(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    public List<Run> staleRuns(Holder holder, List<Run> among) {
        return among.isEmpty()
                ? List.of()
                : database.query(
                        sql.get("stale-runs")
                                .with("holder", holder.id())
                                .with("among", Sql.join(", ", among, run -> Sql.number(run.batchId()))),
                        Run::read);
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

    /** By load, over the pipeline's earlier runs that completed lately. */
    public Map<String, UsualRows> usualRows(Run run) {
        return database
                .query(
                        since("usual-rows", UsualRows.SPAN)
                                .with("trimmed_from", Sql.number(UsualRows.TRIMMED_FROM))
                                .with("pipeline", run.pipeline())
                                .with("batch_id", run.batchId()),
                        row -> Map.entry(
                                row.text("load_name"),
                                new UsualRows(
                                        row.count("runs"),
                                        row.count("staged"),
                                        row.count("fewest"),
                                        row.count("most"))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The runs that have ended within the span or not at all, oldest first. */
    public List<RunRow> runs(Duration span) {
        return database.query(since("runs", span), RunRow::read);
    }

    /** Of the runs that have ended since then or not at all. */
    public List<Total> totals(Instant since) {
        return database.query(
                sql.get("totals").with("since", since),
                row -> new Total(
                        RunStatus.valueOf(row.text("batch_status")),
                        row.count("runs"),
                        row.count("loaded"),
                        row.count("rejected")));
    }

    /** The failed runs that no later run has made good, however old, newest first. */
    public List<RunRow> standingFailures() {
        return database.query(sql.get("standing-failures"), RunRow::read);
    }

    public Instant now() {
        return database.first(sql.get("now"), row -> row.instant("read_at")).orElseThrow();
    }

    /** What each load of the pipeline's completed runs staged, from one time on, oldest first. */
    public List<Staged> staged(String pipeline, Instant since) {
        return database.query(
                sql.get("staged").with("pipeline", pipeline).with("since", since),
                row -> new Staged(
                        row.count("batch_id"),
                        row.text("load_name"),
                        row.instant("completed_at"),
                        row.count("rows_staged"),
                        row.count("rows_rejected")));
    }

    /** When each step that has tables was first applied. */
    public Map<String, Instant> firstApplied(String pipeline) {
        return database
                .query(
                        sql.get("first-applied").with("pipeline", pipeline),
                        row -> Map.entry(row.text("step_name"), row.instant("stored_at")))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public Instant storedAt(Definition version) {
        return database.first(sql.get("stored-at").with("hash", version.hash()), row -> row.instant("stored_at"))
                .orElseGet(this::now);
    }

    public List<Alerts.Raised> alerts(Duration span) {
        return database.query(since("alerts", span), Alerts.Raised::read);
    }

    public List<MissingWindow> missingWindows() {
        return database.query(sql.get("missing-windows"), MissingWindow::read);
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
