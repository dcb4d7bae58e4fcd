package io.lading.worker.attempt;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Outcome;
import io.lading.common.control.Reservations.Result;
import io.lading.common.dag.Node;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Session;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.SqlStep;
import io.lading.common.error.LadingException;
import io.lading.worker.estate.RemoteStepRunner;
import io.lading.worker.ledger.AttemptFences;
import io.lading.worker.ledger.Fences;
import io.lading.worker.ledger.Ledgers;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadOrigin;
import io.lading.worker.ledger.StepMarks;
import io.lading.worker.ledger.Workplace;
import io.lading.worker.load.LoadSteps;
import io.lading.worker.load.OpenLoads;
import io.lading.worker.sql.SqlStepRunner;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one reserved attempt, and stores how it ended. */
public final class Attempt {
    private static final Logger LOG = LoggerFactory.getLogger(Attempt.class);

    private final Assignment assignment;
    private final ControlStore store;
    private final Ledgers ledgers;
    private @Nullable Session working;
    private @Nullable Result stopped;

    public Attempt(Assignment assignment, ControlStore store, Ledgers ledgers) {
        this.assignment = assignment;
        this.store = store;
        this.ledgers = ledgers;
    }

    public AttemptKey key() {
        return assignment.key();
    }

    /** Cancels the work from another thread. */
    public synchronized void stop(Outcome outcome, String reason) {
        if (stopped == null) {
            stopped = new Result(outcome, null, reason);
        }
        if (working != null) {
            working.cancel();
        }
    }

    public void run() {
        Session session;
        try {
            session = ledgers.open(
                            connection(),
                            assignment.definition().resources(),
                            assignment.run().projectFolder())
                    .session();
        } catch (RuntimeException e) {
            boolean down = e instanceof DatabaseException error && error.kind() == DatabaseException.Kind.UNAVAILABLE;
            finish(down ? new Result(Outcome.UNAVAILABLE, null, e.getMessage()) : failure(e), true);
            return;
        }
        // A successor may end the session that the reservation names, so no other step gets it until that name is gone.
        boolean reusable = false;
        try {
            Result result = work(session);
            boolean clean = cleanUp(
                    session,
                    result.outcome() == Outcome.COMPLETED && assignment.node().work() instanceof Node.LoadPart);
            reusable = finish(result, clean) && clean;
        } finally {
            if (!reusable) {
                session.spoil();
            }
            session.close();
        }
    }

    private Result work(Session session) {
        AttemptFences fences = new AttemptFences(session, store.reservations(), key(), connection());
        Workplace place =
                new Workplace(session, fences, new ControlReporter(store, key()), ledgers.connections(), Map.of());
        try {
            watch(session);
            int generation = store.runs().generationOf(assignment.run(), key().step());
            if (assignment.node().work() instanceof Node.LoadPart part) {
                return new LoadSteps(new LoadJob(
                                place,
                                assignment.definition(),
                                part.load(),
                                LoadOrigin.of(assignment.run(), generation)))
                        .run(part.part());
            }
            return runUsersCode(place, ((Node.UserSql) assignment.node().work()).step(), generation);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            return failure(e instanceof DatabaseException error ? fences.explain(error) : e);
        } finally {
            watch(null);
        }
    }

    private Result runUsersCode(Workplace place, SqlStep step, int generation) {
        Pipeline pipeline = assignment.definition().pipeline();
        List<String> tables = assignment.node().writes().stream()
                .map(table -> table.substring(table.indexOf('/') + 1))
                .toList();
        place.fences()
                .take(Stream.concat(
                                Stream.of(Fences.ofStep(pipeline.name(), step.name())),
                                tables.stream().map(Fences::ofTable))
                        .toList());
        new OpenLoads(place).finishAllIn(tables);
        StepMarks marks = new StepMarks(place.session(), assignment.run(), step.name(), generation);
        return step.action() instanceof SqlStep.SsisPackage || step.action() instanceof SqlStep.AgentJob
                ? new RemoteStepRunner(
                                place,
                                marks,
                                step.action(),
                                pipeline.zone(),
                                () -> hasTimedOut() || store.reservations().isCancelled(key()))
                        .run()
                : new SqlStepRunner(place, marks, pipeline, step).run();
    }

    private synchronized boolean hasTimedOut() {
        return stopped != null && stopped.outcome() == Outcome.TIMED_OUT;
    }

    private synchronized void watch(@Nullable Session session) {
        working = session;
        if (session != null && stopped != null) {
            session.cancel();
        }
    }

    /** False if the session cannot be heard from, and so may still be at work. */
    private static boolean cleanUp(Session session, boolean tidy) {
        try {
            if (session.dialect().isInTransaction(session)) {
                session.rollBack();
            }
            session.dialect().reset(session, tidy);
            return true;
        } catch (LadingException e) {
            return false;
        }
    }

    private synchronized Result failure(Throwable error) {
        if (stopped != null) {
            return stopped;
        }
        if (error instanceof DatabaseException refusal) {
            return new Result(refusal.isRetryable() ? Outcome.TRANSIENT : Outcome.FAILED, null, refusal.getMessage());
        }
        if (error instanceof LadingException) {
            return new Result(Outcome.REFUSED, null, error.getMessage());
        }
        LOG.error("Run {}, step {} failed", key().batchId(), key().step(), error);
        return new Result(Outcome.FAILED, null, error.toString());
    }

    private boolean finish(Result result, boolean sessionIsClean) {
        LOG.info(
                "Run {}, step {}, attempt {}: {} {}",
                key().batchId(),
                key().step(),
                key().attempt(),
                result.outcome(),
                requireNonNullElse(result.message(), ""));
        return store.reservations().finish(key(), result, sessionIsClean);
    }

    private String connection() {
        return assignment.node().options().connection();
    }
}
