package io.lading.coordinator.alert;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.lading.common.control.Alert;
import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Freshness;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.control.Successes;
import io.lading.common.definition.Repair;
import io.lading.common.definition.TableSet;
import io.lading.common.lineage.Dataset;
import io.lading.common.text.Durations;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;

/** Raises an alert when a load or a step has not run within its fresh_within, whatever the cause. For one thread. */
public final class StaleTables {
    private static final Duration PAUSE = Duration.ofSeconds(5);

    /** An undo can make a table stale before its time. */
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private static final int MOST_NAMED = 5;

    private final ControlStore store;
    private final Clock clock;
    /** By version, when one of its tables may next be stale. */
    private final Map<String, Instant> nextLooks = new HashMap<>();

    private Instant lookedAt = Instant.EPOCH;

    public StaleTables(ControlStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    public void look() {
        if (lookedAt.plus(PAUSE).isAfter(clock.instant())) {
            return;
        }
        lookedAt = clock.instant();
        for (Applied applied : store.pipelines().applied()) {
            nextLooks.values().removeIf(applied.now()::isAfter);
            nextLooks.computeIfAbsent(applied.definition().hash(), version -> look(applied));
        }
    }

    /** Returns when to look again. The tables of one set that were last loaded together are one incident. */
    private Instant look(Applied applied) {
        applied.pipeline().tableSets().forEach(set -> reportIfNeverListed(applied, set));
        List<Freshness> watched = Freshness.ofWatched(store, applied);
        // After an undo, a table may be stale anew since the same run.
        long lastRepair = watched.stream().noneMatch(each -> each.isStale(applied.now()))
                ? 0
                : store.runs()
                        .latestTriggered(applied.name(), Repair.TRIGGER)
                        .map(Run::batchId)
                        .orElse(0L);
        watched.stream()
                .filter(each -> each.isStale(applied.now()))
                .collect(Collectors.groupingBy(each -> nameOf(each) + " "
                        + (each.confirmed() == null
                                ? each.staleAt()
                                : each.confirmed().batchId() + " " + lastRepair)))
                .forEach((incident, stale) -> report(applied, incident, stale));
        return watched.stream()
                .map(each -> each.isStale(applied.now())
                        ? applied.now().plus(limitOf(each))
                        : requireNonNull(each.staleAt()))
                .reduce(applied.now().plus(LONGEST_PAUSE), ObjectUtils::min);
    }

    /** Until its tables have been listed, a set has no loads that could be stale. */
    private void reportIfNeverListed(Applied applied, TableSet set) {
        Duration limit = set.options().freshWithin();
        if (limit != null
                && !applied.definition().bundle().listings().containsKey(set.name())
                && store.overview().storedAt(applied.definition()).plus(limit).isBefore(applied.now())) {
            store.alerts()
                    .raise(Alert.Subject.of(applied)
                            .alert(
                                    Alert.Kind.STALE_TABLE,
                                    set.name() + " 0",
                                    "The tables of '" + set.name()
                                            + "' have never been listed or loaded, and its fresh_within is "
                                            + Durations.write(limit) + ".",
                                    "run " + applied.name()));
        }
    }

    private void report(Applied applied, String incident, List<Freshness> stale) {
        Freshness first = stale.get(0);
        Successes.Success last = first.confirmed();
        String since = last == null
                ? "has never been loaded"
                : "was last up to date at " + applied.pipeline().spell(last.at().truncatedTo(ChronoUnit.SECONDS)) + " ("
                        + applied.pipeline().zone() + "), after run " + last.batchId();
        Optional<Run> latest = store.runs().latestTriggered(applied.name(), "");
        store.alerts()
                .raise(Alert.Subject.of(applied)
                        .atStep(first.node().name(), Map.of())
                        .alert(
                                Alert.Kind.STALE_TABLE,
                                incident,
                                tablesOf(applied, stale) + " " + since + ", and the fresh_within of '" + nameOf(first)
                                        + "' is " + Durations.write(limitOf(first)) + ". "
                                        + cause(applied, first, latest),
                                applied.pause() != null
                                        ? "unpause " + applied.name()
                                        : latest.filter(run -> run.status() != RunStatus.COMPLETED)
                                                .map(run -> "status " + run.batchId())
                                                .orElse("run " + applied.name())));
    }

    /** As the subject of a sentence, in the singular. */
    private static String tablesOf(Applied applied, List<Freshness> stale) {
        List<String> tables = stale.stream()
                .flatMap(each -> applied.definition().dag().access(each.node().name()).writes().stream())
                .map(table -> Dataset.of(table).toString())
                .sorted()
                .toList();
        if (tables.size() <= 1) {
            return tables.isEmpty() ? "What the step writes" : tables.get(0);
        }
        return "Each of " + tables.stream().limit(MOST_NAMED).collect(joining(", "))
                + (tables.size() > MOST_NAMED ? " and " + (tables.size() - MOST_NAMED) + " more" : "");
    }

    private static String cause(Applied applied, Freshness stale, Optional<Run> latest) {
        if (!applied.pipeline().enabled() || !stale.node().options().enabled()) {
            return (applied.pipeline().enabled() ? "It" : "The pipeline") + " has enabled: false.";
        }
        if (applied.pause() != null) {
            return "The pipeline was paused by " + applied.pause().by() + ": "
                    + applied.pause().reason();
        }
        Run run = latest.orElse(null);
        if (run != null && run.status() != RunStatus.COMPLETED) {
            return "Its latest run, " + run.batchId() + ", is " + run.status() + ".";
        }
        if (run != null
                && requireNonNull(run.completedAt()).plus(limitOf(stale)).isAfter(applied.now())) {
            return "Run " + run.batchId() + " has completed, but brought it nothing new.";
        }
        return applied.pipeline().unattended().startsByItself()
                ? "No run has started in that time."
                : "The pipeline has no schedule and no trigger, and nobody has run it in that time.";
    }

    private static String nameOf(Freshness each) {
        return each.load()
                .map(load -> load.set().orElse(load.name()))
                .orElse(each.node().name());
    }

    private static Duration limitOf(Freshness each) {
        return requireNonNull(each.node().options().freshWithin());
    }
}
