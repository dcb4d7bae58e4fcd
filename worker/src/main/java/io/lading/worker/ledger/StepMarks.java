package io.lading.worker.ledger;

import io.lading.common.control.Run;
import io.lading.common.database.Batch;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Subquery;
import io.lading.common.definition.Column;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A step's mark in the ledger. One from an earlier generation does not count. */
public record StepMarks(Session session, Run run, String step, int generation) {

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
        return session.first(
                statement("mark"),
                row -> new Mark(
                        row.flag("done"),
                        row.integer("resumes"),
                        row.count("rows_affected"),
                        row.textOrNull("execution")));
    }

    public Batch begin() {
        return begin(null);
    }

    public Batch begin(@Nullable String execution) {
        return new Batch()
                .add(statement("remove-mark"))
                .add(statement("add-mark").with("resumes", run.resumes()).with("execution", execution));
    }

    public Batch done(long rowsAffected) {
        return new Batch().guard("mark", statement("mark-done").with("rows", rowsAffected));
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

    private Sql statement(String name) {
        return Ledgers.statements(session.dialect())
                .get(name)
                .with("run", run.uuid())
                .with("step", step)
                .with("generation", generation);
    }
}
