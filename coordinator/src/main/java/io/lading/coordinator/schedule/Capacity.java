package io.lading.coordinator.schedule;

import io.lading.common.dag.Node;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What is left of workers' slots and of pools, and which tables have a writer.
 *
 * <p>A slot would wait longer for its next brief step than it takes to run it. So brief steps may queue for the slots that
 * no longer step has, but only while steps are seen to end briefly: the last run may be no guide to this one.
 */
final class Capacity {
    private static final int BRIEF_STEPS_PER_SLOT = 16;
    /** By the last run. {@link UnclaimedSteps} takes back those that wait much longer. */
    private static final Duration LONGEST_WAIT = Duration.ofMillis(250);

    private final Map<String, Integer> poolUse = new HashMap<>();
    private final Set<String> written = new HashSet<>();
    private int slotsForBrief;
    private int briefSteps;
    private Duration briefWork = Duration.ZERO;
    private long mayQueue;

    /** With no worker, one step is still released, to show that one is needed. */
    Capacity(int slots, int stepsOfLeavers, long justEndedBriefly) {
        this.slotsForBrief = Math.max(slots, 1) + stepsOfLeavers;
        this.mayQueue = 2 * justEndedBriefly;
    }

    void countInFlight(RunState state, boolean onOwnWorkers) {
        for (String step : state.inFlight()) {
            if (onOwnWorkers) {
                takeSlot(state, step);
            }
            state.definition().dag().node(step).ifPresent(this::occupy);
        }
    }

    boolean hasSlotFor(RunState state, Node node) {
        return hasFreeSlot() || (state.order().briefDuration(node.name()).isPresent() && queueHasRoom());
    }

    /** False, with nothing taken, if the step has to wait. */
    boolean take(RunState state, Node node) {
        String pool = node.options().pool();
        boolean poolIsFull = pool != null
                && poolUse.getOrDefault(pool, 0)
                        >= state.definition().resources().pools().getOrDefault(pool, 1);
        if (poolIsFull || !Collections.disjoint(written, node.locks())) {
            return false;
        }
        mayQueue -= hasFreeSlot() ? 0 : 1;
        takeSlot(state, node.name());
        occupy(node);
        return true;
    }

    private boolean hasFreeSlot() {
        return briefSteps < slotsForBrief;
    }

    private boolean queueHasRoom() {
        if (mayQueue <= 0 || briefSteps >= BRIEF_STEPS_PER_SLOT * slotsForBrief) {
            return false;
        }
        Duration queued = briefWork.dividedBy(briefSteps).multipliedBy(briefSteps - slotsForBrief + 1L);
        return queued.dividedBy(slotsForBrief).compareTo(LONGEST_WAIT) <= 0;
    }

    private void takeSlot(RunState state, String step) {
        Optional<Duration> brief = state.order().briefDuration(step);
        if (brief.isPresent()) {
            briefSteps++;
            briefWork = briefWork.plus(brief.get());
        } else {
            slotsForBrief--;
        }
    }

    private void occupy(Node node) {
        written.addAll(node.locks());
        if (node.options().pool() != null) {
            poolUse.merge(node.options().pool(), 1, Integer::sum);
        }
    }
}
