package io.lading.worker.staging;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.error.LadingException;
import io.lading.common.text.Json;
import io.lading.worker.ledger.Extraction;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadLedger;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.LoadRecord.Phase;
import io.lading.worker.ledger.PinnedFile;
import io.lading.worker.ledger.Receipts;
import io.lading.worker.source.CarriedRejects;
import io.lading.worker.source.Intake;
import io.lading.worker.source.database.DatabaseIntake;
import io.lading.worker.source.file.FileIntake;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams a load's source into staging, a chunk to a transaction. */
public final class Stager {
    private final LoadJob job;
    private final Load load;
    private final LoadLedger ledger;

    /** What staging came to. */
    public sealed interface Staged {}

    public record Rows(LoadRecord record) implements Staged {}

    public record Nothing(String reason) implements Staged {}

    public Stager(LoadJob job) {
        this.job = job;
        this.load = job.load();
        this.ledger = job.ledger();
    }

    /** For a load that is not open. It keeps what is staged unless that is damaged or, after a resume, out of date. */
    public Staged ensureStaged(@Nullable LoadRecord earlier) {
        if (earlier == null) {
            return fromSource(null, false);
        }
        boolean newGeneration = earlier.origin().generation() < job.origin().generation();
        if (earlier.fromKept() && earlier.phase() == Phase.STAGING) {
            return fromKept(earlier);
        }
        if (earlier.phase().hasReachedTarget() && (!newGeneration || earlier.phase() != Phase.DONE)) {
            return new Rows(earlier);
        }
        // It runs again for the sake of a step before it, which may have changed its source.
        if (newGeneration
                && !earlier.isWorthReprocessing(load)
                && load.source() instanceof DatabaseSource
                && load.isRepeatable()) {
            return fromSource(null, false);
        }
        boolean held = new Staging(job.session(), load).holds(earlier);
        boolean current = !newGeneration && earlier.stagingHash().equals(load.stagingHash());
        if (held && earlier.phase() != Phase.STAGING) {
            if (current
                    && (earlier.fromKept()
                            || earlier.origin().resumes() == job.origin().resumes())) {
                return new Rows(earlier);
            }
            if (newGeneration || earlier.fromKept()) {
                return fromKept(new KeptText(job).keep(earlier));
            }
        }
        return earlier.phase() == Phase.DONE ? new Rows(earlier) : fromSource(earlier, held && current);
    }

    /** For an open load. The same bytes give the same row numbers, so its checkpoint and its verdicts still hold. */
    public void restore(LoadRecord record) {
        Staging staging = new Staging(job.session(), load);
        if (!staging.holds(record)) {
            if (record.fromKept() || !(load.source() instanceof FileSource)) {
                throw new LadingException(
                        "Its rows have been lost from staging, and its source cannot give the same ones again.");
            }
            staging.ensureObjects(job.fences());
            withIntake(intake -> {
                try (StagedRows rows = read(intake, record)) {
                    job.session().transaction(() -> {
                        job.session().run(staging.claim(new Batch(), record));
                        staging.copy(rows);
                        job.fences().commit(staging.finish(new Batch(), rows.count()));
                    });
                }
                return record;
            });
        }
        if (staging.countLeftOut()
                != record.account().rejected() + record.account().superseded()) {
            throw new LadingException("Its list of rows to leave out has been lost from staging.");
        }
    }

    private Staged fromSource(@Nullable LoadRecord earlier, boolean intact) {
        return withIntake(intake -> {
            Intake.Delivery delivery = intake.choose(earlier);
            if (delivery.files().isEmpty() && earlier != null && hadFiles(earlier)) {
                throw new LadingException("The files that this run staged are no longer to be had. " + delivery.note()
                        + "\nlading reprocess loads them from staging; a new run goes on without them.");
            }
            // Older rows come first, so that newer ones with their keys win.
            List<PinnedFile> files = new ArrayList<>(
                    load.retryRejects()
                                    && !delivery.extraction().complete()
                                    && (!load.hasTarget() || job.target().isPresent())
                            ? new Receipts(job.session()).rejectsToRetry(load)
                            : List.of());
            files.addAll(delivery.files());
            // The readers of a view run in any case, and must find it empty.
            if (files.isEmpty() && load.hasTarget()) {
                job.fences().commit(ledger.forget(earlier));
                return new Nothing(delivery.note());
            }
            job.reporter().reads(delivery.describe());
            boolean keeps = intact
                    && earlier != null
                    && ledger.files(earlier.id()).equals(files)
                    && earlier.extraction().equals(delivery.extraction())
                    && intake.canKeep(earlier);
            LoadRecord record = keeps ? requireNonNull(earlier) : start(earlier, files, delivery);
            return new Rows(record.phase() == Phase.STAGING ? fill(record, read(intake, record)) : record);
        });
    }

