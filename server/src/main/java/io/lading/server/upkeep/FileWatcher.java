package io.lading.server.upkeep;

import io.lading.common.control.Alert;
import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Signal;
import io.lading.common.dag.Node;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Trigger;
import io.lading.common.error.LadingException;
import io.lading.common.settings.Settings;
import io.lading.engine.api.Delivery;
import io.lading.engine.api.LoadEngine;
import io.lading.sources.files.Arrivals;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Watches for the files that trigger pipelines, and for those that are late. For one thread. */
public final class FileWatcher implements AutoCloseable {
    /** What it remembers spares the databases. It forgets, so that a restored control store hears of each file again. */
    private static final Duration MEMORY = Duration.ofMinutes(10);

    /** A file that moves while it is looked at, or a brief outage, is no incident. */
    private static final int FAILURES_TO_TELL = 6;

    private final ControlStore store;
    private final LoadEngine engine;
    private final Settings settings;
    private final Clock clock;
    private final Set<String> settled = new HashSet<>();
    private final Map<String, Integer> failuresInARow = new HashMap<>();
    private final Map<List<Object>, Arrivals> opened = new HashMap<>();
    private Instant since = Instant.EPOCH;

    public FileWatcher(ControlStore store, LoadEngine engine, Settings settings, Clock clock) {
        this.store = store;
        this.engine = engine;
        this.settings = settings;
        this.clock = clock;
    }

    public void look() {
        for (Applied applied : store.pipelines().applied()) {
            if (since.plus(MEMORY).isBefore(applied.now())) {
                settled.clear();
                close();
                since = applied.now();
            }
            applied.causes(Trigger.NewFile.class)
                    .forEach(cause -> watch(applied, cause.source(), () -> announce(applied, cause)));
            for (Load load : applied.pipeline().loads()) {
                if (load.source() instanceof FileSource source && load.options().enabled()) {
                    dueToday(applied, source)
                            .filter(due -> !settled.contains(load.name() + due))
                            .ifPresent(due -> watch(applied, source, () -> {
                                reportIfLate(applied, load, due);
                                settled.add(load.name() + due);
                            }));
                }
            }
        }
    }

    @Override
    public void close() {
        opened.values().forEach(Arrivals::close);
        opened.clear();
    }

    private void watch(Applied applied, FileSource source, Runnable work) {
        String watched = applied.name() + " " + source.label();
        try {
            work.run();
            failuresInARow.remove(watched);
        } catch (LadingException e) {
            if (failuresInARow.merge(watched, 1, Integer::sum) >= FAILURES_TO_TELL) {
                store.alerts()
                        .raise(Alert.Subject.of(applied)
                                .at(null, source.label())
                                .alert(
                                        Alert.Kind.UNWATCHED_FILES,
                                        source.label() + " " + applied.today(),
                                        "A coordinator cannot look for these files. " + e.getMessage(),
                                        "doctor"));
            }
        }
    }

    private void announce(Applied applied, Trigger.NewFile cause) {
        Pipeline pipeline = applied.pipeline();

        List<Arrivals.Seen> fresh = find(applied, cause.source()).stream()
                .filter(seen -> seen.awaited() == null)
                .filter(seen -> !settled.contains(applied.name() + cause.name() + seen))
                .toList();
        List<Signal> news = fresh.stream()
                .map(seen -> new Signal(
                        cause.name(),
                        seen.name() + " " + seen.file().sizeBytes() + " "
                                + seen.file().modified() + (seen.isNewerThanItsMarker() ? " before its marker" : ""),
                        "file: " + seen.name(),
                        cause.source()
                                .pattern()
                                .windowOf(seen.name(), pipeline.period(), pipeline.zone(), pipeline.defaultParameters())
                                .orElse(null),
                        Map.of(),
                        applied.now()))
                .toList();
        if (store.signals().add(applied.name(), news)) {
            fresh.forEach(seen -> settled.add(applied.name() + cause.name() + seen));
        }
    }

    private List<Arrivals.Seen> find(Applied applied, FileSource source) {
        // A store's client, and its login, serve until the memory is cleared.
        return opened.computeIfAbsent(
                        List.of(applied.folder(), source),
                        first -> Arrivals.open(source, applied.folder(), settings, clock))
                .find(source.pattern().anyRunGlob(), List.of());
    }

    /** Empty before the time, and on a day when the pipeline is not meant to run. */
    private static Optional<Instant> dueToday(Applied applied, FileSource source) {
        ZoneId zone = applied.pipeline().zone();
        LocalDate today = applied.today();
        boolean runsToday = applied.pause() == null
                && applied.pipeline().firstRunOnDayOf(applied.now()).isPresent();
        return Optional.ofNullable(source.arrival().expectedBy())
                .map(time -> today.atTime(time).atZone(zone).toInstant())
                .filter(due -> runsToday && due.isBefore(applied.now()));
    }

    private void reportIfLate(Applied applied, Load load, Instant due) {
        if (engine.deliveries(applied.definition(), applied.folder(), load, applied.now()).stream()
                .anyMatch(file -> file.state() == Delivery.State.LATE)) {
            store.alerts()
                    .raise(Alert.Subject.of(applied)
                            .at(
                                    Node.Part.STAGE.stepName(load.name()),
                                    load.source().label())
                            .alert(
                                    Alert.Kind.LATE_FILE,
                                    load.name() + " " + applied.today(),
                                    "No delivery has arrived for '" + load.name() + "', and one was expected by "
                                            + applied.pipeline().spell(due) + " ("
                                            + applied.pipeline().zone() + ").",
                                    "files " + applied.name()));
        }
    }
}
