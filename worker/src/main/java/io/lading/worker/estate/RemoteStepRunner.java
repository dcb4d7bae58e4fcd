package io.lading.worker.estate;

import io.lading.common.concurrent.Background;
import io.lading.common.control.Outcome;
import io.lading.common.control.Reservations.Result;
import io.lading.common.database.Batch;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.RunParameters;
import io.lading.common.database.Session;
import io.lading.common.definition.SqlStep;
import io.lading.common.error.LadingException;
import io.lading.engine.spi.Fences;
import io.lading.engine.spi.StepContext;
import io.lading.worker.estate.Remote.Phase;
import io.lading.worker.ledger.StepMarks;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Starts a package or a job once, and waits for it. The ledger has the execution before it starts, so a successor attaches to it. */
public final class RemoteStepRunner {
    private static final String STARTED = "started ";
    private static final Duration POLL = Duration.ofMillis(500);
    /** Agent shows a run some moments after it is asked for it. */
    private static final Duration TO_SHOW_UP = Duration.ofSeconds(5);

    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Session session;
    private final Fences fences;
    private final StepMarks marks;
    private final Remote remote;
    private final BooleanSupplier isCalledOff;

    /** @param isCalledOff asked when the attempt is stopped: true for a cancel or a timeout, false if a successor is to take over */
    public RemoteStepRunner(
            StepContext context, StepMarks marks, SqlStep.Action action, ZoneId zone, BooleanSupplier isCalledOff) {
        this.session = context.session();
        this.fences = context.fences();
        this.marks = marks;
        this.remote = action instanceof SqlStep.SsisPackage ssis
                ? new SsisExecution(ssis, name -> new RunParameters(marks.run().values(), zone).value(name))
                : new AgentRun(((SqlStep.AgentJob) action).name());
        this.isCalledOff = isCalledOff;
    }

    public Result run() {
        Optional<StepMarks.Mark> mark = marks.read();
        if (mark.isPresent() && mark.get().done()) {
            return new Result(Outcome.COMPLETED, null, null);
        }
        String known = mark.map(StepMarks.Mark::execution).orElse(null);
        String execution = known == null ? remote.prepare(session) : known.replaceFirst("^" + STARTED, "");
        try {
            if (known == null
                    || (!known.startsWith(STARTED)
                            && waitWhile(session, execution, Phase.NOT_STARTED, TO_SHOW_UP)
                                            .phase()
                                    == Phase.NOT_STARTED)) {
                start(execution);
            }
            waitWhile(session, execution, Phase.NOT_STARTED, PATIENCE);
            waitWhile(session, execution, Phase.RUNNING, ChronoUnit.CENTURIES.getDuration());
            Remote.State end = waitWhile(session, execution, Phase.ENDING, PATIENCE);
            // A failure is forgotten, so that a retry is a new execution.
            fences.commit(end.phase() == Phase.SUCCEEDED ? marks.done(new Batch(), 0) : marks.begin());
            return new Result(
                    end.phase() == Phase.SUCCEEDED
                            ? Outcome.COMPLETED
                            : end.phase() == Phase.FAILED ? Outcome.FAILED : Outcome.REFUSED,
                    null,
                    end.message());
        } catch (LadingException e) {
            if (isCalledOff.getAsBoolean()) {
                Background.attempt("Stopping " + marks.step(), () -> callOff(execution));
            }
            throw e;
        }
    }

    private void start(String execution) {
        fences.commit(marks.begin(execution));
        try {
            remote.start(session, execution);
        } catch (DatabaseException e) {
            if (!e.code().isTemporary()) {
                fences.commit(marks.begin());
            }
            throw e;
        }
        fences.commit(marks.begin(STARTED + execution));
    }

    /** The attempt's own session has been cancelled. */
    private void callOff(String execution) {
        try (Session other = session.database().session()) {
            if (waitWhile(other, execution, Phase.NOT_STARTED, TO_SHOW_UP).phase() == Phase.RUNNING) {
                remote.stop(other, execution);
                waitWhile(other, execution, Phase.RUNNING, PATIENCE);
                if (waitWhile(other, execution, Phase.ENDING, TO_SHOW_UP).phase() == Phase.FAILED) {
                    other.execute(marks.forgetExecution(List.of(execution, STARTED + execution)));
                }
            }
        }
    }

    private Remote.State waitWhile(Session on, String execution, Phase phase, Duration longest) {
        long startedNanos = System.nanoTime();
        Remote.State state = remote.state(on, execution);
        while (state.phase() == phase
                && Duration.ofNanos(System.nanoTime() - startedNanos).compareTo(longest) < 0) {
            LockSupport.parkNanos(POLL.toNanos());
            state = remote.state(on, execution);
        }
        return state;
    }
}
