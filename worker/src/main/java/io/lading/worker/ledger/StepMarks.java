package io.lading.worker.ledger;

import io.lading.common.control.Run;
import io.lading.common.database.Batch;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import java.util.Optional;

/** A SQL step's mark in the ledger. */
public record StepMarks(Session session, Run run, String step) {
    /** Unless it is done, an attempt has committed part of the step's work. */
    public record Mark(boolean done, int resumes, long rowsAffected) {}

    public Optional<Mark> read() {
        return session.first(
                statement("mark"),
                row -> new Mark(row.flag("done"), row.integer("resumes"), row.count("rows_affected")));
    }

    public Batch begin() {
        return new Batch()
                .add(statement("remove-mark"))
                .add(statement("add-mark").with("resumes", run.resumes()));
    }

    public Batch done(long rowsAffected) {
        return new Batch().guard("mark", statement("mark-done").with("rows", rowsAffected));
    }

    private Sql statement(String name) {
        return Ledgers.statements(session.dialect())
                .get(name)
                .with("run", run.uuid())
                .with("step", step);
    }
}
