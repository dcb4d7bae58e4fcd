package io.lading.worker.attempt;

import static java.util.Objects.requireNonNullElse;

import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.lading.common.concurrent.Background;
import io.lading.common.control.AttemptKey;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Outcome;
import io.lading.common.control.Reservations;
import io.lading.common.control.Reservations.Result;
import io.lading.common.control.Run;
import io.lading.common.dag.Node;
import io.lading.common.database.Database;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.LockWaits;
import io.lading.common.database.LogMeter;
import io.lading.common.database.Session;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.SqlStep;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.NewerStoreException;
import io.lading.common.lineage.Dataset;
import io.lading.common.settings.Settings;
import io.lading.engine.api.Ledgers;
import io.lading.engine.api.LoadEngine;
import io.lading.engine.api.StepResult;
import io.lading.engine.spi.Fences;
import io.lading.engine.spi.RunContext;
import io.lading.engine.spi.StepContext;
import io.lading.worker.estate.RemoteStepRunner;
import io.lading.worker.ledger.AttemptFences;
import io.lading.worker.ledger.StepMarks;
import io.lading.worker.outside.CommandRunner;
import io.lading.worker.outside.ExportRunner;
import io.lading.worker.outside.Reach;
import io.lading.worker.sql.SqlStepRunner;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Runs one reserved attempt, and stores how it ended. */
public final class Attempt {
    private static final Logger LOG = LoggerFactory.getLogger(Attempt.class);

    private static final Duration OUTAGE_PAUSE = Duration.ofMillis(200);

    private final Assignment assignment;
    private final ControlStore store;
    private final Reservations reservation;
    private final Ledgers ledgers;
    private final LoadEngine engine;
    private final Reach reach;
    private final Disclosure disclosure;
    private volatile boolean draining;
    private volatile @Nullable LockWaits lockWaits;
    private @Nullable Session working;
    private @Nullable Result stopped;
    private volatile @Nullable Throwable error;

    public Attempt(
            Assignment assignment,
            Reservations reservation,
            ControlStore store,
            Ledgers ledgers,
            LoadEngine engine,
            Reach reach) {
        this.reach = reach;
        this.reservation = reservation;
        this.assignment = assignment;
        this.store = store;
        this.ledgers = ledgers;
        this.engine = engine;
        this.disclosure = new Disclosure(store, assignment);
    }

    public AttemptKey key() {
        return assignment.key();
    }

    public Reservations reservation() {
        return reservation;
    }

    /** A resume makes it another run's, although the id stays. */
    public boolean isOf(Run run) {
        return assignment.run().uuid().equals(run.uuid()) && assignment.run().resumes() == run.resumes();
    }

    /** What made it fail. Unlike its stored message, it is not masked. */
    public Optional<Throwable> error() {
        return Optional.ofNullable(error);
    }

    /** For a timer. It tells the control store what lock the step waits for, and when it no longer does. */
    public void tellLockWait() {
        LockWaits waits = lockWaits;
        if (waits != null) {
            waits.look(words -> reservation.waits(key(), words == null ? null : disclosure.of(words)));
        }
    }

