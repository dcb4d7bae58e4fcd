package io.lading.coordinator.schedule;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.Change;
import io.lading.common.control.Holder;
import io.lading.common.control.Nodes;
import io.lading.common.control.Outcome;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.control.Schedule;
import io.lading.common.control.StepState;
import io.lading.common.control.StepStatus;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.yaml.ProjectReader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Drives runs to their end while attempts end in any way, news comes again, and coordinators die between commits. */
class PlannerPropertiesTest {
    private static final int POOL_SIZE = 2;
    private static final int MOST_ROUNDS = 2000;
    private static final List<Outcome> MISHAPS = List.of(
            Outcome.FAILED,
            Outcome.REFUSED,
            Outcome.TIMED_OUT,
            Outcome.TRANSIENT,
            Outcome.UNAVAILABLE,
            Outcome.DISCONNECTED,
            Outcome.INTERRUPTED,
            Outcome.LOST);
    static final Run RUN = runOf(1, "p");

    private final Map<String, StepState> stored = new HashMap<>();
    private final Map<AttemptKey, Outcome> outcomes = new HashMap<>();
    private Definition definition;
    private RunStatus end;

    @Property(seed = "1", tries = 300)
    void aRunEndsAndEveryTransitionIsAllowed(
            @ForAll Random random,
            @ForAll @IntRange(min = 1, max = 12) int steps,
            @ForAll @IntRange(min = 1, max = 5) int slots) {
        stored.clear();
        outcomes.clear();
        end = null;
        definition = pipeline(random, steps);
        RunState held = reload();
        for (int round = 0; end == null && round < MOST_ROUNDS; round++) {
            Instant now = Instant.EPOCH.plusSeconds(20L * round);
            List<Change> changes = plan(held, slots, now);
            assertThat(outline(changes))
                    .as("what a coordinator that has just read the store decides")
                    .isEqualTo(outline(plan(reload(), slots, now)));
            int committed = random.nextInt(4) > 0 ? changes.size() : random.nextInt(changes.size() + 1);
            changes.subList(0, committed).forEach(this::commit);
            held = committed == changes.size() ? held : reload();
            checkLimits(slots);
            inFlight().stream()
                    .filter(node -> random.nextBoolean())
                    .forEach(node -> outcomes.putIfAbsent(
                            lastAttempt(stored.get(node.name())),
                            random.nextInt(3) > 0 ? Outcome.COMPLETED : MISHAPS.get(random.nextInt(MISHAPS.size()))));
        }
        assertThat(stored.values()).hasSize(steps).allMatch(step -> step.status()
                .isEnded());
        boolean anyFailed = stored.values().stream().anyMatch(step -> step.status() == StepStatus.FAILED);
        assertThat(end).isEqualTo(anyFailed ? RunStatus.FAILED : RunStatus.COMPLETED);
    }

    private List<Change> plan(RunState state, int slots, Instant now) {
        List<Schedule.Finished> all = new ArrayList<>();
        outcomes.forEach((key, outcome) ->
                all.add(new Schedule.Finished(key, outcome, false, Duration.ZERO, Duration.ZERO, "why")));
        List<Nodes.Member> workers = List.of(new Nodes.Member("w", "w", Holder.CLUSTER, slots));
        return new Planner(Holder.CLUSTER, workers, new Breakers(), new Schedule.News(0, now, all))
                .plan(List.of(state), 0);
    }

    private RunState reload() {
        return new RunState(RUN, definition, new RunOrder(definition.dag(), Map.of()), List.copyOf(stored.values()));
    }

    /** Without the backoffs, which have jitter. */
    private static List<String> outline(List<Change> changes) {
        return changes.stream()
                .map(change -> change instanceof Change.SetStep set
                        ? set.after().name() + " " + set.after().status()
                        : change.toString())
                .toList();
    }

