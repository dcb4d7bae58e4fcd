package io.lading.coordinator.schedule;

import io.lading.common.dag.Node;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What is left of workers' slots and of pools, and which tables have a writer. */
final class Capacity {
    private final Map<String, Integer> poolUse = new HashMap<>();
    private final Set<String> written = new HashSet<>();
    private int freeSlots;

    /** With no worker, one step is still released, to show that one is needed. */
    Capacity(int slots, int stepsOfLeavers) {
        this.freeSlots = Math.max(slots, 1) + stepsOfLeavers;
    }

    void countInFlight(RunState state, boolean onOwnWorkers) {
        for (String step : state.inFlight()) {
            freeSlots -= onOwnWorkers ? 1 : 0;
            state.definition().dag().node(step).ifPresent(this::occupy);
        }
    }

    boolean hasFreeSlot() {
        return freeSlots > 0;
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
        freeSlots--;
        occupy(node);
        return true;
    }

    private void occupy(Node node) {
        written.addAll(node.locks());
        if (node.options().pool() != null) {
            poolUse.merge(node.options().pool(), 1, Integer::sum);
        }
    }
}
