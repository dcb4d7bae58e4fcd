package io.lading.worker.outside;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.text.Json;
import io.lading.sources.export.ExportFile;
import io.lading.worker.ledger.StepMarks;
import java.util.List;
import java.util.Optional;

/** An export's receipt, which is begun before its files are, so that a successor knows what to finish and what to throw away. */
record ExportLedger(StepMarks marks) {
    /** The ledger keeps it as JSON, under these names. */
    record Draft(String name, String token) {}

    /**
     * An export that has not been delivered for certain.
     *
     * @param drafts in the order in which they are published
     * @param isWhole whether they have all been written, so that some may have been published
     */
    record Begun(List<Draft> drafts, long rows, boolean isWhole) {}

    Optional<Begun> find() {
        return marks.session()
                .first(
                        statement("find"),
                        row -> new Begun(
                                List.of(Json.read(requireNonNullElse(row.textOrNull("drafts"), "[]"), Draft[].class)),
                                requireNonNullElse(row.countOrNull("row_count"), 0L),
                                row.textOrNull("sha256") != null));
    }

    Batch forget() {
        return new Batch().add(statement("forget"));
    }

    Batch begin(List<Draft> drafts) {
        return marks.begin()
                .add(statement("forget"))
                .add(statement("begin")
                        .with("batch_id", marks.run().batchId())
                        .with("file", drafts.get(0).name())
                        .with("drafts", Json.write(drafts)));
    }

    Batch written(ExportFile.Written file) {
        return new Batch()
                .guard(
                        "export",
                        statement("written")
                                .with("rows", file.rows())
                                .with("bytes", file.bytes())
                                .with("sha256", file.sha256()));
    }

    Batch delivered(long rows) {
        return marks.done(new Batch().add(statement("delivered")), rows);
    }

    private Sql statement(String name) {
        SqlFile file = SqlFile.of(ExportLedger.class, "exports");
        return file.get(name)
                .with("own", file.get("own"))
                .with("run", marks.run().uuid())
                .with("step", marks.step())
                .with("generation", marks.generation());
    }
}
