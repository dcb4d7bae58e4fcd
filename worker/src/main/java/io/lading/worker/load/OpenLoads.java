package io.lading.worker.load;

import io.lading.common.dag.Definition;
import io.lading.common.definition.TableName;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.Fences;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadLedger;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.Workplace;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.staging.Stager;
import java.util.Collection;
import java.util.List;

/** Finishes loads that are partly in their targets, each under its own definition and window, whatever the project says now. */
public record OpenLoads(Workplace place) {

    /** For whoever is about to write these tables, given by their identities. */
    public void finishAllIn(Collection<String> tables) {
        tables.forEach(
                table -> new LoadLedger(place.session()).openInTable(table).forEach(this::finish));
    }

    void finish(LoadRecord seen) {
        LoadLedger ledger = new LoadLedger(place.session());
        place.fences()
                .take(List.of(
                        Fences.ofStaging(seen.name()),
                        Fences.ofTable(TableName.parse(seen.table()).identity())));
        LoadRecord open = ledger.reread(seen);
        if (open.phase() != LoadRecord.Phase.OPEN) {
            return;
        }
        Definition definition = ledger.definitionOf(open);
        LoadJob job = new LoadJob(
                        place,
                        definition,
                        definition.pipeline().load(open.name()).orElseThrow(),
                        open.origin())
                .over(open.extraction());
        String context = "The load '" + open.name() + "' of run " + open.batchId() + " is partly in " + open.table()
                + " and has to be finished, or given up with: lading checkpoint abandon " + open.name()
                + " --reason TEXT\nIt stopped at";
        try {
            new Stager(job, false).restore(open);
            new Publisher(job, new IncomingRows(job), open).publish();
        } catch (LadingException e) {
            throw e.in(context);
        }
    }
}
