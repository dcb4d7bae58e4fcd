package io.lading.coordinator.schedule;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Nodes;
import io.lading.common.control.Schedule;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Steps that are released and that no worker takes: either their events are lost, or no slot is free. */
public record UnclaimedSteps(ControlStore store, Holder holder, Consumer<List<AttemptKey>> announce) {
    public static final Duration TOO_LONG = Duration.ofSeconds(2);

    public void sweep() {
        Schedule schedule = store.schedule();
        List<Schedule.Unclaimed> unclaimed = schedule.unclaimedFor(holder, TOO_LONG);
        if (unclaimed.isEmpty()) {
            return;
        }
        int slots = Nodes.Member.slotsOf(holder, store.nodes().alive());
        long idle = slots + store.nodes().stepsOfLeavers(holder) - schedule.runningSteps(holder);
        if (slots > 0 && idle <= 0) {
            // They queue behind steps that have turned out long, and would keep their pools, their tables and their
            // turn.
            schedule.withdraw(holder, TOO_LONG);
        } else {
            unclaimed.stream().limit(Math.max(1, idle)).forEach(step -> announce.accept(List.of(step.key())));
        }
    }
}
