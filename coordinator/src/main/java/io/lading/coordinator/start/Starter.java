package io.lading.coordinator.start;

import static java.util.stream.Collectors.joining;

import io.lading.common.concurrent.Background;
import io.lading.common.control.Alert;
import io.lading.common.control.Applied;
import io.lading.common.control.Backfills;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Signal;
import io.lading.common.control.Signals;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Trigger;
import io.lading.common.definition.Unattended;
import io.lading.common.definition.Window;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Starts runs from waiting news, one at a time for each pipeline. Until then the news can be coalesced or held by a pause,
 * and the run gets the definition that is applied when its turn comes.
 */
public record Starter(ControlStore store) {

    /** Fires the slots that have come, and starts what waits. */
    public boolean advance() {
        List<Applied> pipelines = store.pipelines().applied();
        pipelines.forEach(
                applied -> Background.attempt("Scheduling " + applied.name(), () -> new Slots(store).fire(applied)));
        Background.attempt("Looking at definitions", () -> new UnreadableDefinitions(store).look(pipelines));
        boolean started = startWaiting(pipelines);
        return carryOnBackfills(pipelines) || started;
    }

    /** A pause does not hold them, since it is how a schedule is kept out of their way. */
    private boolean carryOnBackfills(List<Applied> pipelines) {
        AtomicBoolean started = new AtomicBoolean();
        for (Backfills.Order order : store.backfills().all()) {
            pipelines.stream()
                    .filter(applied -> applied.name().equals(order.pipeline())
                            && applied.definition().isReadable()
                            && applied.pipeline().enabled())
                    .forEach(applied -> Background.attempt(
                            "Backfilling " + applied.name(),
                            () -> started.compareAndSet(false, store.backfills().carryOn(order, applied))));
        }
        return started.get();
    }

    /** True if it has submitted a run. */
    public boolean startWaiting(List<Applied> pipelines) {
        if (pipelines.stream()
                .noneMatch(applied -> applied.pipeline().unattended().startsByItself())) {
            return false;
        }
        pipelines.forEach(applied -> reportUnwrittenTables(applied, pipelines));
        List<String> idle = store.signals().idleWithNews();
        AtomicBoolean started = new AtomicBoolean();
        pipelines.stream()
                .filter(applied -> idle.contains(applied.name())
                        && applied.pause() == null
                        && applied.pipeline().enabled())
                .forEach(applied -> Background.attempt(
                        "Starting " + applied.name(), () -> started.compareAndSet(false, start(applied))));
        return started.get();
    }

    private boolean start(Applied applied) {
        Pipeline pipeline = applied.pipeline();
        Trigger trigger = pipeline.unattended().trigger();
        Signals signals = store.signals();
        List<List<Signal.Waiting>> byCause = trigger.causes().stream()
                .map(cause -> signals.waiting(applied.name(), cause.name()))
                .toList();
        List<Signal.Waiting> slots =
                pipeline.unattended().schedule() == null ? List.of() : signals.waiting(applied.name(), Signal.SCHEDULE);
        Optional<Pairing> next = Stream.of(
                        Pairing.find(List.of(slots), false, pipeline),
                        Pairing.find(byCause, trigger.coalesces(), pipeline))
                .flatMap(Optional::stream)
                .min(Comparator.comparing(pairing -> pairing.news().get(0).id()));
        if (next.isEmpty()) {
            reportHalfNews(applied, byCause);
            return false;
        }
        Pairing pairing = next.get();
        Map<String, String> parameters = pipeline.defaultParameters();
        parameters.putAll(pairing.parameters());
        return signals.start(applied, pairing.news(), pairing.window(), parameters);
    }

    /** News that has waited too long for the other entries of 'all'. Left there for good, it would pair with a later day's. */
    private void reportHalfNews(Applied applied, List<List<Signal.Waiting>> byCause) {
        Unattended unattended = applied.pipeline().unattended();
        byCause.stream()
                .flatMap(List::stream)
                .filter(waiting -> applied.isStale(waiting.receivedAt()))
                .filter(waiting -> !store.signals().settleByManualRun(waiting))
                .collect(Collectors.toMap(
                        waiting -> String.valueOf(waiting.signal().window())
                                + waiting.signal().parameters(),
                        waiting -> waiting,
                        (first, later) -> first))
                .values()
                .forEach(waiting -> {
                    Window window = waiting.signal().window();
                    String others = unattended.trigger().causes().stream()
                            .map(Trigger.Cause::name)
                            .filter(name -> !name.equals(waiting.signal().cause()))
                            .collect(joining(" and "));
                    store.alerts()
                            .raise(Alert.Subject.of(applied)
                                    .at(null, waiting.signal().description())
                                    .alert(
                                            Alert.Kind.STALE_RUN,
                                            "signal " + waiting.id() + waiting.receivedAt(),
                                            "No run has started, because this has waited since "
                                                    + applied.pipeline()
                                                            .spell(waiting.receivedAt()
                                                                    .truncatedTo(ChronoUnit.SECONDS))
                                                    + " for matching news from " + others + ". See etl.trigger_log.",
                                            "run " + applied.name()
                                                    + (window == null
                                                            ? ""
                                                            : " --from "
                                                                    + applied.pipeline()
                                                                            .spell(window.start()) + " --to "
                                                                    + applied.pipeline()
                                                                            .spell(window.end()))));
                });
    }

    /** Its writer may be in a project that is yet to be applied, so this cannot be refused beforehand. */
    private void reportUnwrittenTables(Applied applied, List<Applied> all) {
        if (applied.isStale(applied.triggeredSince())) {
            applied.unwrittenTables(all).forEach(cause -> store.alerts()
                    .raise(Alert.Subject.of(applied)
                            .at(null, cause.name())
                            .alert(
                                    Alert.Kind.UNWRITTEN_TABLE,
                                    cause.name(),
                                    "No other applied pipeline writes it, so the trigger cannot fire. Correct its name, or list it in the 'writes' of the step that fills it.",
                                    "plan")));
        }
    }
}
