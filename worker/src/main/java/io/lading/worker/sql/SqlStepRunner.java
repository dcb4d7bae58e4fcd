package io.lading.worker.sql;

import io.lading.common.control.Outcome;
import io.lading.common.control.Reservations.Result;
import io.lading.common.control.Run;
import io.lading.common.database.Batch;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Dialect;
import io.lading.common.database.RunParameters;
import io.lading.common.database.ScriptBatch;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Subquery;
import io.lading.common.database.UntypedText;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.SqlStep;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.engine.spi.Fences;
import io.lading.engine.spi.LoadListener;
import io.lading.engine.spi.StepContext;
import io.lading.worker.ledger.StepMarks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the user's SQL or procedure, together with the step's done mark. */
public final class SqlStepRunner {

    private final Session session;
    private final Dialect dialect;
    private final Fences fences;
    private final Run run;
    private final Pipeline pipeline;

    private final SqlStep step;
    private final StepMarks marks;
    private final LoadListener listener;
    private List<String> warnings = List.of();
    private final Function<DatabaseException, String> wording;

    /** SQL that is sent at once, and where the user finds it. */
    private record Piece(Sql sql, @Nullable String place) {}

    /** @param wording what may be said of an error that it returns instead of throwing */
    public SqlStepRunner(
            StepContext context,
            StepMarks marks,
            Pipeline pipeline,
            SqlStep step,
            Function<DatabaseException, String> wording) {
        this.session = context.session();
        this.dialect = session.dialect();
        this.fences = context.fences();
        this.run = marks.run();
        this.pipeline = pipeline;
        this.step = step;
        this.marks = marks;
        this.listener = context.listener();
        this.wording = wording;
    }

    public Result run() {
        return step.transactional() ? inOneTransaction() : committingByItself();
    }

    private Result inOneTransaction() {
        AtomicLong rows = new AtomicLong();
        try {
            session.transaction(() -> rows.set(workUnlessDone()));
        } catch (DatabaseException e) {
            // The session's clean-up may have come with the commit, and failed after it.
            Optional<StepMarks.Mark> done = e.code() == ErrorCode.DB_REFUSED ? doneMark() : Optional.empty();
            rows.set(done.orElseThrow(() -> e.isGuard("transaction") ? endedItsTransaction() : e)
                    .rowsAffected());
        }
        return completed(rows.get());
    }

    private Result completed(long rows) {
        return new Result(Outcome.COMPLETED, rows, warnings.isEmpty() ? null : String.join(" ", warnings));
    }

    /** A warning is raised before the commit, so that no crash loses it. */
    private void check() {
        warnings = new StepChecks(session, step.checks(), this::value).run();
        warnings.forEach(listener::warned);
    }

    private Optional<StepMarks.Mark> doneMark() {
        try {
            return marks.readDone();
        } catch (LadingException e) {
            return Optional.empty();
        }
    }

    private long workUnlessDone() {
        // If the code commits, the mark is committed with it, and keeps a retry from doing the work twice.
        Optional<StepMarks.Mark> mark = marks.readOrBegin(dialect.statement("mark-transaction"));
        if (mark.isPresent()) {
            if (mark.get().done()) {
                return mark.get().rowsAffected();
            }
            if (mark.get().resumes() == run.resumes()) {
                throw endedItsTransaction();
            }
            session.run(marks.begin());
        }
        Sql sameTransaction = dialect.statement("require-marked-transaction");
        dialect.prepareForUsersCode(session);
        long rows = 0;
        for (Iterator<Piece> pieces = pieces().iterator(); pieces.hasNext(); ) {
            rows += execute(pieces.next());
            if (pieces.hasNext()) {
                session.execute(sameTransaction);
            }
        }
        if (!step.checks().isEmpty()) {
            session.execute(sameTransaction);
            check();
        }
        Batch end = new Batch().add(sameTransaction);
        // An error at the commit must not be taken for one in the lineage's query.
        commitDone(step.lineage() == null ? end.endingWork() : end, rows);
        return rows;
    }

