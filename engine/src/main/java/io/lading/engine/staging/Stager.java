package io.lading.engine.staging;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.definition.Load;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.Extract;
import io.lading.common.source.SourceConnector;
import io.lading.common.source.SourceRow;
import io.lading.common.source.Split;
import io.lading.common.text.Json;
import io.lading.engine.ledger.Extraction;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.Premises;
import io.lading.engine.spi.RunContext;
import io.lading.engine.spi.StepContext;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Does to a load's staging what has been decided for it. */
public record Stager(StepContext step, Staging staging, RunContext run, ZoneId zone) {
    /**
     * Records what the load has chosen, and hands it the emptied staging.
     *
     * @param earlier what an earlier attempt recorded, which this takes the place of
     * @param splits true to leave the rows to the shards' own steps
     */
    public LoadRecord start(
            @Nullable LoadRecord earlier,
            SourceConnector source,
            Extract extract,
            Premises premises,
            String note,
            boolean splits) {
        Load load = staging.load();
        LoadLedger ledger = ledger();
        Extraction extraction = Extraction.of(extract);
        Staging resolved = staging.over(extraction);
        resolved.ensureObjects(step.fences());
        step.fences().commit(ledger.forget(earlier).add(ledger.add(load, run, extraction, false, premises, note)));
        LoadRecord record = ledger.find(run.runUuid(), load.name()).orElseThrow();
        // The claim comes last: until then, a retry does not take this record for intact.
        ledger.pin(record, extract.parts()).forEach(insert -> step.fences().commit(new Batch().add(insert)));
        Batch claim = resolved.tables().claim(new Batch(), record);
        if (splits) {
            claim.add(ledger.addShards(record, source.split(extract, load.shards())));
        }
        step.fences().commit(claim);
        return record;
    }

    /**
     * Stages the rest of the rows, from the checkpoint or from each shard's.
     *
     * @param missed asked after that, for rows to add
     */
    public LoadRecord finish(LoadRecord record, SourceConnector source, Supplier<List<List<SourceRow.Value>>> missed) {
        StagingWriter writer = writer(record);
        return ledger().shards(record).isEmpty()
                ? writer.fillWhole(writer.read(source, writer.whole()), () -> conclude(record, source), missed)
                : writer.finishShards(source, missed);
    }

    /** Returns its rows. */
    public long stageShard(LoadRecord record, SourceConnector source, int number) {
        Split split = ledger().shard(record, number).orElseThrow().split();
        step.listener()
                .reads(record.extraction()
                        .toExtract(
                                staging.load(), ledger().parts(record).subList(split.firstPart() - 1, split.lastPart()))
                        .describe());
        return writer(record).fillShard(source, number);
    }

    /** For a load that is not split. */
    public boolean canResume(LoadRecord record, SourceConnector source) {
        return writer(record).canResume(source, writer(record).whole());
    }

    /** Copies the staged text aside, and returns the record of the generation that is to convert it. */
    public LoadRecord copyText(LoadRecord earlier, String basis) {
        return new RawCopy(step, staging, run)
                .keep(earlier, new Premises(basis, ledger().premises(earlier).doubt()));
    }

    /** Stages the copied text under today's definition. */
    public LoadRecord convertAgain(LoadRecord seen) {
        Extraction extraction = seen.extraction().redeclared(staging.load());
        Staging resolved = staging.over(extraction);
        resolved.ensureObjects(step.fences());
        step.fences()
                .commit(resolved.tables()
                        .claim(new Batch(), seen)
                        .add(LoadLedger.set(
                                seen,
                                Sql.of(
                                        "rows_staged = 0, extraction = {}, staging_hash = {}, generation = {}",
                                        Json.write(extraction),
                                        staging.load().stagingHash(),
                                        run.generation()))));
        LoadRecord record = ledger().reread(seen);
        RawCopy copy = new RawCopy(step, staging, run);
        StagingWriter writer = writer(record);
        return writer.fillWhole(
                new StagedRows(
                        resolved, zone, ledger().parts(record), writer.whole(), number -> copy.open(record, number)),
                () -> copy.refuseRereadRows(record),
                List::of);
    }

    /** For an open load. The same content gives the same row numbers, so its checkpoint and its rows' statuses still hold. */
    public void restore(LoadRecord record, SourceConnector source) {
        if (!staging.holds(record)) {
            if (record.fromKept() || !staging.load().source().isReplayable()) {
                throw new LadingException(
                        ErrorCode.STAGING_LOST,
                        "Its rows have been lost from staging, and its source cannot give the same ones again.");
            }
            staging.over(record.extraction()).ensureObjects(step.fences());
            writer(record).refill(source);
        }
        if (staging.countLeftOut()
                != record.counts().rejected() + record.counts().superseded()) {
            throw new LadingException(
                    ErrorCode.STAGING_LOST, "Its list of rows to leave out has been lost from staging.");
        }
    }

    private void conclude(LoadRecord record, SourceConnector source) {
        Extract chosen = record.extraction().toExtract(staging.load(), List.of());
        Extract read = source.conclude(chosen);
        if (!read.equals(chosen)) {
            step.fences()
                    .commit(new Batch()
                            .add(LoadLedger.set(record, Sql.of("extraction = {}", Json.write(Extraction.of(read))))));
        }
    }

    private StagingWriter writer(LoadRecord record) {
        return new StagingWriter(step, staging, zone, record);
    }

    private LoadLedger ledger() {
        return new LoadLedger(step.session());
    }
}
