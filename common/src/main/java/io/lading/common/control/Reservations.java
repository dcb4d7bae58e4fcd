package io.lading.common.control;

import io.lading.common.counts.RowCounts;
import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.LogMeter;
import io.lading.common.database.Row;
import io.lading.common.database.SessionId;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.error.ErrorCode;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A worker's side of the attempts that it reserves together: their reservation rows, leases and outcomes. */
public final class Reservations {
    private static final int LONGEST_MESSAGE = 4000;

    private final Database database;
    private final SqlFile sql;
    private final String store;

    /** After a restore of the store, an attempt's key may be given out again. This tells the rows apart. */
    private final String claim;

    /** The session of an attempt that is over, which may still be running or holding locks. */
    public record Leftover(AttemptKey attempt, String worker, SessionId session, List<String> fences) {}

    /** How an attempt ended. */
    public record Result(
            Outcome outcome,
            @Nullable Long rowsAffected,
            @Nullable String message,
            @Nullable ErrorCode code) {
        public Result(Outcome outcome, @Nullable Long rowsAffected, @Nullable String message) {
            this(outcome, rowsAffected, message, outcome.code());
        }

        public Result saying(UnaryOperator<String> reworded) {
            return new Result(outcome, rowsAffected, message == null ? null : reworded.apply(message), code);
        }

        public Result with(ErrorCode closer) {
            return new Result(outcome, rowsAffected, message, closer);
        }
    }

    Reservations(Database database, SqlFile sql, String store, String claim) {
        this.database = database;
        this.sql = sql;
        this.store = store;
        this.claim = claim;
    }

    /** The other's reservation, over these connections. */
    public Reservations sharingClaimOf(Reservations other) {
        return new Reservations(database, sql, store, other.claim);
    }

    /** The id of the control store that they are in. */
    public String store() {
        return store;
    }

    /**
     * Reserves all the attempts, which differ only in their steps, or none.
     *
     * @return what {@link #leftovers} says just now. Empty if another worker has one of the attempts, one is not its step's
     *     current one, or the run is no longer as given
     */
    public Optional<List<Leftover>> reserve(
            List<AttemptKey> keys, Run run, Nodes.Member worker, Duration lease, @Nullable Duration timeout) {
        Sql names = Sql.join(", ", keys, key -> Sql.value(key.step()));
        Sql isReady = sql.get("is-ready");
        // No work begins before the reservation is confirmed.
        Batch batch = new Batch()
                .flushedLater()
                .add(leftoversQuery())
                .guard(
                        "reserve",
                        keys.size(),
                        own(keys.get(0), "reserve")
                                .with("held", sql.get("held"))
                                .with("names", names)
                                .with("is_ready", isReady)
                                .with("run_uuid", run.uuid())
                                .with("resumes", run.resumes())
                                .with("version_hash", run.versionHash())
                                .with("worker", worker.name())
                                .with("holder", worker.holder().id())
                                .with("expiry", database.dialect().later(lease))
                                .with(
                                        "deadline",
                                        timeout == null
                                                ? null
                                                : database.dialect().later(timeout.plus(lease))))
                .guard(
                        "reserve",
                        keys.size(),
                        own(keys.get(0), "start-steps").with("names", names).with("is_ready", isReady));
        return database.tryInsert(batch, Reservations::leftover);
    }

    /** False if the attempt has been given up on. */
    public boolean renew(AttemptKey key, Duration lease) {
        return database.execute(
                        own(key, "renew").with("expiry", database.dialect().later(lease)))
                == 1;
    }

    /** The reason, if a person has cancelled its run. */
    public Optional<String> cancellation(AttemptKey key) {
        return database.first(sql.get("cancelled").with("batch_id", key.batchId()), row -> row.text("error_message"));
    }

    /** Records the session that will work under these fences. False if the attempt has been given up on. */
    public boolean confirm(AttemptKey key, SessionId session, List<String> fences) {
        return database.execute(own(key, "confirm")
                        .with("session_id", session.id())
                        .with("login_time", session.loginTime())
                        .with("fences", String.join("\n", fences)))
                == 1;
    }

    /** Tells of work that has committed. */
    public void progress(AttemptKey key, long rowsDone, @Nullable Long rowsTotal) {
        database.execute(own(key, "progress").with("done", rowsDone).with("total", rowsTotal));
    }

    /** What lock it waits for, or null once it no longer does. */
    public void waits(AttemptKey key, @Nullable String words) {
        database.execute(own(key, "waits").with("message", words));
    }

    public void logged(AttemptKey key, LogMeter log) {
        database.execute(own(key, "logged").with("total", log.totalBytes()).with("largest", log.largestBytes()));
    }

    /** Tells which files, or which part of a source, it reads. */
    public void reads(AttemptKey key, String source) {
        database.execute(own(key, "reads").with("source", source));
    }

    /** Nothing, if the attempt has been given up on: a worker that wakes late would undo its successor's counts. */
    public void counted(AttemptKey key, long batchId, String load, RowCounts counts) {
        UnaryOperator<Sql> fill = statement ->
                own(key, counts.fill(statement).with("batch_id", batchId).with("load", load));
        if (database.execute(fill.apply(sql.get("update-counts"))) == 0) {
            database.execute(fill.apply(sql.get("add-counts")));
        }
    }

    /**
     * Stores the outcome, unless the attempt has been given up on.
     *
     * @param sessionIsClean true if its session surely holds nothing any more
     */
    public boolean finish(AttemptKey key, Result result, boolean sessionIsClean) {
        String message = result.message();
        return database.execute(own(key, "finish")
                        .with("outcome", result.outcome())
                        .with("error_code", result.code())
                        .with("rows_affected", result.rowsAffected())
                        .with(
                                "message",
                                message == null
                                        ? null
                                        : message.substring(0, Math.min(message.length(), LONGEST_MESSAGE))
                                                .replace('\0', ' '))
                        .with("session_id", Sql.text(sessionIsClean ? "NULL" : "session_id")))
                == 1;
    }

    public List<Leftover> leftovers() {
        return database.query(leftoversQuery(), Reservations::leftover);
    }

    public void forget(Leftover leftover) {
        database.execute(leftover.attempt().fill(sql.get("forget-session")));
    }

    private Sql leftoversQuery() {
        return sql.get("leftovers").with("since", database.dialect().later(Duration.ofDays(-1)));
    }

    private static Leftover leftover(Row row) throws SQLException {
        return new Leftover(
                AttemptKey.read(row),
                row.text("worker"),
                new SessionId(row.integer("session_id"), row.text("session_login_time")),
                row.text("fences").lines().toList());
    }

    private Sql own(AttemptKey key, String statement) {
        return own(key, sql.get(statement));
    }

    private Sql own(AttemptKey key, Sql statement) {
        return key.fill(statement.with("is_live", sql.get("is-live"))).with("claim", claim);
    }
}
