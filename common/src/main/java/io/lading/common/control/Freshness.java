package io.lading.common.control;

import io.lading.common.definition.DatabaseSource;
import java.util.stream.Stream;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import java.util.ArrayList;
import java.util.Comparator;
import io.lading.common.definition.Load;
import java.util.List;
import java.util.HashMap;
import java.time.Duration;
import io.lading.common.dag.Node;
import java.util.function.Predicate;
import io.lading.common.dag.Dag;
import java.time.Instant;
import java.util.Map;

/**
 * When a load or a step last brought its tables up to date. The alert and the page both go by this.
 *
 * @param node a SQL step, or a load's load step
 * @param loaded null if it never has
 * @param confirmed the same, or a later look at a database or an API that had nothing new. A folder that has no new file confirms nothing
 * @param staleAt null unless it has fresh_within
 */
public record Freshness(Node node, Overview.@Nullable Success loaded, Overview.@Nullable Success confirmed, @Nullable Instant staleAt) {
    /** Most steps are found in the last days, which spares reading all of the history. */
    private static final List<Duration> SPANS = List.of(Duration.ofDays(2), Duration.ofDays(40), Duration.ofDays(36_500));

    /** Of the loads and steps that have fresh_within. */
    public static List<Freshness> ofWatched(Overview overview, Applied applied) {
        return of(overview, applied, node -> limitOf(node).isPresent());
    }

    /** Of those, and of all that write a table. */
    public static List<Freshness> ofWriters(Overview overview, Applied applied) {
        Dag dag = applied.definition().dag();
        return of(overview, applied, node -> limitOf(node).isPresent() || !dag.access(node.name()).writes().isEmpty());
    }

    public Optional<Load> load() {
        return loadOf(node);
    }

    public boolean isStale(Instant now) {
        return staleAt != null && staleAt.isBefore(now);
    }

    private static List<Freshness> of(Overview overview, Applied applied, Predicate<Node> wanted) {
        List<Node> nodes = applied.definition().dag().nodes().stream()
                .filter(node -> !(node.work() instanceof Node.LoadPart part) || part.part() == Node.Part.LOAD)
                .filter(wanted)
                .toList();
        Map<String, List<Overview.Success>> successes = Map.of();
        for (Duration span : SPANS) {
            Map<String, List<Overview.Success>> known = successes;
            if (nodes.stream().anyMatch(node -> loaded(node, known).isEmpty())) {
                successes = overview.lastSuccesses(applied.name(), applied.now().minus(span)).stream().collect(Collectors.groupingBy(Overview.Success::step));
            }
        }
        Map<String, Instant> firstApplied = new HashMap<>();
        List<Freshness> all = new ArrayList<>();
        for (Node node : nodes) {
            Optional<Overview.Success> confirmed = confirmed(node, successes);
            if (confirmed.isEmpty() && limitOf(node).isPresent() && firstApplied.isEmpty()) {
                firstApplied.putAll(overview.firstApplied(applied.definition()));
            }
            Instant since = confirmed.map(Overview.Success::at).orElse(firstApplied.getOrDefault(node.name(), firstApplied.getOrDefault("", applied.now())));
            all.add(new Freshness(node, loaded(node, successes).orElse(null), confirmed.orElse(null), limitOf(node).map(since::plus).orElse(null)));
        }
        return all;
    }

    private static Optional<Overview.Success> loaded(Node node, Map<String, List<Overview.Success>> successes) {
        return successes.getOrDefault(node.name(), List.of()).stream().filter(Overview.Success::tookRows).findFirst();
    }

    private static Optional<Overview.Success> confirmed(Node node, Map<String, List<Overview.Success>> successes) {
        Stream<Overview.Success> looks = loadOf(node).filter(load -> !load.source().isReplayable()).stream()
                .flatMap(load -> Stream.of(Node.Part.STAGE.stepName(load.name()), node.name()))
                .flatMap(step -> successes.getOrDefault(step, List.of()).stream())
                .filter(success -> !success.tookRows());
        return Stream.concat(loaded(node, successes).stream(), looks).max(Comparator.comparing(Overview.Success::at));
    }

    /** A table that its source no longer has gets an alert of its own. */
    private static Optional<Duration> limitOf(Node node) {
        return Optional.ofNullable(node.options().freshWithin()).filter(any -> loadOf(node).flatMap(Load::member).filter(DatabaseSource.Member::isGone).isEmpty());
    }

    private static Optional<Load> loadOf(Node node) {
        return node.work() instanceof Node.LoadPart part ? Optional.of(part.load()) : Optional.empty();
    }
}