    private void commit(Change change) {
        if (change instanceof Change.AddStep add) {
            assertThat(stored.put(add.step().name(), add.step())).isNull();
        } else if (change instanceof Change.SetStep set) {
            assertThat(stored.put(set.after().name(), set.after())).isEqualTo(set.before());
            assertThat(set.before().status().isEnded()).isFalse();
            if (set.before().status().isInFlight()) {
                checkHeard(set.before(), set.after());
            } else {
                checkDecided(set.before(), set.after());
            }
        } else {
            end = ((Change.EndRun) change).status();
        }
    }

    private void checkHeard(StepState before, StepState after) {
        Outcome outcome = outcomes.get(lastAttempt(before));
        assertThat(outcome).as("the outcome of the attempt in flight").isNotNull();
        assertThat(after.attempt()).isEqualTo(before.attempt());
        assertThat(after.status() == StepStatus.COMPLETED).isEqualTo(outcome == Outcome.COMPLETED);
        if (outcome == Outcome.UNAVAILABLE
                || outcome == Outcome.INTERRUPTED
                || outcome == Outcome.LOST
                || outcome == Outcome.DISCONNECTED) {
            assertThat(after.failures()).isEqualTo(before.failures());
        }
    }

    private void checkDecided(StepState before, StepState after) {
        List<StepStatus> parents = definition.dag().parents(after.name()).stream()
                .map(parent -> stored.get(parent).status())
                .toList();
        StepOptions.When when =
                definition.dag().node(after.name()).orElseThrow().options().when();
        boolean parentFailed = parents.stream().anyMatch(StepStatus::isFailure);
        if (when == StepOptions.When.SUCCEEDED && parentFailed) {
            assertThat(after.status()).isEqualTo(StepStatus.BLOCKED);
            return;
        }
        assertThat(parents).allMatch(StepStatus::isEnded);
        boolean runs = when != StepOptions.When.FAILED || parentFailed;
        assertThat(after.status()).isEqualTo(runs ? StepStatus.READY : StepStatus.SKIPPED);
        assertThat(after.attempt()).isEqualTo(before.attempt() + (runs ? 1 : 0));
    }

    private void checkLimits(int slots) {
        List<Node> inFlight = inFlight();
        assertThat(inFlight).hasSizeLessThanOrEqualTo(slots);
        assertThat(inFlight.stream().map(node -> node.options().pool()).filter(Objects::nonNull))
                .hasSizeLessThanOrEqualTo(POOL_SIZE);
        assertThat(inFlight.stream().flatMap(node -> node.writes().stream())).doesNotHaveDuplicates();
    }

    private List<Node> inFlight() {
        return definition.dag().nodes().stream()
                .filter(node -> stored.containsKey(node.name())
                        && stored.get(node.name()).status().isInFlight())
                .toList();
    }

    private static AttemptKey lastAttempt(StepState step) {
        return new AttemptKey(RUN.batchId(), step.name(), step.attempt());
    }

    private static Definition pipeline(Random random, int steps) {
        List<String> extras =
                List.of("", "", "retries: 2", "when: always", "when: failed", "transaction: none", "priority: 5");
        String yaml = IntStream.range(0, steps)
                .mapToObj(step -> "  s%d: {sql: x, writes: [dw.t%d], after: [%s], %s%s}\n"
                        .formatted(
                                step,
                                random.nextInt(steps),
                                IntStream.range(0, step)
                                        .filter(parent -> random.nextInt(5) == 0)
                                        .mapToObj(parent -> "s" + parent)
                                        .collect(joining(", ")),
                                random.nextBoolean() ? "pool: heavy, " : "",
                                extras.get(random.nextInt(extras.size()))))
                .collect(joining("", "pipeline: p\nsteps:\n", ""));
        return ProjectReader.read(
                Bundle.of("p", Map.of("p", yaml, "lading.yaml", "pools: {heavy: " + POOL_SIZE + "}"), null));
    }

    static Run runOf(long batchId, String pipeline) {
        return new Run(
                "uuid",
                pipeline,
                RunStatus.RUNNING,
                "hash",
                Path.of("."),
                new RunValues(batchId, null, Map.of()),
                Set.of(),
                false,
                0,
                0,
                false,
                Holder.CLUSTER,
                null,
                null,
                null,
                null);
    }
}
