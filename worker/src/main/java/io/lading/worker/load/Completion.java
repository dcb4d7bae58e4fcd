package io.lading.worker.load;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.Receipts;
import io.lading.worker.ledger.Verdict;
import io.lading.worker.staging.Staging;
import java.util.function.Function;

/** The end of a load's last transaction: its receipts, its source's position, and its done mark if the accounts balance. */
record Completion(LoadJob job, LoadRecord record) {
    static final String BALANCE = "balance";

    Batch addTo(Batch batch) {
        Function<String, Sql> statement =
                name -> SqlFile.of(Completion.class, "target", job.dialect().name())
                        .get(name)
                        .with("load_id", Sql.number(record.id()))
                        .with("skip", new Staging(job.session(), job.load()).skipTable());
        batch.add(job.ledger()
                .count(record, TargetWrites.UNCHANGED)
                .with(
                        "count",
                        Sql.of(
                                "(SELECT COUNT(*) {})",
                                statement.apply("judged").with("verdict", Verdict.ALREADY_LOADED.sql()))));
        return new Receipts(job.session()).accept(batch, job.load(), record).guard(BALANCE, statement.apply("done"));
    }
}
