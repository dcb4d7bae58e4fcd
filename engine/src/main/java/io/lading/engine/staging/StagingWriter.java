package io.lading.engine.staging;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.source.Extract;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourceConnector;
import io.lading.common.source.SourcePart;
import io.lading.common.source.SourceRow;
import io.lading.common.text.Json;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.Shard;
import io.lading.engine.ledger.StagingProfile;
import io.lading.engine.spi.Fences;
import io.lading.engine.spi.StepContext;
import java.time.ZoneId;
import java.util.List;
import java.util.ListIterator;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Streams rows into a load's staging, a chunk to a transaction: all of them, or one shard's. */
record StagingWriter(StepContext step, Staging staging, ZoneId zone, LoadRecord record) {
    StagingWriter {
        staging = staging.over(record.extraction());
    }

    StagedRows read(SourceConnector source, Shard shard) {
        List<SourcePart> parts = ledger().parts(record);
        Extract extract = record.extraction().toExtract(staging.load(), parts);
        return new StagedRows(staging, zone, parts, shard, number -> {
            SourcePart part = parts.get(number - 1);
            return part.isCarried()
                    ? source.reread(extract, new CarriedRejects(staging, part))
                    : source.open(extract, part, shard.split(), shard.checkpoint());
        });
    }

    /** Whether the rows that a shard has staged can stay. */
    boolean canResume(SourceConnector source, Shard shard) {
        return shard.offset() == null
                ? shard.rows() == 0 || staging.load().source().isReplayable()
                : source.canResume(
                        record.extraction().toExtract(staging.load(), ledger().parts(record)),
                        shard.split(),
                        requireNonNull(shard.checkpoint()));
    }

    Shard whole() {
        return Shard.whole(record, ledger().parts(record).size());
    }

    LoadRecord fillWhole(StagedRows rows, Runnable beforeSealing, Supplier<List<List<SourceRow.Value>>> missed) {
        stream(rows, before -> new Batch()
                .add(LoadLedger.set(record, Sql.of("rows_staged = {}, resume_key = {}", rows.count(), rows.offset()))));
        beforeSealing.run();
        return seal(whole().endingAt(rows.count()), rows.count(), rows.notes(), rows.profile(), missed.get());
    }

    /** Returns its rows. */
    long fillShard(SourceConnector source, int number) {
        LoadLedger ledger = ledger();
        step.fences().take(List.of(Fences.ofShard(record.name(), number)));
        Shard found = ledger.shard(record, number).orElseThrow();
        if (found.done()) {
            return found.rows();
        }
        Shard shard = canResume(source, found) ? found : startOver(found);
        StagedRows rows = read(source, shard);
        stream(
                rows,
                before -> ledger.moveShard(
                        new Batch(), record, shard, before, rows.count(), Sql.of("resume_key = {}", rows.offset())));
        step.fences()
                .commit(ledger.moveShard(
                        new Batch(),
                        record,
                        shard,
                        rows.count(),
                        rows.count(),
                        Sql.of(
                                "done = 1, faultless = {}, note = {}",
                                rows.profile().faultless() ? 1 : 0,
                                joined(rows.notes()))));
        return rows.count();
    }

    /** Stages what the shards' own steps have left, which is usually nothing. */
    LoadRecord finishShards(SourceConnector source, Supplier<List<List<SourceRow.Value>>> missed) {
        ledger().shards(record).stream()
                .filter(shard -> !shard.done())
                .forEach(shard -> fillShard(source, shard.number()));
        List<Shard> shards = ledger().shards(record);
        Shard last = shards.get(shards.size() - 1);
        return seal(
                last.endingAt(last.rows()),
                shards.stream().mapToLong(Shard::rows).sum(),
                shards.stream()
                        .flatMap(shard -> Stream.ofNullable(shard.note()))
                        .distinct(),
                StagingProfile.ofFaults(shards.stream().allMatch(Shard::faultless)),
                missed.get());
    }