    private Result committingByItself() {
        marks.keepOtherCopiesAway();
        Optional<StepMarks.Mark> done = marks.readDone();
        if (done.isPresent()) {
            return new Result(Outcome.COMPLETED, done.get().rowsAffected(), null);
        }
        List<Piece> pieces = pieces();
        fences.commit(marks.begin());
        try {
            AtomicReference<String> home = new AtomicReference<>();
            session.withDriver(connection -> home.set(connection.getCatalog()));
            dialect.prepareForUsersCode(session);
            long rows = 0;
            for (Piece piece : pieces) {
                for (Sql sql : dialect.untilFirstError(piece.sql())) {
                    rows += execute(new Piece(sql, piece.place()));
                }
            }
            // The code may have said USE, and the ledger is where it began.
            session.withDriver(connection -> connection.setCatalog(home.get()));
            if (dialect.isInTransaction(session)) {
                throw new LadingException(
                        ErrorCode.TRANSACTION_MISUSED,
                        "The step's code left a transaction open, which has been rolled back. End it with COMMIT.");
            }
            check();
            commitDone(new Batch(), rows);
            return completed(rows);
        } catch (DatabaseException e) {
            session.checkNotCancelled();
            // Part of the work may have committed, so not even a deadlock is retried unasked.
            boolean lost = e.code() == ErrorCode.DB_DISCONNECTED
                    || e.code() == ErrorCode.DB_UNAVAILABLE
                    || e.code() == ErrorCode.DB_STATE_CHANGED;
            return new Result(lost ? Outcome.LOST : Outcome.FAILED, null, wording.apply(e));
        }
    }

    private void commitDone(Batch batch, long rows) {
        SqlStep.KeyLinks links = step.lineage();
        try {
            fences.commit(
                    links == null
                            ? marks.done(batch, rows)
                            : marks.link(
                                    marks.done(batch, rows),
                                    links,
                                    Subquery.of(links.keys(), dialect.syntax(), text -> dialect.syntax()
                                            .bind(text, this::value)),
                                    pipeline));
        } catch (DatabaseException e) {
            throw links == null || e.code() != ErrorCode.DB_REFUSED
                    ? e
                    : e.in("lineage keys, a query of source_key and target_key");
        }
    }

    private long execute(Piece piece) {
        try {
            return session.execute(piece.sql());
        } catch (DatabaseException e) {
            throw piece.place() == null ? e : e.in(piece.place());
        }
    }

    private List<Piece> pieces() {
        if (step.action() instanceof SqlStep.Procedure procedure) {
            Map<String, Sql> arguments = new LinkedHashMap<>();
            procedure
                    .arguments()
                    .forEach((name, value) ->
                            arguments.put(name, value.map(this::argument).orElse(Sql.value(null))));
            return List.of(new Piece(dialect.call(procedure.name(), arguments), null));
        }
        SqlStep.Script script = (SqlStep.Script) step.action();
        String text = script.textByDialect().get(dialect.name());
        if (text == null) {
            throw new LadingException(
                    ErrorCode.INVALID_SETUP,
                    "There is no " + script.label() + ", and no twin of it for " + dialect.name() + ".");
        }
        List<ScriptBatch> batches = dialect.syntax().batches(text);
        List<Piece> pieces = new ArrayList<>();
        for (ScriptBatch batch : batches) {
            String place = batches.size() > 1 ? script.label() + ", batch at line " + batch.firstLine() : null;
            List<Sql> statements = step.transactional()
                    ? List.of(dialect.syntax().bind(batch.text(), this::value))
                    : dialect.independentPieces(batch, this::value);
            Collections.nCopies(batch.times(), statements)
                    .forEach(turn -> turn.forEach(sql -> pieces.add(new Piece(sql, place))));
        }
        return pieces;
    }

    private Sql argument(String written) {
        return (written.startsWith(":") ? value(written.substring(1)) : Optional.<Sql>empty())
                .orElseGet(() -> Sql.value(new UntypedText(written)));
    }

    private Optional<Sql> value(String name) {
        return new RunParameters(run.values(), pipeline.zone()).value(name);
    }

    private static LadingException endedItsTransaction() {
        return new LadingException(
                ErrorCode.TRANSACTION_MISUSED,
                "The step's code ended its transaction, or left another open, so part of its work may have committed. "
                        + "Check, then take out its COMMIT or ROLLBACK or set transaction: none, and resume.");
    }
}
