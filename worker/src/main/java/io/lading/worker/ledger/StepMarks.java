package io.lading.worker.ledger;

import io.lading.common.control.Run;
import io.lading.common.database.Batch;
import io.lading.common.database.Row;
import io.lading.common.database.Session;
import io.lading.common.database.SessionLock;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.Subquery;
import io.lading.common.definition.Column;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.TableName;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.text.Sha256;
import io.lading.engine.spi.Fences;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A step's mark in the ledger. One from an earlier generation does not count. */
public record StepMarks(Session session, Run run, String step, int generation) {
    private static final Duration ROLLBACK_PATIENCE = Duration.ofSeconds(30);

    /**
     * Unless it is done, an attempt has committed part of the step's work.
     *
     * @param execution what an attempt knew of the package or job that it had begun
     */
    public record Mark(
            boolean done,
            int resumes,
            long rowsAffected,
            @Nullable String execution) {}

    public Optional<Mark> read() {
        return session.first(statement("mark"), StepMarks::mark);
    }

    public Optional<Mark> readDone() {
        return read().filter(Mark::done);
    }

    /** Returns the mark that is there or, in the same round trip, begins one. Then it runs the statement. */
    public Optional<Mark> readOrBegin(Sql next) {
        Batch batch = new Batch().add(statement("mark"));
        if (generation > 0) {
            batch.add(statement("remove-older-mark"));
        }
        return session
                .query(
                        batch.add(statement("add-first-mark").with("resumes", run.resumes()))
                                .add(next),
                        StepMarks::mark)
                .stream()
                .findFirst();
    }

    /** A fence stops only Lading's own commits. This lock, which lasts as long as the session, keeps a second copy of the code away. */
    public void keepOtherCopiesAway() {
        if (!new SessionLock(session, "lading." + Sha256.of(Fences.ofStep(run.pipeline(), step)))
                .tryAcquire(ROLLBACK_PATIENCE)) {
            throw new LadingException(
                    ErrorCode.ALREADY_RUNNING,
                    "An earlier attempt is still running in the database. End its session, then resume.");
        }
    }

    public Batch begin() {
        return begin(null);
    }

    public Batch begin(@Nullable String execution) {
        return new Batch()
                .add(statement("remove-mark"))
                .add(statement("add-mark").with("resumes", run.resumes()).with("execution", execution));
    }

    public Batch done(Batch batch, long rowsAffected) {
        return batch.guard("mark", statement("mark-done").with("rows", rowsAffected));
    }

    /** Adds what the step's query says of its rows, for the transaction that marks it done. */
    public Batch link(Batch batch, SqlStep.KeyLinks links, Subquery keys, Pipeline pipeline) {
        BiFunction<TableName, String, Sql> key = (table, column) -> session.dialect()
                .types()
                .display(Sql.text(pipeline.hasSensitiveKey(table) ? "'" + Column.MASK + "'" : column), null);
        if (generation > 0) {
            batch.add(statement("remove-links"));
        }
        return batch.add(statement("add-link-set")
                        .with("batch_id", run.batchId())
                        .with("pipeline", run.pipeline())
                        .with("version", run.versionHash())
                        .with("from", links.from().identity())
                        .with("to", links.to().identity()))
                .add(statement("add-links")
                        .with("prefix", keys.prefix())
                        .with("keys", keys.relation())
                        .with("source_key", key.apply(links.from(), "k.source_key"))
                        .with("target_key", key.apply(links.to(), "k.target_key")));
    }

    /** Only while the mark still names it, so it needs no fence. */
    public Sql forgetExecution(List<String> spellings) {
        return statement("forget-execution").with("spellings", Sql.join(", ", spellings, Sql::value));
    }

    private static Mark mark(Row row) throws SQLException {
        return new Mark(
                row.flag("done"), row.integer("resumes"), row.count("rows_affected"), row.textOrNull("execution"));
    }

    private Sql statement(String name) {
        return SqlFile.of(StepMarks.class, "ledger")
                .get(name)
                .with("run", run.uuid())
                .with("step", step)
                .with("generation", generation);
    }
}