    /** All in one transaction, under the numbers that the rows had. */
    void refill(SourceConnector source) {
        List<Shard> shards = ledger().shards(record);
        step.session().transaction(() -> {
            step.session().run(staging.tables().claim(new Batch(), record));
            for (Shard shard : shards.isEmpty() ? List.of(whole()) : shards) {
                try (StagedRows rows = read(source, shard.fromItsStart())) {
                    rows.through(Long.MAX_VALUE, staging::copy);
                }
            }
            step.fences()
                    .commit(staging.tables().finish(new Batch(), record.counts().staged()));
        });
    }

    private Shard startOver(Shard shard) {
        Batch delete = new Batch()
                .add(staging.tables()
                        .statement(StagingDialect.Template.DELETE_SHARD)
                        .with("after", Sql.number(shard.base()))
                        .with("through", Sql.number(shard.base() + shard.rows())));
        step.fences().commit(ledger().moveShard(delete, record, shard, shard.rows(), 0, Sql.text("resume_key = NULL")));
        return shard.fromItsStart();
    }

    /** @param checkpoint makes the end of a chunk's transaction, from the count of the rows before it */
    private void stream(StagedRows rows, LongFunction<Batch> checkpoint) {
        try (rows) {
            rows.passStaged();
            while (rows.hasNext()) {
                long before = rows.count();
                step.session().transaction(() -> {
                    rows.chunk(staging.load().batchRows(), staging::copy);
                    rows.confirm();
                    step.fences().commit(checkpoint.apply(before));
                });
                step.listener().progress(rows.count(), null);
                if (rows.hasNext()) {
                    step.listener().betweenChunks();
                }
            }
        }
        rows.undeclared().forEach((names, part) -> step.listener().undeclaredColumns(record.key(), part, names));
    }

    /** Missed rows are added in the same transaction, since a reading that was resumed after them could bring them again. */
    private LoadRecord seal(
            Shard last, long rows, Stream<String> notes, StagingProfile profile, List<List<SourceRow.Value>> missed) {
        if (missed.isEmpty()) {
            step.fences().commit(sealing(rows, notes, profile));
            return ledger().reread(record);
        }
        long all = last.rows() + missed.size();
        String note = "Rows that the reading missed, and a second look found: " + missed.size() + ".";
        try (StagedRows more =
                new StagedRows(staging, zone, ledger().parts(record), last, part -> numbered(missed, last.rows()))) {
            more.passStaged();
            step.session().transaction(() -> {
                more.through(all, staging::copy);
                step.fences()
                        .commit(sealing(
                                        rows + missed.size(),
                                        Stream.concat(notes, Stream.of(note)),
                                        StagingProfile.NONE)
                                .add(LoadLedger.growShard(record, last, all)));
            });
        }
        return ledger().reread(record);
    }

    private static RowReader numbered(List<List<SourceRow.Value>> rows, long after) {
        ListIterator<List<SourceRow.Value>> each = rows.listIterator();
        return new RowReader() {
            @Override
            public @Nullable SourceRow next() {
                return each.hasNext() ? SourceRow.of(after + each.nextIndex() + 1, each.next()) : null;
            }

            @Override
            public void close() {}
        };
    }

    private Batch sealing(long rows, Stream<String> notes, StagingProfile profile) {
        return staging.tables()
                .finish(new Batch(), rows)
                .add(staging.tables().statement("drop-kept"))
                .add(LoadLedger.set(
                        record,
                        Sql.of(
                                "phase = {}, rows_staged = {}, note = {}, findings = {}",
                                LoadRecord.Phase.STAGED,
                                rows,
                                joined(Stream.concat(Stream.ofNullable(record.note()), notes)),
                                Json.write(profile))));
    }

    private static @Nullable String joined(Stream<String> notes) {
        return StringUtils.stripToNull(notes.collect(joining(" ")));
    }

    private LoadLedger ledger() {
        return new LoadLedger(step.session());
    }
}
