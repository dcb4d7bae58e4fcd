package io.lading.worker.validate;

import io.lading.common.control.Account;
import io.lading.common.database.Batch;
import io.lading.common.database.Catalog;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.definition.Load;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadLedger;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.LoadRecord.Phase;
import io.lading.worker.staging.Dimension;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.staging.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Gives each staged row its verdict, before the target is touched. */
public final class Validator {
    private final LoadJob job;
    private final Load load;
    private final LoadLedger ledger;
    private final IncomingRows rows;

    public Validator(LoadJob job, IncomingRows rows) {
        this.job = job;
        this.load = job.load();
        this.ledger = job.ledger();
        this.rows = rows;
    }

    /** All that can be told from the rows alone. Verdicts from another definition, or from a later phase, are redone. */
    public LoadRecord ensureValidated(LoadRecord record) {
        if (record.phase() == Phase.VALIDATED
                && record.loadHash().equals(load.hash())
                && record.origin().resumes() == job.origin().resumes()) {
            return record;
        }
        Verdicts verdicts = new Verdicts(job, record, rows);
        job.fences()
                .commit(ledger.forgetVerdicts(new Batch(), record)
                        .add(verdicts.forgetSkipped())
                        .add(ledger.redefine(record, load, job.origin()))
                        .add(ledger.setPhase(record, Phase.STAGED)));
        List<Sql> logs = new ArrayList<>(verdicts.logStagedFaults());
        logs.addAll(verdicts.log(new RowChecks(job, rows).list(false), rows.all(false)));
        logs.addAll(duplicates(verdicts, target(), false));
        return commit(logs, verdicts.reject(new Batch()).add(ledger.setPhase(record, Phase.VALIDATED)), record);
    }

    /** Lookups, the target's own limits, and which of several rows with one key is loaded. */
    public LoadRecord check(LoadRecord validated) {
        Verdicts verdicts = new Verdicts(job, validated, rows);
        Table target = target();
        rows.dimensions().forEach(this::refuseTwoMatches);
        List<Check> checks = new ArrayList<>(new RowChecks(job, rows).list(true));
        if (target != null) {
            checks.addAll(new TargetFit(job, rows, target).checks());
        }
        List<Sql> logs = new ArrayList<>(verdicts.log(checks, rows.all(true)));
        logs.addAll(duplicates(verdicts, target, true));
        Batch settle = logs.isEmpty() ? new Batch() : verdicts.reject(new Batch());
        if (!load.target().key().isEmpty()
                && (load.lastDuplicateWins() || ledger.files(validated.id()).size() > 1)) {
            verdicts.supersede(settle, target);
        }
        // Set first: an attempt that finds this phase starts the verdicts over.
        job.fences().commit(new Batch().add(ledger.setPhase(validated, Phase.CHECKED)));
        return commit(logs, settle, validated);
    }

    /** Stops a load that has rejected too much. */
    public void gate(LoadRecord checked) {
        Account account = checked.account();
        if (load.maxRejected().isExceeded(account.rejected(), account.staged())) {
            throw new LadingException(account.rejected() + " of " + account.staged()
                    + " rows were rejected, which is more than max_rejected (" + load.maxRejected() + "), so "
                    + load.target().table() + " was not touched.\n"
                    + String.join("\n", new Verdicts(job, checked, rows).commonestFaults())
                    + "\nSee them with: lading rejects " + checked.batchId());
        }
    }

    private LoadRecord commit(List<Sql> logs, Batch settle, LoadRecord record) {
        logs.forEach(log -> job.fences().commit(new Batch().add(log)));
        job.fences().commit(settle);
        new Staging(job.session(), load).analyzeSkipped();
        return ledger.reread(record);
    }

    private List<Sql> duplicates(Verdicts verdicts, @Nullable Table target, boolean late) {
        List<String> key = load.target().key();
        return key.isEmpty() || load.lastDuplicateWins() || key.stream().anyMatch(load::isLookup) != late
                ? List.of()
                : verdicts.logDuplicates(target, late);
    }

    private void refuseTwoMatches(Dimension dimension) {
        job.session().execute(dimension.ambiguousMatches(rows), result -> {
            if (result.next()) {
                StringJoiner values = new StringJoiner(", ");
                for (int i = 1; i <= dimension.lookup().match().size(); i++) {
                    values.add(result.getMetaData().getColumnLabel(i) + " '" + result.getString(i) + "'");
                }
                throw new LadingException("The lookup '" + dimension.lookup().name() + "' finds more than one row in "
                        + dimension.table() + " with " + values + ". Remove the extra ones, or match on more columns.");
            }
        });
    }

    private @Nullable Table target() {
        return new Catalog(job.session()).find(load.target().table()).orElse(null);
    }
}
