package io.lading.worker.load;

import io.lading.common.control.Account;
import io.lading.common.control.Outcome;
import io.lading.common.control.Reservations.Result;
import io.lading.common.dag.Node;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Definition;
import io.lading.common.definition.Load;
import io.lading.common.definition.TableName;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.Fences;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadLedger;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.LoadRecord.Phase;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.staging.Stager;
import io.lading.worker.validate.Validator;
import java.util.List;

/**
 * A load's three steps. Each goes by the ledger, and does whatever of the steps before it is missing or out of date, so
 * it is right after a crash, a resume or a restore.
 */
public final class LoadSteps {
    private final LoadJob job;
    private final LoadLedger ledger;

    public LoadSteps(LoadJob job) {
        this.job = job;
        this.ledger = job.ledger();
    }

    public Result run(Node.Part part) {
        boolean writesTarget = part == Node.Part.LOAD;
        takeFences(job.load(), writesTarget);
        SqlFile.of(LoadSteps.class, "target", job.dialect())
                .find("tune-session")
                .ifPresent(job.session()::execute);
        ledger.open().stream().filter(open -> isInTheWay(open, writesTarget)).forEach(this::finishOpen);
        LoadRecord record =
                ledger.find(job.origin().runUuid(), job.load().name()).orElse(null);
        if (record != null && record.phase().hasReachedTarget()) {
            return completed(part, writesTarget && record.phase() == Phase.OPEN ? finishOpen(record) : record);
        }
        Stager.Staged staged = new Stager(job).ensureStaged(record);
        if (staged instanceof Stager.Rows rows) {
            return completed(part, part == Node.Part.STAGE ? rows.record() : goOn(rows.record(), writesTarget));
        }
        return new Result(Outcome.SKIPPED, null, ((Stager.Nothing) staged).reason());
    }

    private LoadRecord goOn(LoadRecord staged, boolean writesTarget) {
        IncomingRows rows = new IncomingRows(job);
        Validator validator = new Validator(job, rows);
        LoadRecord validated = validator.ensureValidated(staged);
        if (!writesTarget) {
            return validated;
        }
        LoadRecord checked = validator.check(validated);
        job.reporter().account(checked);
        validator.gate(checked);
        return new Publisher(job, rows, checked).publish();
    }

    /** Another load's hold on the target matters only to the step that the coordinator has given the target to. */
    private boolean isInTheWay(LoadRecord open, boolean writesTarget) {
        if (open.name().equalsIgnoreCase(job.load().name())) {
            return !open.runUuid().equals(job.origin().runUuid());
        }
        return writesTarget
                && TableName.parse(open.table())
                        .identity()
                        .equals(job.load().target().table().identity());
    }

    /** Under its own definition and window, whatever the project says now. */
    private LoadRecord finishOpen(LoadRecord seen) {
        job.fences()
                .take(List.of(
                        Fences.ofStaging(seen.name()),
                        Fences.ofTable(TableName.parse(seen.table()).identity())));
        LoadRecord open = ledger.reread(seen);
        if (open.phase() != Phase.OPEN) {
            return open;
        }
        Definition definition = ledger.definitionOf(open);
        LoadJob own = new LoadJob(
                job.session(),
                job.fences(),
                definition,
                definition.pipeline().load(open.name()).orElseThrow(),
                open.origin(),
                job.reporter());
        String context = "The load '" + open.name() + "' of run " + open.batchId() + " is partly in " + open.table()
                + " and has to be finished, or given up with: lading checkpoint abandon " + open.name()
                + " --reason TEXT\nIt stopped at";
        try {
            new Stager(own).restore(open);
            return new Publisher(own, new IncomingRows(own), open).publish();
        } catch (DatabaseException e) {
            throw e.in(context);
        } catch (LadingException e) {
            throw new LadingException(context + ": " + e.getMessage(), e);
        }
    }

    private void takeFences(Load load, boolean writesTarget) {
        String staging = Fences.ofStaging(load.name());
        job.fences()
                .take(
                        writesTarget
                                ? List.of(
                                        staging,
                                        Fences.ofTable(load.target().table().identity()))
                                : List.of(staging));
    }

    private Result completed(Node.Part part, LoadRecord record) {
        if (record.phase() == Phase.ABANDONED) {
            throw new LadingException("The load was abandoned, so this run cannot finish it. Start a new run.");
        }
        job.reporter().account(record);
        Account account = record.account();
        return switch (part) {
            case STAGE -> new Result(Outcome.COMPLETED, account.staged(), record.note());
            case VALIDATE -> new Result(Outcome.COMPLETED, account.staged() - account.rejected(), null);
            case LOAD ->
                new Result(
                        Outcome.COMPLETED,
                        account.inserted() + account.updated(),
                        Publisher.keepsWindow(job.load(), account)
                                ? "No row was valid, so the window was left as it is; allow_empty: true empties it."
                                : null);
        };
    }
}
