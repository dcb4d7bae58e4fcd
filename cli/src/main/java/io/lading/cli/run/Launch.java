package io.lading.cli.run;

import io.lading.cli.Lading;
import io.lading.cli.Services;
import io.lading.common.concurrent.Background;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Run;
import io.lading.common.definition.Definition;
import io.lading.common.error.UsageException;
import io.lading.coordinator.Coordinator;
import io.lading.worker.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Gets a run carried: by the cluster if the control store has one, and otherwise by this process. */
record Launch(Lading lading, Services services, List<Definition> project, Definition definition) {
    private static final Duration APPLY_PAUSE = Duration.ofMillis(100);
    private static final int WAITS_FOR_DEV = 30;

    int carry(Function<Holder, Run> submit, boolean json) {
        ControlStore store = services.store();
        store.nodes().expireDeadProcessesHere();
        if (store.nodes().hasCoordinator(Holder.CLUSTER)) {
            requireApplied(store);
            return new Follower(lading, store, submit.apply(Holder.CLUSTER)).follow(false, json);
        }
        // A wrong password is better heard of before a run than from each of its steps.
        definition
                .pipeline()
                .connections()
                .forEach(connection -> services.database(connection, definition.resources()));
        store.versions().apply(project, lading.folder(), lading.user());
        Holder own = Holder.ofOwn();
        Coordinator coordinator = services.startCoordinator(own);
        Worker first = services.startWorker("worker-1", own);
        services.startWorker("worker-2", own);
        if (lading.stop().isRequestedWithin(Duration.ZERO)) {
            return 1;
        }
        Run run = submit.apply(own);
        coordinator.wake();
        int status = new Follower(lading, store, run).follow(true, json);
        Background.attempt("Emptying staging", first::emptyStaging);
        return status;
    }

    /** @param redone steps that run again although they have ended */
    int carryOn(Run run, RunOptions options, String action, Set<String> redone, boolean forced) {
        ControlStore store = services.store();
        Map<String, String> parameters =
                options.parameters(definition.pipeline(), run.values().parameters());
        return carry(
                holder -> {
                    Run resumed =
                            store.runs().resume(run, definition, lading.folder(), parameters, holder, redone, forced);
                    store.audit(lading.user(), action, "run " + run.batchId(), definition.hash());
                    return resumed;
                },
                options.json);
    }

    private void requireApplied(ControlStore store) {
        // On the embedded database the cluster is likely dev, which applies a saved file within moments.
        for (int waits = services.isDatabaseEmbedded() ? WAITS_FOR_DEV : 0;
                !store.versions().isApplied(definition);
                waits--) {
            if (waits == 0 || lading.stop().isRequestedWithin(APPLY_PAUSE)) {
                throw new UsageException("The cluster has another version of "
                        + definition.pipeline().name() + " than this project, or none. Store this one first: "
                        + lading.commandLine("apply"));
            }
        }
    }
}
