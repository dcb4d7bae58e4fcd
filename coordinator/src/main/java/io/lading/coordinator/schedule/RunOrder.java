package io.lading.coordinator.schedule;

import static java.util.Objects.requireNonNull;

import io.lading.common.dag.Dag;
import io.lading.common.dag.Node;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;

/** What a run knows of the order of its steps, and of how long they take. */
final class RunOrder {
    private static final Duration UNMEASURED_STEP = Duration.ofSeconds(1);
    private static final Duration BRIEF_STEP = Duration.ofSeconds(1);
    private static final Duration SHARING_STEP = Duration.ofMillis(100);

    private static final int STEPS_TO_GO_BY = 16;

    private final Map<String, Long> remainingPaths;
    private final Map<String, Duration> brief = new HashMap<>();
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<String, List<Node>> children = new HashMap<>();
    private final Set<String> unmeasured = new HashSet<>();
    private int briefInARow;
    private Duration least = Duration.ZERO;
    private Duration lately = Duration.ZERO;

    RunOrder(Dag dag, Map<String, Duration> pastDurations) {
        this.remainingPaths = dag.remainingPaths(
                step -> pastDurations.getOrDefault(step, UNMEASURED_STEP).toMillis());
        for (Node node : dag.nodes()) {
            places.put(node.name(), places.size());
            Duration took = pastDurations.getOrDefault(node.name(), UNMEASURED_STEP);
            if (node.work() instanceof Node.UserSql && isBrief(took)) {
                brief.put(node.name(), took);
            } else if (node.work() instanceof Node.UserSql && !pastDurations.containsKey(node.name())) {
                unmeasured.add(node.name());
            }
            dag.parents(node.name()).forEach(parent -> children.computeIfAbsent(parent, none -> new ArrayList<>())
                    .add(node));
        }
    }

    /** Milliseconds from the step's start to the run's end. */
    long remainingPath(Node node) {
        return remainingPaths.getOrDefault(node.name(), 0L);
    }

    /** By the last run or, for a step that is new, by the other new ones. A load's steps never count, since the next delivery may be any size. */
    Optional<Duration> briefDuration(String step) {
        return briefInARow >= STEPS_TO_GO_BY && unmeasured.contains(step)
                ? Optional.of(lately)
                : Optional.ofNullable(brief.get(step));
    }

    /** Steps that run side by side slow one another, so the quickest of each lot tells what one costs. */
    void noteEnded(String step, Duration took) {
        if (unmeasured.contains(step)) {
            least = briefInARow % STEPS_TO_GO_BY == 0 ? took : ObjectUtils.min(least, took);
            briefInARow = isBrief(took) ? briefInARow + 1 : 0;
            lately = briefInARow % STEPS_TO_GO_BY == 0 ? least : lately;
        }
    }

    /** Whether an event of its own would be a large part of its cost. */
    boolean sharesEvent(String step) {
        return briefDuration(step)
                .filter(took -> took.compareTo(SHARING_STEP) < 0)
                .isPresent();
    }

    static boolean isBrief(Duration took) {
        return took.compareTo(BRIEF_STEP) < 0;
    }

    List<Node> childrenOf(String step) {
        return children.getOrDefault(step, List.of());
    }

    Comparator<Node> parentsFirst() {
        return Comparator.comparingInt(node -> requireNonNull(places.get(node.name())));
    }

    Comparator<Node> mostUrgentFirst() {
        return Comparator.<Node>comparingInt(node -> node.options().priority())
                .thenComparingLong(this::remainingPath)
                .reversed()
                .thenComparing(parentsFirst());
    }
}
