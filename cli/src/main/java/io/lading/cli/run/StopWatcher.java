package io.lading.cli.run;

import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.server.upkeep.Stopper;
import java.time.Duration;

/** Waits for a cancelled run to stop, and ends it itself where no coordinator is there to do so. */
record StopWatcher(Lading lading, Services services) {
    private static final Duration PAUSE = Duration.ofMillis(100);

    /** Returns the run as it is then, which is still stopping only if this command was interrupted. */
    Run await(long batchId) {
        ControlStore store = services.store();
        Run run = store.runs().find(batchId).orElseThrow();
        if (run.status() != RunStatus.STOPPING) {
            return run;
        }
        lading.err().println("Run " + batchId + " is stopping.");
        Stopper stopper = new Stopper(store, services.ledgers());
        while (run.status() == RunStatus.STOPPING && !lading.stop().isRequestedWithin(PAUSE)) {
            if (!store.nodes().hasCoordinator(run.holder()) && !store.nodes().hasCoordinator(Holder.CLUSTER)) {
                stopper.advance(run.holder());
            }
            store.nodes().expireDeadProcessesHere();
            run = store.runs().find(batchId).orElseThrow();
        }
        return run;
    }
}
