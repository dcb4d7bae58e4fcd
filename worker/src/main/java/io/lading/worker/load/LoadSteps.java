package io.lading.worker.load;

import io.lading.common.control.Outcome;
import io.lading.common.control.Reservations.Result;
import io.lading.common.counts.RowCounts;
import io.lading.common.dag.Dag;
import io.lading.common.dag.Node;
import io.lading.common.dag.Node.Part;
import io.lading.common.database.Batch;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.TableName;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.Fences;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadLedger;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.LoadRecord.Phase;
import io.lading.worker.source.file.FileIntake;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.staging.Stager;
import io.lading.worker.staging.Staging;
import io.lading.worker.staging.ValidView;
import io.lading.worker.validate.Validator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A load's steps. Each goes by the ledger, and does whatever of the steps before it is missing or out of date, so it is
 * right after a crash, a resume or a restore.
 */
public final class LoadSteps {
    private final LoadJob job;
    private final Load load;
    private final LoadLedger ledger;

    public LoadSteps(LoadJob job) {
        this.job = job;
        this.load = job.load();
        this.ledger = job.ledger();
    }

    public Result run(Node.LoadPart step) {
        return step.isShard() ? stageShard(step.shard()) : run(step.part());
    }

    /** It takes only its shard's fence, so that the others can work beside it. */
    private Result stageShard(int shard) {
        job.fences().take(List.of(Fences.ofShard(load.name(), shard)));
        return new Stager(job, false)
                .stageShard(ledger.find(job.origin().runUuid(), load.name()).orElse(null), shard);
    }

    private Result run(Part part) {
        // Another load's hold on a table matters only to the step that the coordinator has given the table to.
        List<String> tables = part != Part.LOAD
                ? List.of()
                : Stream.concat(Stream.of(load.target().table()), load.extendedDimensions().stream())
                        .map(TableName::identity)
                        .toList();
        job.fences()
                .take(Stream.concat(
                                Stream.of(Fences.ofStaging(load.name())),
                                tables.stream().map(Fences::ofTable))
                        .toList());
        SqlFile.of(LoadSteps.class, "target", job.dialect().name())
                .find("tune-session")
                .ifPresent(job.session()::execute);
        OpenLoads open = new OpenLoads(job.place());
        ledger.openOfLoad(load.name()).stream()
                .filter(record -> part == Part.LOAD || isEarlier(record))
                .forEach(open::finish);
        open.finishAllIn(tables);

        LoadRecord earlier = ledger.find(job.origin().runUuid(), load.name()).orElse(null);
        if (part == Part.ACCEPT && !hasReaders()) {
            return new Result(
                    Outcome.SKIPPED,
                    null,
                    "No enabled step has " + load.target().table() + " in its 'reads', so its rows stay on offer.");
        }
        if (part == Part.ACCEPT) {
            return completed(part, accept(earlier));
        }
        Stager.Staged staged =
                new Stager(job, part == Part.STAGE && load.shards() > 1).ensureStaged(earlier, part == Part.VALIDATE);
        if (staged instanceof Stager.Rows rows) {
            LoadRecord record = rows.record();
            return completed(
                    part, part == Part.STAGE || record.phase().hasReachedTarget() ? record : goOn(record, part));
        }
        return new Result(Outcome.SKIPPED, null, ((Stager.Nothing) staged).reason());
    }

    private boolean hasReaders() {
        Dag dag = job.definition().dag();
        return dag.parents(Part.ACCEPT.stepName(load.name())).stream()
                .filter(step -> !step.equals(Part.LOAD.stepName(load.name())))
                .flatMap(step -> dag.node(step).stream())
                .anyMatch(
                        reader -> reader.options().enabled() && reader.options().when() != StepOptions.When.FAILED);
    }

    private boolean isEarlier(LoadRecord record) {
        return !record.runUuid().equals(job.origin().runUuid())
                || record.origin().generation() < job.origin().generation();
    }

    private LoadRecord goOn(LoadRecord staged, Part part) {
        LoadJob resolved = job.over(staged.extraction());
        IncomingRows rows = new IncomingRows(resolved);
        Validator validator = new Validator(resolved, rows);
        LoadRecord validated = validator.ensureValidated(staged);
        if (part == Part.VALIDATE) {
            return validated;
        }
        LoadRecord checked = validator.check(validated);
        job.reporter().account(checked);
        if (load.hasTarget()) {
            return new Publisher(resolved, rows, checked).publish();
        }
        new ValidView(resolved, rows).create(checked);
        return checked;
    }

    /** It accepts just what the view has offered, and so never stages anything itself. */
    private LoadRecord accept(@Nullable LoadRecord offered) {
        if (offered != null && offered.phase() == Phase.DONE) {
            return offered;
        }
        Staging staging = new Staging(job.session(), load);
        if (offered == null || offered.phase() != Phase.CHECKED || !staging.holds(offered)) {
            throw new LadingException(
                    ErrorCode.STAGING_LOST,
                    "The rows that " + load.target().table()
                            + " offered have been lost from staging, so they are not accepted. Start a new run.");
        }
        Batch batch =
                new Batch().add(ledger.count(offered, TargetWrites.INSERTED).with("count", staging.countUnjudged()));
        if (load.keepsLineage()) {
            LoadJob resolved = job.over(offered.extraction());
            new RowLineage(
                            resolved,
                            new IncomingRows(resolved),
                            offered,
                            batch,
                            0,
                            ledger.rowNumbers(offered)
                                    .numberAt(offered.account().staged()))
                    .noteByVerdict();
        }
        job.fences().commit(new Completion(job, offered).addTo(batch));
        return ledger.reread(offered);
    }

    private Result completed(Part part, LoadRecord record) {
        if (record.phase() == Phase.ABANDONED) {
            throw new LadingException(
                    ErrorCode.LOAD_ABANDONED, "The load was abandoned, so this run cannot finish it. Start a new run.");
        }
        job.reporter().account(record);
        if (record.phase() == Phase.DONE
                && load.source() instanceof FileSource source
                && source.arrival().archive() != null) {
            try (FileIntake files = new FileIntake(job, source)) {
                files.archive(record);
            }
        }
        RowCounts account = record.account();
        long valid = account.staged() - account.rejected();
        return switch (part) {
            case STAGE ->
                new Result(Outcome.COMPLETED, record.phase() == Phase.STAGING ? null : account.staged(), record.note());
            case VALIDATE -> new Result(Outcome.COMPLETED, valid, load.shards() > 1 ? record.note() : null);
            case LOAD ->
                new Result(
                        Outcome.COMPLETED,
                        load.hasTarget() ? account.inserted() + account.updated() : valid,
                        record.loadNote());
            case ACCEPT -> new Result(Outcome.COMPLETED, account.inserted(), null);
        };
    }
}
