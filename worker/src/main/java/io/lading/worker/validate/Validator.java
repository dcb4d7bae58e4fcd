package io.lading.worker.validate;

import static java.util.Objects.requireNonNull;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.definition.Column;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.Lookup;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.Extraction;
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
        logs.addAll(verdicts.log(new RowChecks(job, rows).list(false, record.findings()), rows.all(false)));
        logs.addAll(duplicates(verdicts, target(), false));
        return commit(logs, verdicts.reject(new Batch()).add(ledger.setPhase(record, Phase.VALIDATED)), record);
    }

    /** Control totals, lookups, the target's own limits, which of several rows with one key is loaded, and the gate. */
    public LoadRecord check(LoadRecord validated) {
        Verdicts verdicts = new Verdicts(job, validated, rows);
        Gate gate = new Gate(job, rows);
        Members members = new Members(job, rows, validated);
        Table target = target();
        // Set first: an attempt that finds this phase starts the verdicts over.
        job.fences().commit(new Batch().add(ledger.setPhase(validated, Phase.CHECKED)));
        new ControlTotals(job, rows, validated).check();
        for (Dimension dimension : dimensions(Lookup.Missing.INFER)) {
            gate.limitRejects(validated);
            members.addInferred(dimension);
        }
        rows.dimensions().stream()
                .filter(dimension -> dimension.mayMatchTwice(validated.account().staged()))
                .forEach(this::refuseTwoMatches);
        RowChecks rowChecks = new RowChecks(job, rows);
        List<Check> checks = new ArrayList<>(rowChecks.list(true, validated.findings()));
        checks.addAll(rowChecks.misses(validated.findings()));
        if (target != null) {
            checks.addAll(new TargetFit(job, rows, target).checks());
        }
        List<Sql> logs = new ArrayList<>(verdicts.log(checks, rows.all(true)));
        logs.addAll(duplicates(verdicts, target, true));
        LoadRecord checked = commit(
                logs,
                settle(logs.isEmpty() ? new Batch() : verdicts.reject(new Batch()), validated, target),
                validated);
        gate.pass(checked);
        dimensions(Lookup.Missing.UNKNOWN).forEach(members::addUnknown);
        return ledger.reread(checked);
    }

    private Batch settle(Batch batch, LoadRecord record, @Nullable Table target) {
        Verdicts verdicts = new Verdicts(job, record, rows);
        if (!load.target().key().isEmpty()
                && !record.findings().ruleOutRepeatsOf(load.target().rowKey())
                && (load.lastDuplicateWins() || ledger.files(record.id()).size() > 1)) {
            verdicts.supersede(batch, target);
        }
        if (load.isChangeFeed() || record.fromKept()) {
            batch.add(verdicts.skipMarked());
        }
        Extraction.Bounds bounds = record.extraction().bounds();
        if (!load.isRepeatable() && target != null && bounds != null && bounds.rereadsEdge()) {
            batch.add(verdicts.skipLoadedTies(target, watermarkColumn(), requireNonNull(bounds.from())));
        }
        return load.retryRejects() ? batch.add(verdicts.markForRetry(target)) : batch;
    }

    private String watermarkColumn() {
        String watermark = ((DatabaseSource.Watermark) ((DatabaseSource) load.source()).increment()).column();
        return load.columns().stream()
                .filter(column ->
                        column.store() && Column.normalize(column.header()).equals(Column.normalize(watermark)))
                .map(Column::name)
                .findFirst()
                .orElseThrow(() -> new LadingException(
                        ErrorCode.INVALID_SETUP,
                        "Rows have joined those at the last watermark, and nothing tells them apart."
                                + " Give the load a 'key', or store " + watermark + " in the target."));
    }

    private List<Dimension> dimensions(Lookup.Missing missing) {
        return rows.dimensions().stream()
                .filter(dimension -> dimension.lookup().missing() == missing)
                .toList();
    }

    private LoadRecord commit(List<Sql> logs, Batch settle, LoadRecord record) {
        logs.forEach(log -> job.fences().commit(new Batch().add(log)));
        job.fences().commit(settle);
        new Staging(job.session(), load).analyzeSkipped();
        return ledger.reread(record);
    }

    private List<Sql> duplicates(Verdicts verdicts, @Nullable Table target, boolean late) {
        return load.target().key().isEmpty() || load.lastDuplicateWins() || rows.hasLookupInKey() != late
                ? List.of()
                : verdicts.logDuplicates(target, late);
    }

    private void refuseTwoMatches(Dimension dimension) {
        job.session().execute(dimension.ambiguousMatches(rows), result -> {
            if (result.next()) {
                StringJoiner values = new StringJoiner(", ");
                for (int i = 1; i <= dimension.lookup().inputs().size(); i++) {
                    values.add(result.getMetaData().getColumnLabel(i) + " '"
                            + (load.isMasked(dimension.lookup().inputs().get(i - 1))
                                    ? Column.MASK
                                    : result.getString(i))
                            + "'");
                }
                throw new LadingException(
                        ErrorCode.AMBIGUOUS_LOOKUP,
                        "The lookup '" + dimension.lookup().name() + "' finds more than one row in " + dimension.table()
                                + " with " + values + ". Remove the extra ones, or match on more columns.");
            }
        });
    }

    private @Nullable Table target() {
        return job.target().orElse(null);
    }
}
