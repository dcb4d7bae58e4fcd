package io.lading.common.control;

import io.lading.common.dag.Dag;
import io.lading.common.dag.Node;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Load;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When a load or a step last brought its tables up to date. The alert and the page both go by this.
 *
 * @param node a SQL step, or a load's load step
 * @param loaded null if it never has
 * @param confirmed the same, or a later look at a database or an API that had nothing new. A folder that has no new file confirms nothing
 * @param staleAt null unless it has fresh_within
 */
public record Freshness(
        Node node,
        Successes.@Nullable Success loaded,
        Successes.@Nullable Success confirmed,
        @Nullable Instant staleAt) {

    /** Of the loads and steps that have fresh_within. */
    public static List<Freshness> ofWatched(ControlStore store, Applied applied) {
        return of(store, applied, node -> limitOf(node).isPresent());
    }

    /** Of those, and of all that write a table. */
    public static List<Freshness> ofWriters(ControlStore store, Applied applied) {
        Dag dag = applied.definition().dag();
        return of(
                store,
                applied,
                node -> limitOf(node).isPresent()
                        || !dag.access(node.name()).writes().isEmpty());
    }

    public Optional<Load> load() {
        return loadOf(node);
    }

    public boolean isStale(Instant now) {
        return staleAt != null && staleAt.isBefore(now);
    }

    private static List<Freshness> of(ControlStore store, Applied applied, Predicate<Node> wanted) {
        List<Node> nodes = applied.definition().dag().nodes().stream()
                .filter(node -> !(node.work() instanceof Node.LoadPart part) || part.part() == Node.Part.LOAD)
                .filter(wanted)
                .toList();
        return nodes.isEmpty()
                ? List.of()
                : assess(store.overview(), applied, nodes, store.successes().of(applied.name()));
    }

    private static List<Freshness> assess(
            Overview overview, Applied applied, List<Node> nodes, Map<String, List<Successes.Success>> successes) {
        boolean anyIsNew = nodes.stream()
                .anyMatch(node ->
                        limitOf(node).isPresent() && confirmed(node, successes).isEmpty());
        Map<String, Instant> firstApplied = anyIsNew ? overview.firstApplied(applied.name()) : Map.of();
        return nodes.stream()
                .map(node -> {
                    Optional<Successes.Success> confirmed = confirmed(node, successes);
                    Optional<Instant> staleAt = limitOf(node).map(limit -> confirmed
                            .map(Successes.Success::at)
                            .or(() -> Optional.ofNullable(firstApplied.get(node.name())))
                            .orElseGet(() -> overview.storedAt(applied.definition()))
                            .plus(limit));
                    return new Freshness(
                            node, loaded(node, successes).orElse(null), confirmed.orElse(null), staleAt.orElse(null));
                })
                .toList();
    }

    private static Optional<Successes.Success> loaded(Node node, Map<String, List<Successes.Success>> successes) {
        return successes.getOrDefault(node.name(), List.of()).stream()
                .filter(Successes.Success::tookRows)
                .max(Comparator.comparing(Successes.Success::at));
    }

    private static Optional<Successes.Success> confirmed(Node node, Map<String, List<Successes.Success>> successes) {
        Stream<Successes.Success> looks = loadOf(node)
                .filter(load -> !load.source().isReplayable())
                .stream()
                .flatMap(load -> Stream.of(Node.Part.STAGE.stepName(load.name()), node.name()))
                .flatMap(step -> successes.getOrDefault(step, List.of()).stream())
                .filter(success -> !success.tookRows());
        return Stream.concat(loaded(node, successes).stream(), looks).max(Comparator.comparing(Successes.Success::at));
    }

    /** A table that its source no longer has gets an alert of its own. */
    private static Optional<Duration> limitOf(Node node) {
        return Optional.ofNullable(node.options().freshWithin()).filter(any -> loadOf(node)
                .flatMap(Load::member)
                .filter(DatabaseSource.Member::isGone)
                .isEmpty());
    }

    private static Optional<Load> loadOf(Node node) {
        return node.work() instanceof Node.LoadPart part ? Optional.of(part.load()) : Optional.empty();
    }
}
