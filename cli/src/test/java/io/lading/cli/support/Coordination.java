package io.lading.cli.support;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Run;
import io.lading.common.control.Runs;
import io.lading.coordinator.schedule.Scheduler;
import io.lading.engine.support.Waits;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A coordinator's work, done by the test itself, with no Kafka and no sweep. */
public final class Coordination {
    private Coordination() {}

    /** A run of the one applied pipeline. */
    public static Run submit(ControlStore store, Project project, String triggerKey) {
        return store.runs()
                .submit(new Runs.Request(
                        store.pipelines().applied().get(0).definition(),
                        project.folder(),
                        null,
                        Map.of(),
                        Set.of(),
                        false,
                        triggerKey,
                        "test",
                        Holder.CLUSTER));
    }

    /** Releases what is ready, and returns the events that would tell of it. */
    public static List<List<AttemptKey>> readyEvents(ControlStore store) {
        List<List<AttemptKey>> events = new ArrayList<>();
        Scheduler scheduler = new Scheduler(store, Holder.CLUSTER, new CompositeMeterRegistry(), events::add, () -> {});
        Waits.patiently().until(() -> !scheduler.advance());
        return events;
    }
}
