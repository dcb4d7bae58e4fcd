package io.lading.common.control;

import io.lading.common.counts.RowCounts;
import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The control store's side of a cancel: a run is STOPPING from then until its steps have stopped. */
public final class Stops {
    /** Longer than it takes to call off a package or a job. */
    private static final Duration LONGEST_STOP = Duration.ofMinutes(2);

    private final Database database;
    private final SqlFile sql;

    /** It is overdue once it has been waited for long enough. */
    public record Stopping(Run run, boolean isOverdue) {}

    /**
     * The last attempt of a step that the cancel found unfinished.
     *
     * @param wasRunning false if the step was waiting for another attempt
     * @param outcome null while it is at work
     */
    public record LastAttempt(
            AttemptKey key,
            boolean wasRunning,
            @Nullable Outcome outcome,
            @Nullable String message) {
        /** Whether its worker saw it through, and said so. */
        public boolean hasSucceeded() {
            return wasRunning && (outcome == Outcome.COMPLETED || outcome == Outcome.SKIPPED);
        }
    }

    Stops(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    /** False if the run has ended, or is stopping already. */
    public boolean cancel(long batchId, String reason) {
        UnaryOperator<Sql> fill =
                statement -> statement.with("batch_id", batchId).with("reason", reason);
        return database.tryRun(new Batch()
                .add(sql.get("next-epoch"))
                .guard(
                        "run",
                        fill.apply(sql.get("cancel-run"))
                                .with("stop_by", database.dialect().later(LONGEST_STOP)))
                .add(fill.apply(sql.get("cancel-waiting-steps")))
                .add(dropBackfill(batchId, "lading_backfill"))
                .add(dropBackfill(batchId, "lading_backfill_window")));
    }

    /** False unless the run is the latest of a backfill that has windows left. */
    public boolean dropBackfill(long batchId) {
        return database.tryRun(new Batch()
                .add(sql.get("next-epoch"))
                .guard(
                        "backfill",
                        Sql.of(
                                "{} AND {}",
                                dropBackfill(batchId, "lading_backfill"),
                                sql.get("has-no-later-run").with("batch_id", batchId)))
                .add(dropBackfill(batchId, "lading_backfill_window")));
    }

    private Sql dropBackfill(long batchId, String table) {
        return sql.get("drop-backfill").with("batch_id", batchId).with("table", Sql.text(table));
    }

    /** Oldest first. */
    public List<Stopping> stopping() {
        return database.query(
                sql.get("stopping"),
                row -> new Stopping(Run.read(row), row.instant("stop_by").isBefore(row.instant("read_at"))));
    }

    /** It first gives up on those whose lease has run out, and on all if the run is overdue. */
    public List<LastAttempt> lastAttempts(Stopping stopping) {
        Run run = stopping.run();
        database.tryRun(
                whileStopping(run, new Batch()).add(of(run, "give-up").with("overdue", stopping.isOverdue() ? 1 : 0)));
        return database.query(of(run, "last-attempts"), row -> {
            String outcome = row.textOrNull("outcome");
            return new LastAttempt(
                    AttemptKey.read(row),
                    StepStatus.valueOf(row.text("status")) == StepStatus.RUNNING,
                    outcome == null ? null : Outcome.valueOf(outcome),
                    row.textOrNull("message"));
        });
    }

    /** Replaces what the workers have told of a load. */
    public void count(Run run, String load, RowCounts counts) {
        database.tryRun(whileStopping(run, new Batch())
                .add(of(run, "remove-counts").with("load", load))
                .add(counts.fill(of(run, "add-counts")).with("load", load)));
    }

    /** For an attempt that {@link LastAttempt#hasSucceeded}. */
    public void endAsTold(Run run, LastAttempt last) {
        StepStatus status = last.outcome() == Outcome.SKIPPED ? StepStatus.SKIPPED : StepStatus.COMPLETED;
        database.tryRun(changing(run).add(endStep(last.key(), status, last.message())));
    }

    /** For an attempt that committed all its work, and did not get to say so. */
    public void complete(Run run, AttemptKey key, long rows) {
        database.tryRun(changing(run)
                .add(key.fill(sql.get("complete-attempt")).with("rows", rows))
                .add(endStep(key, StepStatus.COMPLETED, null)));
    }

    /**
     * Ends the run: as completed if all these steps are done, and else as cancelled.
     *
     * @param remark is added to the cancel's reason
     */
    public void end(Run run, Collection<String> steps, String remark) {
        boolean completed = !steps.isEmpty()
                && Set.copyOf(database.query(of(run, "done-steps"), row -> row.text("step_name")))
                        .containsAll(steps);
        database.tryRun(changing(run)
                .add(of(run, "cancel-running-steps").with("reason", run.error()))
                .add(of(run, "end-run")
                        .with("status", completed ? RunStatus.COMPLETED : RunStatus.CANCELLED)
                        .with("error", completed ? null : run.error() + remark)));
    }

    private Sql endStep(AttemptKey key, StepStatus status, @Nullable String message) {
        return key.fill(sql.get("end-step")).with("status", status).with("message", message);
    }

    private Batch changing(Run run) {
        return whileStopping(run, new Batch().add(sql.get("next-epoch")));
    }

    /** Several processes may be ending the run, and one that is slow must not touch it after a resume. */
    private Batch whileStopping(Run run, Batch batch) {
        return batch.guard(
                "run", of(run, "while-stopping").with("uuid", run.uuid()).with("resumes", run.resumes()));
    }

    private Sql of(Run run, String statement) {
        return sql.get(statement).with("batch_id", run.batchId());
    }
}
