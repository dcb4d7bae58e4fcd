package io.lading.worker.outside;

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

    enum Stage {
        WRITING,
        WRITTEN,
        PUBLISHING
    }

    /**
     * An export that has not been delivered for certain. The ledger keeps it as JSON, under these names.
     *
     * @param companions its control file and its marker, in the order in which they are published
     * @param control the text of its control file
     */
    record Begun(Stage stage, Draft data, List<Draft> companions, long rows, String control) {
        Begun at(Stage next, List<Draft> others) {
            return new Begun(next, data, others, rows, control);
        }
    }

    Optional<Begun> find() {
        return marks.session().first(statement("find"), row -> Json.read(row.text("drafts"), Begun.class));
    }

    Batch begin(Begun export) {
        return marks.begin()
                .add(statement("forget"))
                .add(statement("begin")
                        .with("batch_id", marks.run().batchId())
                        .with("file", export.data().name())
                        .with("drafts", Json.write(export)));
    }

    Batch written(Begun export, ExportFile.Written file) {
        return new Batch()
                .guard(
                        "export",
                        statement("written")
                                .with("drafts", Json.write(export))
                                .with("rows", file.rows())
                                .with("bytes", file.bytes())
                                .with("hash", file.sha256()));
    }

    Batch note(Begun export) {
        return new Batch().guard("export", statement("note").with("drafts", Json.write(export)));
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
