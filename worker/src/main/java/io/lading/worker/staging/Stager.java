package io.lading.worker.staging;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadLedger;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.PinnedFile;
import io.lading.worker.source.file.Delivery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams a load's files into staging, a chunk to a transaction. */
public final class Stager {
    private final LoadJob job;
    private final LoadLedger ledger;
    private final Staging staging;

    /** What staging came to. */
    public sealed interface Staged {}

    public record Rows(LoadRecord record) implements Staged {}

    public record Nothing(String reason) implements Staged {}

    public Stager(LoadJob job) {
        this.job = job;
        this.ledger = job.ledger();
        this.staging = new Staging(job.session(), job.load());
    }

    /** For a load that is not open. It keeps what is staged unless that is damaged or, after a resume, out of date. */
    public Staged ensureStaged(@Nullable LoadRecord earlier) {
        LoadRecord intact =
                earlier != null && earlier.stagingHash().equals(job.load().stagingHash()) && staging.holds(earlier)
                        ? earlier
                        : null;
        if (intact != null
                && intact.phase() != LoadRecord.Phase.STAGING
                && intact.origin().resumes() == job.origin().resumes()) {
            return new Rows(intact);
        }
        Delivery delivery = Delivery.choose(job);
        if (delivery.files().isEmpty()) {
            job.fences().commit(ledger.forget(job.load(), job.origin()));
            return new Nothing(delivery.note());
        }
        LoadRecord record =
                intact != null && ledger.files(intact.id()).equals(delivery.files()) ? intact : start(delivery.files());
        return new Rows(record.phase() == LoadRecord.Phase.STAGING ? fill(record, delivery.files()) : record);
    }

    /** For an open load. The same bytes give the same row numbers, so its checkpoint and its verdicts still hold. */
    public void restore(LoadRecord record) {
        if (!staging.holds(record)) {
            staging.ensureObjects(job.fences());
            try (StagedRows rows = new StagedRows(job, ledger.files(record.id()))) {
                job.session().transaction(() -> {
                    job.session().run(staging.claim(new Batch(), record));
                    staging.copy(rows);
                    job.fences().commit(staging.finish(new Batch(), rows.count()));
                });
            }
        }
        if (staging.countSkipped()
                != record.account().rejected() + record.account().superseded()) {
            throw new LadingException("Its list of rows to leave out has been lost from staging.");
        }
    }

    private LoadRecord start(List<PinnedFile> files) {
        staging.ensureObjects(job.fences());
        job.fences().commit(ledger.restart(job.load(), job.origin()));
        LoadRecord record =
                ledger.find(job.origin().runUuid(), job.load().name()).orElseThrow();
        // The claim comes last: until then, a retry does not take this record for intact.
        ledger.pin(record, files).forEach(insert -> job.fences().commit(new Batch().add(insert)));
        job.fences().commit(staging.claim(new Batch(), record));
        return record;
    }

    private LoadRecord fill(LoadRecord record, List<PinnedFile> files) {
        try (StagedRows rows = new StagedRows(job, files)) {
            rows.through(record.account().staged()).forEachRemaining(alreadyStaged -> {});
            while (rows.hasNext()) {
                job.session().transaction(() -> {
                    staging.copy(rows.through(rows.count() + job.load().batchRows()));
                    job.fences().commit(new Batch().add(ledger.set(record, Sql.of("rows_staged = {}", rows.count()))));
                });
                job.reporter().progress(rows.count(), null);
            }
            job.fences()
                    .commit(staging.finish(new Batch(), rows.count())
                            .add(ledger.set(
                                    record, Sql.of("phase = {}, note = {}", LoadRecord.Phase.STAGED, rows.note()))));
        }
        return ledger.reread(record);
    }
}
