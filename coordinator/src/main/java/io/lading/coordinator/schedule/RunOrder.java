package io.lading.coordinator.schedule;

import static java.util.Objects.requireNonNull;

import io.lading.common.dag.Dag;
import io.lading.common.dag.Node;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What is worked out once for a run about the order of its steps. */
final class RunOrder {
    private static final Duration UNMEASURED_STEP = Duration.ofSeconds(1);
    private static final Duration BRIEF_STEP = Duration.ofSeconds(1);
    private static final Duration SHARING_STEP = Duration.ofMillis(100);

    private final Map<String, Long> remainingPaths;
    private final Map<String, Duration> brief = new HashMap<>();
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<String, List<Node>> children = new HashMap<>();

    RunOrder(Dag dag, Map<String, Duration> pastDurations) {
        this.remainingPaths = dag.remainingPaths(
                step -> pastDurations.getOrDefault(step, UNMEASURED_STEP).toMillis());
        for (Node node : dag.nodes()) {
            places.put(node.name(), places.size());
            Duration took = pastDurations.getOrDefault(node.name(), UNMEASURED_STEP);
            if (node.work() instanceof Node.UserSql && isBrief(took)) {
                brief.put(node.name(), took);
            }
            dag.parents(node.name()).forEach(parent -> children.computeIfAbsent(parent, none -> new ArrayList<>())
                    .add(node));
        }
    }

    /** Milliseconds from the step's start to the run's end. */
    long remainingPath(Node node) {
        return remainingPaths.getOrDefault(node.name(), 0L);
    }

    /** By the last run. A load's steps never count, since the next delivery may be any size. */
    Optional<Duration> briefDuration(String step) {
        return Optional.ofNullable(brief.get(step));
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
