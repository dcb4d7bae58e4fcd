package io.lading.common.control;

import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The coordinator's side of the control store.
 *
 * <p>Every change to runs and steps, bar a worker's reservation, gives the store a new epoch. A coordinator decides on
 * what it read at one epoch, and writes only if that is still the epoch. The row that holds it is the one lock, and it is
 * held for one server-side batch: a coordinator that freezes blocks no other.
 */
public final class Schedule {
    /** Keeps a batch under SQL Server's 2,100 parameters. */
    public static final int MOST_CHANGES = 150;

    private final Database database;
    private final SqlFile sql;

    /**
     * An attempt whose outcome its step does not show yet.
     *
     * @param delay from its step's release to its reservation
     */
    public record Finished(
            AttemptKey key,
            Outcome outcome,
            boolean progressed,
            Duration delay,
            Duration took,
            @Nullable String message) {}

    /** A step that is released and not taken. */
    public record Unclaimed(AttemptKey key, Duration waited) {}

    /** The store's epoch and clock, and the attempts to take note of. */
    public record News(long epoch, Instant now, List<Finished> finished) {}

    Schedule(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    public News news() {
        List<News> rows = database.query(
                sql.get("news").often(),
                row -> new News(
                        row.count("epoch"),
                        row.instant("read_at"),
                        row.textOrNull("outcome") == null
                                ? List.of()
                                : List.of(new Finished(
                                        AttemptKey.read(row),
                                        Outcome.valueOf(row.text("outcome")),
                                        row.count("rows_done") > 0,
                                        Duration.between(row.instant("released_at"), row.instant("reserved_at")),
                                        Duration.between(row.instant("reserved_at"), row.instant("finished_at")),
                                        row.textOrNull("message")))));
        return new News(
                rows.get(0).epoch(),
                rows.get(0).now(),
                rows.stream().flatMap(row -> row.finished().stream()).toList());
    }

    /** Oldest first. */
    public List<Run> unendedRuns() {
        return database.query(sql.get("unended-runs"), Run::read);
    }

    /** The unended runs, oldest first, without those of the cluster that wait behind another. A queue of any length costs one row. */
    public List<Run> foremostRuns() {

        Map<Long, Run> runs = new TreeMap<>();
        try (Session session = database.session()) {
            Function<String, Optional<Run>> headAfter =
                    pipeline -> session.first(sql.get("head-of-next-queue").with("after", pipeline), Run::read);
            for (Optional<Run> head = headAfter.apply("");
                    head.isPresent();
                    head = headAfter.apply(head.get().pipeline())) {
                runs.put(head.get().batchId(), head.get());
            }
            Stream.of("queued-by-commands", "active-runs")
                    .flatMap(name -> session.query(sql.get(name), Run::read).stream())
                    .forEach(run -> runs.put(run.batchId(), run));
        }
        return List.copyOf(runs.values());
    }

    public List<StepState> steps(long batchId) {
        return database.query(
                sql.get("steps").with("batch_id", batchId),
                row -> new StepState(
                        row.text("step_name"),
                        StepStatus.valueOf(row.text("status")),
                        row.text("depends_on"),
                        row.integer("attempt"),
                        row.integer("failures"),
                        row.integer("losses"),
                        row.instantOrNull("not_before"),
                        row.textOrNull("message")));
    }

    /** How long each step took in the last completed run, if that is among the hundred before this one. */
    public Map<String, Duration> pastDurations(Run run) {
        Map<String, Duration> durations = new HashMap<>();
        database.query(
                        sql.get("past-durations")
                                .with("pipeline", run.pipeline())
                                .with("batch_id", run.batchId()),
                        row -> Map.entry(
                                row.text("step_name"),
                                Duration.between(row.instant("reserved_at"), row.instant("finished_at"))))
                .forEach(entry -> durations.put(entry.getKey(), entry.getValue()));
        return durations;
    }

    /** Returns the new epoch. Empty, with nothing written, if the store has moved on from this one. */
    public OptionalLong commit(long epoch, List<Change> changes) {
        // Random, so that a restored store never comes by an epoch that a coordinator remembers.
        long next = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE / 2);
        Batch batch = new Batch()
                .guard("epoch", sql.get("take-epoch").with("epoch", epoch).with("next", next));
        List<Sql> newSteps = new ArrayList<>();
        for (Change change : changes) {
            if (change instanceof Change.AddStep add) {
                newSteps.add(Sql.of(
                        "({}, {}, {}, {}, {}, {}, {})",
                        add.batchId(),
                        add.step().name(),
                        add.step().status(),
                        add.step().dependsOn(),
                        add.load(),
                        add.priority(),
                        add.remainingMillis()));
            }
        }
        if (!newSteps.isEmpty()) {
            batch.add(sql.get("add-steps").with("rows", Sql.join(", ", newSteps)));
        }
        StepMoves moves = new StepMoves(sql.get("set-steps"));
        for (Change change : changes) {
            if (change instanceof Change.SetStep set) {
                moves.add(set);
            } else if (!(change instanceof Change.AddStep)) {
                moves.flushInto(batch);
                add(batch, change);
            }
        }
        moves.flushInto(batch);
        // Whatever a crash takes back of these is decided again.
        if (changes.stream().allMatch(Change::isOfStep)) {
            batch.flushedLater();
        }
        return database.tryRun(batch) ? OptionalLong.of(next) : OptionalLong.empty();
    }

