package io.lading.coordinator.schedule;

import static java.util.Objects.requireNonNull;

import io.lading.common.control.Change;
import io.lading.common.control.Run;
import io.lading.common.control.StepState;
import io.lading.common.definition.Definition;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A run that has not ended, as the coordinator holds it between rounds.
 *
 * @param remainingPaths milliseconds from each step's start to the run's end
 */
record RunState(Run run, Definition definition, Map<String, Long> remainingPaths, Map<String, StepState> steps) {
    private static final Duration UNMEASURED_STEP = Duration.ofSeconds(1);

    static RunState of(Run run, Definition definition, Map<String, Long> remainingPaths, List<StepState> steps) {
        Map<String, StepState> byName = new HashMap<>();
        steps.forEach(step -> byName.put(step.name(), step));
        return new RunState(run, definition, remainingPaths, byName);
    }

    static Map<String, Long> remainingPaths(Definition definition, Map<String, Duration> pastDurations) {
        return definition.dag().remainingPaths(step -> pastDurations
                .getOrDefault(step, UNMEASURED_STEP)
                .toMillis());
    }

    StepState step(String name) {
        return requireNonNull(steps.get(name), name);
    }

    /** Moves the step here, and returns the change that does so in the store. */
    Change set(StepState after) {
        return new Change.SetStep(run.batchId(), requireNonNull(steps.put(after.name(), after)), after);
    }
}
