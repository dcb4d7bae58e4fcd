package io.lading.coordinator.schedule;

import static java.util.Objects.requireNonNull;

import io.lading.common.control.Change;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.control.StepState;
import io.lading.common.control.StepStatus;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A run that has not ended, as the coordinator holds it between rounds. It keeps track of the steps that a round has to
 * look at, so that a round costs no more in a large DAG than in a small one.
 */
final class RunState {
    private final Run run;
    private final Definition definition;
    private final RunOrder order;
    private final Map<String, StepState> steps = new HashMap<>();
    private final Set<String> inFlight = new HashSet<>();
    private final Map<String, Integer> unendedParents = new HashMap<>();
    private final NavigableSet<Node> toJudge;
    private final NavigableSet<Node> ready;
    private int unended;
    private int begun;
    private boolean fresh = true;

    RunState(Run run, Definition definition, RunOrder order, List<StepState> stored) {
        this.run = run;
        this.definition = definition;
        this.order = order;
        this.toJudge = new TreeSet<>(order.parentsFirst());
        this.ready = new TreeSet<>(order.mostUrgentFirst());
        if (run.status().isActive()) {
            definition
                    .dag()
                    .nodes()
                    .forEach(node -> unendedParents.put(
                            node.name(), definition.dag().parents(node.name()).size()));
            stored.forEach(this::put);
        }
    }

    Run run() {
        return run;
    }

    Definition definition() {
        return definition;
    }

    RunOrder order() {
        return order;
    }

    /** Whether its steps are to be released. Those of a stopping run only keep their slots, pools and tables. */
    boolean isScheduled() {
        return run.status().isActive() && run.status() != RunStatus.STOPPING && definition.isReadable();
    }

    /** True once: its rows may have been made for another definition, or not at all. */
    boolean takeFresh() {
        boolean was = fresh;
        fresh = false;
        return was;
    }

    Collection<StepState> steps() {
        return Collections.unmodifiableCollection(steps.values());
    }

    @Nullable
    StepState find(String name) {
        return steps.get(name);
    }

    StepState step(String name) {
        return requireNonNull(steps.get(name), name);
    }

    Set<String> inFlight() {
        return Collections.unmodifiableSet(inFlight);
    }

    /** How many of its steps have been released. */
    int begun() {
        return begun;
    }

    boolean hasEnded() {
        return unended == 0;
    }

    /** The first step that may have become ready or blocked since it was last judged. */
    @Nullable
    Node nextToJudge() {
        return toJudge.pollFirst();
    }

    void markReady(Node node) {
        ready.add(node);
    }

    /** The most urgent of the steps that wait only for a slot or a backoff, or the next after this one. */
    @Nullable
    Node nextReady(@Nullable Node after) {
        return after != null ? ready.higher(after) : ready.isEmpty() ? null : ready.first();
    }

    /** Adds the step here, and returns the change that does so in the store. */
    Change add(StepState step, Node node) {
        put(step);
        return new Change.AddStep(
                run.batchId(),
                step,
                node.work() instanceof Node.LoadPart part && part.part() == Node.Part.LOAD
                        ? part.load().name()
                        : null,
                node.options().priority(),
                order.remainingPath(node));
    }

    /** Moves the step here, and returns the change that does so in the store. */
    Change set(StepState after) {
        return new Change.SetStep(run.batchId(), requireNonNull(put(after)), after);
    }

    private @Nullable StepState put(StepState step) {
        StepState before = steps.put(step.name(), step);
        StepStatus status = step.status();
        unended += (status.isEnded() ? 0 : 1) - (before == null ? 0 : 1);
        begun += step.attempt() > 0 && (before == null || before.attempt() == 0) ? 1 : 0;
        if (status.isInFlight()) {
            inFlight.add(step.name());
        } else {
            inFlight.remove(step.name());
        }
        definition.dag().node(step.name()).ifPresent(node -> {
            if (status == StepStatus.PENDING) {
                toJudge.add(node);
            } else {
                ready.remove(node);
            }
        });
        // Within an epoch, no step that has ended changes again.
        if (status.isEnded()) {
            for (Node child : order.childrenOf(step.name())) {
                if (unendedParents.merge(child.name(), -1, Integer::sum) == 0 || status.isFailure()) {
                    toJudge.add(child);
                }
            }
        }
        return before;
    }
}