    /** Ends a foremost run as failed, unless it has ended or been taken up again. */
    public void fail(Run run, String error) {
        for (long epoch = news().epoch(); foremostRuns().contains(run); epoch = news().epoch()) {
            commit(epoch, List.of(new Change.EndRun(run.batchId(), RunStatus.FAILED, error)));
        }
    }

    /** Gives up on attempts whose lease or timeout has run out, and returns how many. */
    public long expireAttempts(Holder holder) {
        return database.query(sql.get("overdue").with("holder", holder.id()), AttemptKey::read).stream()
                .mapToLong(key -> database.execute(key.fill(sql.get("expire"))))
                .sum();
    }

    /** Takes back the steps that have been unclaimed for so long, to be released again in their turn. */
    public void withdraw(Holder holder, Duration wait) {
        database.tryRun(new Batch()
                .add(sql.get("move-epoch"))
                .add(sql.get("withdraw")
                        .with("holder", holder.id())
                        .with("before", database.dialect().later(wait.negated()))));
    }

    public long runningSteps(Holder holder) {
        return database.call(session -> session.count(sql.get("running").with("holder", holder.id())));
    }

    /** The most urgent first. */
    public List<Unclaimed> unclaimedFor(Holder holder, Duration wait) {
        return database.query(
                sql.get("unclaimed")
                        .with("holder", holder.id())
                        .with("before", database.dialect().later(wait.negated())),
                row -> new Unclaimed(
                        AttemptKey.read(row), Duration.between(row.instant("changed_at"), row.instant("read_at"))));
    }

    private void add(Batch batch, Change change) {
        if (change instanceof Change.StartRun start) {
            batch.guard("run", sql.get("start-run").with("batch_id", start.batchId()));
        } else if (change instanceof Change.AdoptRun adopt) {
            batch.guard(
                    "run",
                    sql.get("adopt-run").with("batch_id", adopt.batchId()).with("holder", Holder.CLUSTER.id()));
        } else if (change instanceof Change.EndRun end) {
            batch.guard(
                    "run",
                    sql.get("end-run")
                            .with("batch_id", end.batchId())
                            .with("status", end.status())
                            .with("error", end.error()));
            if (end.status() != RunStatus.COMPLETED) {
                Stream.of("give-up-attempts", "give-up-steps")
                        .forEach(name -> batch.add(
                                sql.get(name).with("batch_id", end.batchId()).with("error", end.error())));
            }
        }
    }
}
