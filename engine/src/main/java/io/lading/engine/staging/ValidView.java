package io.lading.engine.staging;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.spi.StepContext;

/** The view NAME_valid: a checked load's valid rows, until the load is done. */
public record ValidView(IncomingRows rows) {

    public Sql definition(LoadRecord record) {
        Sql view = rows.staging()
                .statement("create-valid")
                .with("load_id", Sql.number(record.id()))
                .with("columns", Sql.join(", ", rows.load().storedColumns(), rows::value))
                .with("valid_rows", rows.valid());
        if (!view.values().isEmpty()) {
            throw new LadingException(
                    ErrorCode.INVALID_SETUP,
                    "A view cannot hold a run's :values, so this load cannot use them in 'derive'. Use them in the step that reads the view.");
        }
        return view;
    }

    public void create(StepContext step, LoadRecord record) {
        step.session().transaction(() -> {
            step.session().execute(rows.staging().statement("drop-valid"));
            step.session().execute(definition(record));
            step.fences().commit(new Batch());
        });
    }
}
