package io.lading.worker.load;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.staging.RowKeys;
import io.lading.worker.staging.Staging;
import java.util.function.Function;

/** Makes the statements that note each staged row's key and outcome, in the transaction of its chunk. */
record RowLineage(LoadJob job, IncomingRows rows, LoadRecord record, Batch batch, long after, long through) {

    /**
     * Before the chunk is written, while the target still shows what is new.
     *
     * @param known true for a row whose key the target has
     * @param same true for one that would change nothing
     */
    void noteAgainstTarget(Sql known, Sql same) {
        note(Sql.of("CASE WHEN NOT {} THEN 'INSERTED' WHEN {} THEN 'UNCHANGED' ELSE 'UPDATED' END", known, same));
    }

    /** For rows that are all new, or that each have a verdict by now. */
    void noteByVerdict() {
        note(Sql.text("'INSERTED'"));
    }

    private void note(Sql ofUnjudged) {
        Load load = job.load();
        if (!load.keepsLineage()) {
            return;
        }

        RowKeys keys = new RowKeys(job, rows);
        boolean deletes = load.target().deletes() != Target.Deletes.NONE;
        Function<String, Sql> statement = name -> SqlFile.of(RowLineage.class, "target", job.dialect())
                .get(name)
                .with("load_id", Sql.number(record.id()))
                .with("skip", new Staging(job.session(), load).skipTable())
                .with("after", Sql.number(after))
                .with("through", Sql.number(through))
                .with("source_key", keys.source())
                .with("target_key", keys.targetUnlessSame());
        // A rejected row's values may not fit the target's types, so only valid ones are compared with it.
        batch.add(statement
                        .apply("note-valid-rows")
                        .with("outcome", ofUnjudged)
                        .with("rows", rows.valid(after, through)))
                .add(statement
                        .apply("note-judged-rows")
                        .with("rows", rows.all(rows.hasLookupInKey()))
                        .with("on_delete_event", Sql.text(deletes ? "'DELETED'" : "'UNCHANGED'")));
    }
}