    private boolean hadFiles(LoadRecord earlier) {
        return earlier.phase() != Phase.STAGING
                && ledger.files(earlier.id()).stream()
                        .anyMatch(file -> !file.sha256().isEmpty());
    }

    private Staged fromKept(LoadRecord seen) {
        Extraction then = seen.extraction();
        Extraction now =
                load.columns().isEmpty() ? then : Extraction.of(load.columns(), then.complete(), then.bounds());
        LoadJob resolved = job.over(now);
        Staging staging = new Staging(job.session(), resolved.load());
        staging.ensureObjects(job.fences());
        job.fences()
                .commit(staging.claim(new Batch(), seen)
                        .add(ledger.set(
                                seen,
                                Sql.of(
                                        "rows_staged = 0, extraction = {}, staging_hash = {}, generation = {}",
                                        Json.write(now),
                                        load.stagingHash(),
                                        job.origin().generation()))));
        LoadRecord record = ledger.reread(seen);
        return new Rows(fill(record, new StagedRows(resolved, ledger.files(record.id()), number -> new KeptText(job)
                .open(record, number))));
    }

    private LoadRecord start(@Nullable LoadRecord earlier, List<PinnedFile> files, Intake.Delivery delivery) {
        Staging staging =
                new Staging(job.session(), job.over(delivery.extraction()).load());
        staging.ensureObjects(job.fences());
        job.fences()
                .commit(ledger.forget(earlier)
                        .add(ledger.add(load, job.origin(), delivery.extraction(), false, delivery.note())));
        LoadRecord record = ledger.find(job.origin().runUuid(), load.name()).orElseThrow();
        // The claim comes last: until then, a retry does not take this record for intact.
        ledger.pin(record, files).forEach(insert -> job.fences().commit(new Batch().add(insert)));
        job.fences().commit(staging.claim(new Batch(), record));
        return record;
    }

    private StagedRows read(Intake intake, LoadRecord record) {
        LoadJob resolved = job.over(record.extraction());
        List<PinnedFile> files = ledger.files(record.id());
        return new StagedRows(resolved, files, number -> {
            PinnedFile file = files.get(number - 1);
            return file.isCarried() ? new CarriedRejects(resolved, file) : intake.open(record, file);
        });
    }

    private LoadRecord fill(LoadRecord record, StagedRows rows) {
        Staging staging =
                new Staging(job.session(), job.over(record.extraction()).load());
        try (rows) {
            rows.passStaged(record);
            while (rows.hasNext()) {
                job.session().transaction(() -> {
                    staging.copy(rows.through(rows.count() + load.batchRows()));
                    job.fences()
                            .commit(new Batch()
                                    .add(ledger.set(
                                            record,
                                            Sql.of(
                                                    "rows_staged = {}, resume_key = {}",
                                                    rows.count(),
                                                    rows.resumeKey()))));
                });
                job.reporter().progress(rows.count(), null);
                if (rows.hasNext()) {
                    job.reporter().betweenChunks();
                }
            }
        }
        rows.undeclared().forEach((names, file) -> job.reporter().undeclaredColumns(record, file, names));
        if (record.fromKept()) {
            new KeptText(job).refuseRereadRows(record);
        }
        String note = Stream.concat(Stream.ofNullable(record.note()), rows.notes())
                .collect(joining(" "))
                .strip();
        job.fences()
                .commit(staging.finish(new Batch(), rows.count())
                        .add(staging.statement("drop-kept"))
                        .add(ledger.set(
                                record, Sql.of("phase = {}, note = {}", Phase.STAGED, note.isEmpty() ? null : note))));
        return ledger.reread(record);
    }

    private <T> T withIntake(Function<Intake, T> work) {
        if (load.source() instanceof DatabaseSource database) {
            return work.apply(new DatabaseIntake(job, database));
        }
        try (FileIntake files = new FileIntake(job, (FileSource) load.source())) {
            return work.apply(files);
        }
    }
}
