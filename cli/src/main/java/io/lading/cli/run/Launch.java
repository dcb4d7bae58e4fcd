package io.lading.cli.run;

import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.common.concurrent.Background;
import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Pipelines;
import io.lading.common.control.Run;
import io.lading.common.dag.Definition;
import io.lading.common.definition.Bundle;
import io.lading.common.error.UsageException;
import io.lading.coordinator.Coordinator;
import io.lading.server.operate.Intervention;
import io.lading.worker.Worker;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gets runs carried: by the cluster if the control store has one, and otherwise by this process. */
final class Launch {
    private static final Duration APPLY_PAUSE = Duration.ofMillis(100);
    private static final int WAITS_FOR_DEV = 30;

    private final Lading lading;
    private final ControlStore store;
    private final Definition definition;
    private final Path folder;
    private final Holder holder;
    private final @Nullable Own own;

    private record Own(Coordinator coordinator, Worker worker) {}

    Launch(Lading lading, Services services, List<Definition> project, Definition written) {
        this.lading = lading;
        this.store = services.store();
        store.nodes().expireDeadProcessesHere();
        if (store.nodes().hasCoordinator(Holder.CLUSTER)) {
            // On the embedded database the cluster is likely dev, which applies a saved file within moments.
            Applied applied = awaitApplied(written, services.isDatabaseEmbedded() ? WAITS_FOR_DEV : 0);
            this.definition = applied.definition();
            this.folder = applied.folder();
            this.holder = Holder.CLUSTER;
            this.own = null;
            return;
        }
        requireAppliedEnvironment(project, written);
        // A wrong password is better heard of before a run than from each of its steps.
        written.pipeline().connections().forEach(connection -> services.database(connection, written.resources()));
        List<Definition> inferred = services.inferred(project, written::equals);
        this.definition = inferred.get(project.indexOf(written));
        if (!lading.hasReadAll()) {
            store.pipelines().storeAside(definition);
        } else if (store.pipelines()
                .replace(inferred, lading.folder(), lading.user(), Pipelines.Right.IN_PASSING)
                .isEmpty()) {
            storeAside(inferred);
        }

        this.folder = lading.folder();
        this.holder = Holder.ofOwn();
        this.own = start(services, holder);
    }

    /** For a run that repairs what is there, under a definition that it has chosen itself. It applies nothing. */
    Launch(Lading lading, Services services, Definition chosen, Path folder) {
        this.lading = lading;
        this.store = services.store();
        this.definition = chosen;
        this.folder = folder;
        store.nodes().expireDeadProcessesHere();
        this.holder = store.nodes().hasCoordinator(Holder.CLUSTER) ? Holder.CLUSTER : Holder.ofOwn();
        this.own = holder.isCluster() ? null : start(services, holder);
    }

    private static Own start(Services services, Holder holder) {
        Own started = new Own(services.startCoordinator(holder), services.startWorker("worker-1", holder));
        services.startWorker("worker-2", holder);
        return started;
    }

    /** As it is applied, with what was inferred of it. */
    Definition definition() {
        return definition;
    }

    /** Where the workers have the project, which for a cluster need not be where the caller has it. */
    Path folder() {
        return folder;
    }

    boolean isOnCluster() {
        return holder.isCluster();
    }

    /** Submits a run, follows it, and returns the exit status. */
    int carry(Function<Holder, Run> submit, boolean json) {
        return carry(submit, json, lading.out());
    }

    /** For a command that has a result of its own to print. */
    int carryAside(Function<Holder, Run> submit) {
        return carry(submit, false, lading.err());
    }

    private int carry(Function<Holder, Run> submit, boolean json, PrintWriter result) {
        if (lading.stop().isRequestedWithin(Duration.ZERO)) {
            return 1;
        }
        Run run = submit.apply(holder);
        if (own == null) {
            return new Follower(lading, store, run).follow(false, json, result);
        }
        own.coordinator().wake();
        int status = new Follower(lading, store, run).follow(true, json, result);
        Background.attempt("Emptying staging", own.worker()::emptyStaging);
        return status;
    }

    /** @param restaged none for a resume */
    int carryOn(Run run, RunOptions options, List<String> restaged, boolean forced) {
        return carry(
                carrier -> new Intervention(store, lading.user(), run)
                        .carryOn(definition, folder, options.given, carrier, restaged, forced),
                options.json);
    }

    /** A run counts in its pipeline's history and starts other pipelines, so it must be of the environment that they are. */
    private void requireAppliedEnvironment(List<Definition> project, Definition written) {
        store.pipelines().storedByApply(project, lading.folder()).stream()
                .max(Comparator.comparing(
                        applied -> applied.name().equals(written.pipeline().name())))
                .filter(applied -> !Objects.equals(applied.definition().bundle().environment(), lading.environment()))
                .ifPresent(applied -> {
                    throw new UsageException("The control store has " + applied.name() + " applied "
                            + Intervention.spell(applied.definition().bundle().environment())
                            + ", and has one environment at a time. Run it so, or on another control store, or change it with: "
                            + lading.commandLine("apply"));
                });
    }

    private void storeAside(List<Definition> project) {
        store.pipelines().storeAside(definition);
        if (store.pipelines().storedByApply(project, lading.folder()).stream()
                .noneMatch(applied -> applied.definition().bundle().hasFilesOf(definition.bundle()))) {
            lading.err()
                    .println("This run takes " + definition.pipeline().name()
                            + " as it is here. What is applied differs, and stays until: "
                            + lading.commandLine("apply"));
        }
    }

    private Applied awaitApplied(Definition written, int mostWaits) {
        for (int waits = mostWaits; ; waits--) {
            Optional<Applied> stored = store.pipelines().find(written.pipeline().name());
            if (stored.filter(each -> each.definition().bundle().hasFilesOf(written.bundle()))
                    .isPresent()) {
                return stored.get();
            }
            if (waits == 0 || lading.stop().isRequestedWithin(APPLY_PAUSE)) {
                Optional<Bundle> applied = stored.map(each -> each.definition().bundle());
                throw new UsageException(applied.filter(
                                bundle -> !Objects.equals(bundle.environment(), lading.environment()))
                        .map(bundle -> "The cluster runs "
                                + written.pipeline().name() + " " + Intervention.spell(bundle.environment())
                                + ", and has one environment at a time. Run it so, or on another control store.")
                        .orElse("The cluster has another version of "
                                + written.pipeline().name() + " than this project, or none. Store this one first: "
                                + lading.commandLine("apply")));
            }
        }
    }
}