    /** Has a load stop at the end of its chunk. */
    public void drain() {
        draining = true;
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

    public Outcome run() {
        MDC.setContextMap(Map.of(
                "pipeline",
                assignment.run().pipeline(),
                "run",
                String.valueOf(key().batchId()),
                "step",
                key().step(),
                "attempt",
                String.valueOf(key().attempt())));
        try {
            return runInSession().outcome();
        } finally {
            MDC.clear();
        }
    }

    private Result runInSession() {
        Session session;
        try {
            Database database = ledgers.open(
                    connection(),
                    assignment.definition().resources(),
                    assignment.run().projectFolder());
            session = database.session();
            lockWaits = database.lockWaitsOf(session);
        } catch (RuntimeException e) {
            if (e instanceof NewerStoreException newer
                    && assignment.run().holder().isCluster()) {
                // In a rolling upgrade, a newer worker can take the step.
                finish(new Result(Outcome.INTERRUPTED, null, disclosure.of(newer), newer.code()), true);
                throw newer;
            }
            Result result = failure(e, true);
            finish(result, true);
            return result;
        }
        // A successor may end the session that the reservation names, so no other step gets it until that name is gone.
        boolean reusable = false;
        try {
            Result result = work(session);
            boolean clean = session.cleanUp(
                    result.outcome() == Outcome.COMPLETED && assignment.node().work() instanceof Node.LoadPart);
            reusable = finish(result, clean) && clean;
            return result;
        } finally {
            lockWaits = null;
            if (!reusable) {
                session.spoil();
            }
            session.close();
        }
    }

    private Result work(Session session) {
        AttemptFences fences = new AttemptFences(session, reservation, key(), connection(), assignment.leftovers());
        StepContext context = new StepContext(
                session, fences, new ControlReporter(store, reservation, assignment, disclosure, this::yieldIfAsked));
        try {
            watch(session);
            int generation = store.runs().generationOf(assignment.run(), key().step());
            if (assignment.node().work() instanceof Node.LoadPart part) {
                Optional<LogMeter> log = fences.measureLog();
                try {
                    return runLoad(context, part, generation);
                } finally {
                    log.ifPresent(meter ->
                            Background.attempt("Noting the log's size", () -> reservation.logged(key(), meter)));
                }
            }
            if (assignment.node().work() instanceof Node.Undo undo) {
                context.fences().take(List.of(Fences.ofStep(assignment.run().pipeline(), key().step())));
                return resultOf(engine.undo(context, assignment.definition(), undo.load(), runContext(generation)));
            }
            return runUsersCode(context, ((Node.UserSql) assignment.node().work()).step(), generation);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            return failure(
                    e instanceof DatabaseException error ? fences.explain(error) : e,
                    !(assignment.node().work() instanceof Node.UserSql));
        } finally {
            watch(null);
        }
    }

    private Result runLoad(StepContext context, Node.LoadPart part, int generation) {
        return resultOf(engine.run(context, assignment.definition(), part, runContext(generation)));
    }

    private RunContext runContext(int generation) {
        Run run = assignment.run();
        return new RunContext(run.uuid(), run.resumes(), generation, run.projectFolder(), run.values(), run.forced());
    }

    private static Result resultOf(StepResult result) {
        return new Result(
                result.skipped() ? Outcome.SKIPPED : Outcome.COMPLETED,
                result.rows(),
                result.note(),
                result.lacksDelivery() ? ErrorCode.NO_DELIVERY : null);
    }

    private Result runUsersCode(StepContext context, SqlStep step, int generation) {
        Pipeline pipeline = assignment.definition().pipeline();
        // Only declared tables have fences: the coordinator cannot tell that two connections share an inferred one.
        context.fences()
                .take(Stream.concat(
                                Stream.of(Fences.ofStep(pipeline.name(), step.name())),
                                identities(assignment.node().writes()).stream().map(Fences::ofTable))
                        .toList());
        engine.finishOpenLoads(context, identities(assignment.node().locks()));
        StepMarks marks = new StepMarks(context.session(), assignment.run(), step.name(), generation);
        Settings settings = ledgers.connections().settings();
        if (step.action() instanceof SqlStep.Export export) {
            return new ExportRunner(
                            context,
                            marks,
                            reach.exportsUnder() == null ? export : export.under(reach.exportsUnder()),
                            pipeline.zone(),
                            settings)
                    .run();
        }
        if (step.action() instanceof SqlStep.Command command) {
            return runCommand(new CommandRunner(context, marks, command, pipeline.zone(), settings));
        }
        return step.action() instanceof SqlStep.SsisPackage || step.action() instanceof SqlStep.AgentJob
                ? withRemoteCode(new RemoteStepRunner(
                                context,
                                marks,
                                step.action(),
                                pipeline.zone(),
                                () -> hasTimedOut()
                                        || reservation.cancellation(key()).isPresent())
                        .run())
                : new SqlStepRunner(context, marks, pipeline, step, disclosure::of).run();
    }

    /** What it has printed is told however it ends. */
    private Result runCommand(CommandRunner command) {
        if (!reach.allowsCommands()) {
            throw CommandRunner.notAllowed();
        }
        try {
            return withRemoteCode(command.run());
        } catch (LadingException e) {
            return failure(e, false).saying(words -> words + disclosure.ofOutput(command.output()));
        }
    }

    private Result withRemoteCode(Result told) {
        Result result = told.saying(disclosure::ofRemote);
        return switch (result.outcome()) {
            case FAILED -> result.with(ErrorCode.REMOTE_FAILED);
            case REFUSED -> result.with(ErrorCode.REMOTE_OUTCOME_UNKNOWN);
            default -> result;
        };
    }

    private static List<String> identities(Set<String> tables) {
        return tables.stream().map(table -> Dataset.of(table).name()).toList();
    }

    private void yieldIfAsked() {
        reservation.cancellation(key()).ifPresent(reason -> stopHere(Outcome.CANCELLED, reason));
        if (draining) {
            stopHere(Outcome.INTERRUPTED, "Its worker was told to stop, so it stopped at the end of a chunk.");
        }
    }

    private synchronized void stopHere(Outcome outcome, String reason) {
        stopped = requireNonNullElse(stopped, new Result(outcome, null, reason));
        throw new LadingException(ErrorCode.STOPPED, reason);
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

    /** @param repeatable false once code may have begun that commits by itself */
    private Result failure(Throwable error, boolean repeatable) {
        this.error = error;
        synchronized (this) {
            if (stopped != null) {
                return stopped;
            }
        }
        if (error instanceof LadingException known) {
            Outcome outcome =
                    switch (known.code().retry()) {
                        case NEVER -> Outcome.REFUSED;
                        case IF_ASKED -> Outcome.FAILED;
                        case BY_DEFAULT -> Outcome.TRANSIENT;
                        case AS_LOST -> Outcome.DISCONNECTED;
                        case UNTIL_BACK -> repeatable ? Outcome.UNAVAILABLE : Outcome.DISCONNECTED;
                    };
            return new Result(outcome, null, disclosure.of(known), known.code());
        }
        LOG.error("Run {}, step {} failed: {}", key().batchId(), key().step(), disclosure.traceOf(error));
        return new Result(Outcome.FAILED, null, disclosure.of(error), ErrorCode.INTERNAL);
    }

    private boolean finish(Result ended, boolean sessionIsClean) {

        Result result = ended.saying(disclosure::of);
        LOG.info(
                "Run {}, step {}, attempt {}: {} {}",
                key().batchId(),
                key().step(),
                key().attempt(),
                result.outcome(),
                requireNonNullElse(result.message(), ""));
        return outlastingOutage(() -> reservation.finish(key(), result, sessionIsClean));
    }

    /** An outcome that is not stored costs the step its whole lease, and a database that restarts is back sooner. */
    private boolean outlastingOutage(Supplier<Boolean> storing) {
        long endNanos =
                System.nanoTime() + ledgers.connections().settings().lease().toNanos();
        RetryConfig untilBack = RetryConfig.custom()
                .maxAttempts(Integer.MAX_VALUE)
                .waitDuration(OUTAGE_PAUSE)
                .retryOnException(e -> e instanceof DatabaseException outage
                        && outage.code().isTemporary()
                        && System.nanoTime() - endNanos < 0)
                .build();
        return Retry.of("outcome", untilBack).executeSupplier(storing);
    }

    private String connection() {
        return assignment.node().options().connection();
    }
}
