package io.lading.worker.dispatch;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Nodes;
import io.lading.common.control.Reservations;
import io.lading.common.control.Run;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.worker.attempt.Assignment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reserves the attempts that one thread offers it, in one transaction where they are alike. */
public final class Reserver {
    private final ControlStore store;
    private final Nodes.Member worker;
    private final Duration lease;
    private final BiConsumer<Assignment, Reservations> starter;
    private @Nullable Run lastRun;

    private record Terms(int attempt, @Nullable Duration timeout) {}

    public Reserver(
            ControlStore store, Nodes.Member worker, Duration lease, BiConsumer<Assignment, Reservations> starter) {
        this.store = store;
        this.worker = worker;
        this.lease = lease;
        this.starter = starter;
    }

    /** Starts those that it gets. False if there are none. */
    public boolean reserve(List<AttemptKey> offered) {
        boolean any = false;
        for (List<AttemptKey> ofRun : offered.stream()
                .collect(Collectors.groupingBy(AttemptKey::batchId, LinkedHashMap::new, Collectors.toList()))
                .values()) {
            any |= reserveOfOneRun(ofRun);
        }
        return any;
    }

    /** Most events are of the same run as the last. */
    private boolean reserveOfOneRun(List<AttemptKey> keys) {
        long batchId = keys.get(0).batchId();
        Run known = lastRun;
        if (known != null && known.batchId() == batchId && reserve(keys, known)) {
            return true;
        }
        Run run = store.runs()
                .find(batchId)
                .filter(found -> found.holder().equals(worker.holder()))
                .orElse(null);
        lastRun = run;
        return run != null && !run.equals(known) && reserve(keys, run);
    }

    private boolean reserve(List<AttemptKey> keys, Run run) {
        Definition definition = store.versions().get(run.versionHash());
        Map<Terms, List<AttemptKey>> alike = new LinkedHashMap<>();
        for (AttemptKey key : keys) {
            definition.dag().node(key.step()).ifPresent(node -> alike.computeIfAbsent(
                            new Terms(key.attempt(), node.options().timeout()), none -> new ArrayList<>())
                    .add(key));
        }
        boolean any = false;
        for (Map.Entry<Terms, List<AttemptKey>> group : alike.entrySet()) {
            any |= reserveAlike(group.getValue(), run, definition, group.getKey());
        }
        return any;
    }

    private boolean reserveAlike(List<AttemptKey> keys, Run run, Definition definition, Terms terms) {
        Reservations reservation = store.reservations();
        Optional<List<Reservations.Leftover>> leftovers =
                reservation.reserve(keys, run, worker, lease, terms.timeout());
        if (leftovers.isPresent()) {
            for (AttemptKey key : keys) {
                Node node = definition.dag().node(key.step()).orElseThrow();
                starter.accept(new Assignment(key, run, definition, node, leftovers.get()), reservation);
            }
            return true;
        }
        // One that is taken or stale has rolled the others back.
        boolean any = false;
        if (keys.size() > 1) {
            for (AttemptKey key : keys) {
                any |= reserveAlike(List.of(key), run, definition, terms);
            }
        }
        return any;
    }
}
