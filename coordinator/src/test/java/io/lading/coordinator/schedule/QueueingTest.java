package io.lading.coordinator.schedule;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.Holder;
import io.lading.common.control.Nodes;
import io.lading.common.control.Outcome;
import io.lading.common.control.Schedule;
import io.lading.common.dag.Definition;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.yaml.ProjectReader;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which steps are released ahead of two slots. */
class QueueingTest {
    private static final int STEPS = 200;
    private static final Duration BRIEF = Duration.ofMillis(5);
    private static final Duration LONG = Duration.ofMinutes(1);

    private RunState state;

    @Test
    void theQueueGrowsAsStepsEndBrieflyUpToItsLimit() {
        start(BRIEF, "", "");
        assertThat(state.inFlight()).hasSize(2);
        assertThat(Stream.generate(() -> endAll(BRIEF)).limit(4)).containsExactly(6, 14, 30, 32);
    }

    @Test
    void newStepsQueueOnceEnoughOfThemHaveEndedBrieflyAndUntilOneDoesNot() {
        start(null, "", "");
        assertThat(Stream.generate(() -> endAll(BRIEF)).limit(9)).containsExactly(2, 2, 2, 2, 2, 2, 2, 6, 14);
        assertThat(state.order().sharesEvent("s199")).isTrue();
        assertThat(endAll(LONG)).isEqualTo(2);
        assertThat(endAll(BRIEF)).isEqualTo(2);
    }

    @Test
    void stepsThatTurnOutLongDoNotQueue() {
        start(BRIEF, "", "");
        assertThat(endAll(LONG)).isEqualTo(2);
    }

    @Test
    void stepsThatWereLongDoNotQueue() {
        start(LONG, "", "");
        assertThat(endAll(BRIEF)).isEqualTo(2);
    }

    @Test
    void slowerStepsHaveAShorterQueue() {
        start(Duration.ofMillis(400), "", "");
        assertThat(Stream.generate(() -> endAll(BRIEF)).limit(2)).containsExactly(3, 3);
    }

    @Test
    void aQueuedStepCountsInItsPool() {
        start(BRIEF, "pool: few", "");
        assertThat(Stream.generate(() -> endAll(BRIEF)).limit(2)).containsExactly(4, 4);
    }

    @Test
    void theQueueDrainsForAMoreUrgentLongStep() {
        start(BRIEF, "", "  urgent: {sql: x, priority: 9, after: [s0, s1, s2, s3]}\n");
        endAll(BRIEF);
        end(List.of("s2", "s3"), BRIEF);
        assertThat(state.inFlight()).containsExactlyInAnyOrder("s4", "s5", "s6", "s7");
        end(List.of("s4", "s5", "s6"), BRIEF);
        assertThat(state.inFlight()).contains("urgent");
    }

    private void start(Duration lastTime, String option, String moreSteps) {
        Map<String, Duration> history = new HashMap<>();
        IntStream.range(0, lastTime == null ? 0 : STEPS).forEach(step -> history.put("s" + step, lastTime));
        String yaml = IntStream.range(0, STEPS)
                .mapToObj(step -> "  s%d: {sql: x, %s}\n".formatted(step, option))
                .collect(joining("", "pipeline: p\nsteps:\n", moreSteps));
        Definition definition =
                ProjectReader.read(Bundle.of("p", Map.of("p", yaml, "lading.yaml", "pools: {few: 4}"), null));
        state = new RunState(PlannerPropertiesTest.RUN, definition, new RunOrder(definition.dag(), history), List.of());
        end(List.of(), BRIEF);
    }

    /** Returns how many are then in flight. */
    private int endAll(Duration took) {
        end(List.copyOf(state.inFlight()), took);
        return state.inFlight().size();
    }

    private void end(List<String> steps, Duration took) {
        List<Schedule.Finished> finished = steps.stream()
                .map(step -> new Schedule.Finished(
                        new AttemptKey(1, step, 1), Outcome.COMPLETED, false, Duration.ZERO, took, null))
                .toList();
        new Planner(
                        Holder.CLUSTER,
                        List.of(new Nodes.Member("w", "w", Holder.CLUSTER, 2)),
                        new Breakers(),
                        new Schedule.News(0, Instant.EPOCH, finished))
                .plan(List.of(state), 0);
    }

    @Test
    void aSmallRunGetsTheNextSlotFromALargeOne() {
        start(LONG, "", "");
        Definition small = ProjectReader.read(
                Bundle.of("q", Map.of("q", "pipeline: q\nsteps: {one: {sql: x}, two: {sql: x}}"), null));
        RunState other = new RunState(
                PlannerPropertiesTest.runOf(2, "q"), small, new RunOrder(small.dag(), Map.of()), List.of());
        Schedule.Finished first =
                new Schedule.Finished(new AttemptKey(1, "s0", 1), Outcome.COMPLETED, false, Duration.ZERO, LONG, null);
        new Planner(
                        Holder.CLUSTER,
                        List.of(new Nodes.Member("w", "w", Holder.CLUSTER, 2)),
                        new Breakers(),
                        new Schedule.News(0, Instant.EPOCH, List.of(first)))
                .plan(List.of(state, other), 0);
        assertThat(other.inFlight()).containsExactly("one");
        assertThat(state.inFlight()).containsExactly("s1");
    }
}
