package io.lading.worker.staging;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadRecord;

/** The view NAME_valid: a checked load's valid rows, until the load is done. */
public record ValidView(LoadJob job, IncomingRows rows) {

    public Sql definition(LoadRecord record) {
        Sql view = new Staging(job.session(), job.load())
                .statement("create-valid")
                .with("load_id", Sql.number(record.id()))
                .with("columns", Sql.join(", ", job.load().storedColumns(), rows::value))
                .with("valid_rows", rows.valid());
        if (!view.values().isEmpty()) {
            throw new LadingException(
                    ErrorCode.INVALID_SETUP,
                    "A view cannot hold a run's :values, so this load cannot use them in 'derive'. Use them in the step that reads the view.");
        }
        return view;
    }

    public void create(LoadRecord record) {
        job.session().transaction(() -> {
            job.session().execute(new Staging(job.session(), job.load()).statement("drop-valid"));
            job.session().execute(definition(record));
            job.fences().commit(new Batch());
        });
    }
}
