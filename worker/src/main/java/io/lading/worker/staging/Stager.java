package io.lading.worker.staging;

import static java.util.Objects.requireNonNull;

import io.lading.common.control.Outcome;
import io.lading.common.control.Reservations.Result;
import io.lading.common.dag.Node.Part;
import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.text.Json;
import io.lading.worker.ledger.Extraction;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadLedger;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.LoadRecord.Phase;
import io.lading.worker.ledger.PinnedFile;
import io.lading.worker.ledger.Receipts;
import io.lading.worker.ledger.Shard;
import io.lading.worker.source.Intake;
import io.lading.worker.source.database.DatabaseIntake;
import io.lading.worker.source.file.FileIntake;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides what of a load has to be staged, and from where. */
public final class Stager {
    private final LoadJob job;
    private final Load load;
    private final LoadLedger ledger;
    private final boolean leavesShards;

    /** What staging came to. */
    public sealed interface Staged {}

    public record Rows(LoadRecord record) implements Staged {}

    public record Nothing(String reason) implements Staged {}

    /** @param leavesShards true to split the input and leave it to the shards' own steps */
    public Stager(LoadJob job, boolean leavesShards) {
        this.leavesShards = leavesShards;
        this.job = job;
        this.load = job.load();
        this.ledger = job.ledger();
    }

    /**
     * For a load that is not open. It keeps what is staged unless that is damaged or, after a resume, out of date.
     *
     * @param countsLater true if a later step asks again before the rows are used, so that a glance at them will do
     */
    public Staged ensureStaged(@Nullable LoadRecord earlier, boolean countsLater) {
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
        Staging staging = new Staging(job.session(), load);
        boolean glances = countsLater && earlier.phase() == Phase.STAGED && !newGeneration;
        boolean held = glances ? staging.holdsAnyOf(earlier) : staging.holds(earlier);
        boolean current = !newGeneration && earlier.stagingHash().equals(load.stagingHash());
        if (held
                && current
                && isSplit(earlier)
                && earlier.origin().resumes() == job.origin().resumes()) {
            return withIntake(intake -> new Rows(fill(intake, earlier)));
        }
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

    /** A shard that is out of date completes all the same: the next step stages what is needed. */
    public Result stageShard(@Nullable LoadRecord record, int number) {
        if (record == null || record.phase() != Phase.STAGING) {
            return idle("There is nothing for this shard to stage.");
        }
        if (!record.stagingHash().equals(load.stagingHash())) {
            return outOfDate("The load's definition has changed");
        }
        if (!new Staging(job.session(), load).isClaimedBy(record)) {
            return outOfDate("Staging no longer holds this run's rows");
        }
        Shard shard = ledger.shard(record, number).orElse(null);
        if (shard == null) {
            return idle("The input did not split into this many shares, so the shards before this one have all of it.");
        }
        List<PinnedFile> all = ledger.files(record.id());
        List<PinnedFile> files =
                all.subList(shard.share().firstFile() - 1, shard.share().lastFile());
        return withIntake(intake -> {
            // Before a resume, a person may have corrected the source.
            if (record.origin().resumes() != job.origin().resumes()) {
                Intake.Delivery now = intake.choose(record);
                if (!now.extraction().equals(record.extraction())
                        || !now.files()
                                .equals(all.stream()
                                        .filter(file -> !file.isCarried())
                                        .toList())) {
                    return outOfDate("The input has changed");
                }
            }
            job.reporter().reads(new Intake.Delivery(files, record.extraction(), "").describe());
            return new Result(Outcome.COMPLETED, new Filling(job, record).fillShard(intake, number), null);
        });
    }

    private Result outOfDate(String cause) {
        return idle(cause + ", so " + Part.VALIDATE.stepName(load.name()) + " stages the whole load again.");
    }

    private static Result idle(String note) {
        return new Result(Outcome.COMPLETED, null, note);
    }

    /** For an open load. The same bytes give the same row numbers, so its checkpoint and its verdicts still hold. */
    public void restore(LoadRecord record) {
        Staging staging = new Staging(job.session(), load);
        if (!staging.holds(record)) {
            if (record.fromKept() || !(load.source() instanceof FileSource)) {
                throw new LadingException(
                        ErrorCode.STAGING_LOST,
                        "Its rows have been lost from staging, and its source cannot give the same ones again.");
            }
            staging.ensureObjects(job.fences());
            withIntake(intake -> {
                new Filling(job, record).refill(intake);
                return record;
            });
        }
        if (staging.countLeftOut()
                != record.account().rejected() + record.account().superseded()) {
            throw new LadingException(
                    ErrorCode.STAGING_LOST, "Its list of rows to leave out has been lost from staging.");
        }
    }

    private Staged fromSource(@Nullable LoadRecord earlier, boolean intact) {
        return withIntake(intake -> {
            Intake.Delivery delivery = intake.choose(earlier);
            if (delivery.files().isEmpty() && earlier != null && hadFiles(earlier)) {
                throw new LadingException(
                        ErrorCode.SOURCE_MISSING,
                        "The files that this run staged are no longer to be had. " + delivery.note()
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
                    && (isSplit(earlier) || intake.canKeep(earlier));
            LoadRecord record = keeps ? requireNonNull(earlier) : start(earlier, files, intake, delivery);
            return new Rows(record.phase() == Phase.STAGING ? fill(intake, record) : record);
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
        Filling filling = new Filling(job, record);
        return new Rows(filling.fillWhole(
                new StagedRows(resolved, ledger.files(record.id()), filling.whole(), number -> new KeptText(job)
                        .open(record, number))));
    }

    private LoadRecord start(
            @Nullable LoadRecord earlier, List<PinnedFile> files, Intake intake, Intake.Delivery delivery) {
        Staging staging =
                new Staging(job.session(), job.over(delivery.extraction()).load());
        staging.ensureObjects(job.fences());
        job.fences()
                .commit(ledger.forget(earlier)
                        .add(ledger.add(load, job.origin(), delivery.extraction(), false, delivery.note())));
        LoadRecord record = ledger.find(job.origin().runUuid(), load.name()).orElseThrow();
        // The claim comes last: until then, a retry does not take this record for intact.
        ledger.pin(record, files).forEach(insert -> job.fences().commit(new Batch().add(insert)));
        Batch claim = staging.claim(new Batch(), record);
        if (leavesShards) {
            claim.add(ledger.addShards(record, intake.split(record, files, load.shards())));
        }
        job.fences().commit(claim);
        return record;
    }

    private LoadRecord fill(Intake intake, LoadRecord record) {
        Filling filling = new Filling(job, record);
        if (!isSplit(record)) {
            return filling.fillWhole(filling.read(intake, filling.whole()));
        }
        return leavesShards ? record : filling.finishShards(intake);
    }

    /** Whether it is being staged in shards. */
    private boolean isSplit(LoadRecord record) {
        return record.phase() == Phase.STAGING && !ledger.shards(record).isEmpty();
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
