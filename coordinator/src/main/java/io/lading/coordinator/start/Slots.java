package io.lading.coordinator.start;

import io.lading.common.control.Alert;
import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Signal;
import io.lading.common.control.Signals;
import io.lading.common.definition.Cron;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Turns the slots that have come into news, and reports those that were missed. */
public record Slots(ControlStore store) {
    /** A slot that no coordinator saw within this time was missed. */
    private static final Duration GRACE = Duration.ofMinutes(5);

    public void fire(Applied applied) {
        Cron cron = applied.pipeline().unattended().schedule();
        if (cron == null || !applied.pipeline().enabled()) {
            return;
        }
        List<Instant> due = Stream.iterate(
                        cron.next(applied.scheduledThrough()), slot -> !slot.isAfter(applied.now()), cron::next)
                .limit(Signals.MOST_AT_ONCE)
                .toList();
        if (due.isEmpty()) {
            return;
        }
        boolean catchUp = applied.pipeline().unattended().catchUp();
        // Not counting these very slots, which another coordinator may just have stored.
        boolean behind = store.signals().waiting(applied.name(), Signal.SCHEDULE).stream()
                .anyMatch(slot -> !slot.signal().occurredAt().isAfter(applied.scheduledThrough()));
        Applied.Pause pause = applied.pause();
        Map<Signal, Signal.Status> slots = new LinkedHashMap<>();
        List<Instant> missed = new ArrayList<>();
        Instant onTime = applied.onTimeThrough();
        for (Instant slot : due) {
            boolean paused = pause != null && !slot.isBefore(pause.since());
            boolean late = !paused && (behind || isLate(applied, cron, slot));
            if (late) {
                missed.add(slot);
            } else {
                onTime = slot;
            }
            slots.put(
                    new Signal(
                            Signal.SCHEDULE,
                            slot.toString(),
                            "schedule: " + applied.pipeline().spell(slot),
                            window(applied, slot),
                            Map.of(),
                            slot),
                    catchUp || !(paused || late)
                            ? Signal.Status.WAITING
                            : paused ? Signal.Status.PAUSED : Signal.Status.MISSED);
        }
        if (!missed.isEmpty()) {
            // First, so that a crash in between loses no alert.
            report(
                    applied,
                    missed.get(0),
                    due.size() < Signals.MOST_AT_ONCE ? missed.get(missed.size() - 1) : lastLate(applied, cron),
                    behind);
        }
        store.signals().addSlots(applied, slots, due.get(due.size() - 1), onTime);
    }

    private static boolean isLate(Applied applied, Cron cron, Instant slot) {
        return slot.plus(GRACE).isBefore(applied.now()) || !cron.next(slot).isAfter(applied.now());
    }

    private static Instant lastLate(Applied applied, Cron cron) {
        Instant last = cron.previous(applied.now());
        return isLate(applied, cron, last) ? last : cron.previous(last);
    }

    private static Window window(Applied applied, Instant slot) {
        return applied.pipeline().windowAt(slot).orElseThrow();
    }

    /** Slots missed in a row are one incident. */
    private void report(Applied applied, Instant first, Instant last, boolean behind) {
        Pipeline pipeline = applied.pipeline();
        Window span =
                new Window(window(applied, first).start(), window(applied, last).end());
        boolean catchUp = pipeline.unattended().catchUp();
        String slots = first.equals(last)
                ? "The slot at " + pipeline.spell(first)
                : "The slots from " + pipeline.spell(first) + " to " + pipeline.spell(last);
        store.alerts()
                .raise(Alert.Subject.of(applied)
                        .at(null, "window " + pipeline.spell(span))
                        .alert(
                                Alert.Kind.MISSED_SCHEDULE,
                                applied.onTimeThrough().toString(),
                                slots + " (" + pipeline.zone() + ") did not start on time: "
                                        + (behind
                                                ? "an earlier slot was still waiting to start."
                                                : "no coordinator was running.")
                                        + (catchUp
                                                ? " Catch-up is on, so each is run late."
                                                : " Catch-up is off, so none is run; all are listed in etl.missing_windows."),
                                catchUp
                                        ? "report"
                                        : "backfill " + pipeline.name() + " --from " + pipeline.spell(span.start())
                                                + " --to " + pipeline.spell(span.end())));
    }
}
