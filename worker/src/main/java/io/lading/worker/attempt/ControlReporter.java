package io.lading.worker.attempt;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.ControlStore;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.Workplace;
import org.jspecify.annotations.Nullable;

/** Copies a load's progress and counts to the control store. */
record ControlReporter(ControlStore store, AttemptKey key) implements Workplace.Reporter {
    @Override
    public void progress(long rowsDone, @Nullable Long rowsTotal) {
        store.reservations().progress(key, rowsDone, rowsTotal);
    }

    @Override
    public void account(LoadRecord load) {
        // After a restore of the control store, the ledger's batch id may be another run's.
        store.runs()
                .find(load.batchId())
                .filter(run -> run.uuid().equals(load.runUuid()))
                .ifPresent(run -> store.reservations().account(run.batchId(), load.name(), load.account()));
    }
}
