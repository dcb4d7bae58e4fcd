package io.lading.worker.staging;

import static java.util.stream.Collectors.joining;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.text.Json;
import io.lading.worker.ledger.Fences;
import io.lading.worker.ledger.Findings;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadLedger;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.PinnedFile;
import io.lading.worker.ledger.Shard;
import io.lading.worker.source.CarriedRejects;
import io.lading.worker.source.Intake;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Streams rows into a load's staging, a chunk to a transaction: all of them, or one shard's. */
record Filling(LoadJob job, LoadRecord record) {
    Filling {
        job = job.over(record.extraction());
    }

    /** The checkpoint for a chunk's transaction. */
    private interface Checkpoint {
        Batch after(long rowsBefore);
    }

    StagedRows read(Intake intake, Shard shard) {
        List<PinnedFile> files = job.ledger().files(record.id());
        return new StagedRows(job, files, shard, number -> {
            PinnedFile file = files.get(number - 1);
            return file.isCarried() ? new CarriedRejects(job, file) : intake.open(record, file, shard);
        });
    }

    Shard whole() {
        return Shard.whole(record, job.ledger().files(record.id()).size());
    }

    LoadRecord fillWhole(StagedRows rows) {
        stream(rows, before -> new Batch()
                .add(job.ledger()
                        .set(record, Sql.of("rows_staged = {}, resume_key = {}", rows.count(), rows.resumeKey()))));
        if (record.fromKept()) {
            new KeptText(job).refuseRereadRows(record);
        }
        return seal(rows.count(), rows.notes(), rows.findings());
    }

    /** Returns its rows. */
    long fillShard(Intake intake, int number) {
        LoadLedger ledger = job.ledger();
        job.fences().take(List.of(Fences.ofShard(record.name(), number)));
        Shard found = ledger.shard(record, number).orElseThrow();
        if (found.done()) {
            return found.rows();
        }
        Shard shard = intake.canGoOn(record, found) ? found : startOver(found);
        StagedRows rows = read(intake, shard);
        stream(
                rows,
                before -> ledger.moveShard(
                        new Batch(), record, shard, before, rows.count(), Sql.of("resume_key = {}", rows.resumeKey())));
        job.fences()
                .commit(ledger.moveShard(
                        new Batch(),
                        record,
                        shard,
                        rows.count(),
                        rows.count(),
                        Sql.of(
                                "done = 1, faultless = {}, note = {}",
                                rows.findings().faultless() ? 1 : 0,
                                joined(rows.notes()))));
        return rows.count();
    }

    /** Stages what the shards' own steps have left, which is usually nothing. */
    LoadRecord finishShards(Intake intake) {
        job.ledger().shards(record).stream()
                .filter(shard -> !shard.done())
                .forEach(shard -> fillShard(intake, shard.number()));
        List<Shard> shards = job.ledger().shards(record);
        return seal(
                shards.stream().mapToLong(Shard::rows).sum(),
                shards.stream()
                        .flatMap(shard -> Stream.ofNullable(shard.note()))
                        .distinct(),
                Findings.ofFaults(shards.stream().allMatch(Shard::faultless)));
    }

    /** All in one transaction, under the numbers that the rows had. */
    void refill(Intake intake) {
        List<Shard> shards = job.ledger().shards(record);
        job.session().transaction(() -> {
            job.session().run(staging().claim(new Batch(), record));
            for (Shard shard : shards.isEmpty() ? List.of(whole()) : shards) {
                try (StagedRows rows = read(intake, shard.fromItsStart())) {
                    rows.through(Long.MAX_VALUE, staging()::copy);
                }
            }
            job.fences().commit(staging().finish(new Batch(), record.account().staged()));
        });
    }

    private Shard startOver(Shard shard) {
        Batch delete = new Batch()
                .add(staging()
                        .statement("delete-shard")
                        .with("after", Sql.number(shard.base()))
                        .with("through", Sql.number(shard.base() + shard.rows())));
        job.fences()
                .commit(job.ledger().moveShard(delete, record, shard, shard.rows(), 0, Sql.text("resume_key = NULL")));
        return shard.fromItsStart();
    }

    private void stream(StagedRows rows, Checkpoint checkpoint) {
        try (rows) {
            rows.passStaged();
            while (rows.hasNext()) {
                long before = rows.count();
                job.session().transaction(() -> {
                    rows.through(before + job.load().batchRows(), staging()::copy);
                    job.fences().commit(checkpoint.after(before));
                });
                job.reporter().progress(rows.count(), null);
                if (rows.hasNext()) {
                    job.reporter().betweenChunks();
                }
            }
        }
        rows.undeclared().forEach((names, file) -> job.reporter().undeclaredColumns(record, file, names));
    }

    private LoadRecord seal(long rows, Stream<String> notes, Findings findings) {
        job.fences()
                .commit(staging()
                        .finish(new Batch(), rows)
                        .add(staging().statement("drop-kept"))
                        .add(job.ledger()
                                .set(
                                        record,
                                        Sql.of(
                                                "phase = {}, rows_staged = {}, note = {}, findings = {}",
                                                LoadRecord.Phase.STAGED,
                                                rows,
                                                joined(Stream.concat(Stream.ofNullable(record.note()), notes)),
                                                Json.write(findings)))));
        return job.ledger().reread(record);
    }

    private static @Nullable String joined(Stream<String> notes) {
        return StringUtils.stripToNull(notes.collect(joining(" ")));
    }

    private Staging staging() {
        return new Staging(job.session(), job.load());
    }
}
