package io.lading.coordinator.outcome;

import static java.util.Objects.requireNonNull;

import io.lading.common.concurrent.Background;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Outbox;
import io.lading.common.control.Reports;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.control.Signal;
import io.lading.common.definition.Trigger;
import io.lading.common.event.Broker;
import io.lading.common.text.Json;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What follows from a run's end: its alerts, the news for other pipelines, and its outcome for those downstream. All but the
 * last can be repeated, and the last marks the run as dealt with.
 */
public record Aftermath(ControlStore store, Holder holder, MeterRegistry meters) {

    /** True if any run had ended. */
    public boolean advance() {
        List<Run> ended = store.outbox().unannounced(holder);
        ended.forEach(run -> Background.attempt("Announcing run " + run.batchId(), () -> announce(run)));
        return !ended.isEmpty();
    }

    private void announce(Run run) {
        EndedRun ended = EndedRun.read(store, run);
        new RunAlerts(store, ended).find().forEach(store.alerts()::raise);
        boolean told = store.pipelines().applied().stream()
                .filter(follower -> !follower.name().equals(run.pipeline()))
                .allMatch(follower -> store.signals()
                        .add(
                                follower.name(),
                                follower.causes(Trigger.WrittenTable.class).stream()
                                        .filter(cause -> ended.hasWritten(cause.table()))
                                        .map(cause -> news(cause, run))
                                        .toList()));
        if (told
                && store.successes()
                        .note(
                                run,
                                store.versions().get(run.versionHash()).bundle().undoes())
                && store.outbox().announce(run, outcome(ended))) {
            count(ended);
        }
    }

    private static Signal news(Trigger.WrittenTable cause, Run run) {
        return new Signal(
                cause.name(),
                run.uuid() + " " + run.generation(),
                cause.name() + ": run " + run.batchId() + " of " + run.pipeline(),
                cause.takesWindow() ? run.values().window() : null,
                Map.of(),
                requireNonNull(run.completedAt()));
    }

    /** A CloudEvent. It has no error text, which may quote rows. */
    private Outbox.Message outcome(EndedRun ended) {
        Run run = ended.run();
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("pipeline", run.pipeline());
        data.put("batch_id", run.batchId());
        data.put("status", run.status());
        Optional.ofNullable(run.values().window()).ifPresent(window -> {
            data.put("window_start", window.start().toString());
            data.put("window_end", window.end().toString());
        });
        data.put(
                "failed_steps",
                ended.failedSteps().stream().map(Reports.Step::name).toList());
        data.put("loads", new TreeMap<>(ended.loadCounts()));
        return new Outbox.Message(
                Broker.RUN_OUTCOMES,
                run.pipeline(),
                Json.write(new TreeMap<>(Map.of(
                        "specversion",
                        "1.0",
                        "id",
                        run.uuid() + "-" + run.resumes(),
                        "source",
                        "urn:lading:" + store.id(),
                        "type",
                        "io.lading.run." + run.status().name().toLowerCase(Locale.ROOT),
                        "subject",
                        run.pipeline(),
                        "time",
                        String.valueOf(run.completedAt()),
                        "datacontenttype",
                        "application/json",
                        "data",
                        data))));
    }

    /** Rows count when their run completes, so that a resume does not count them twice. */
    private void count(EndedRun ended) {
        Run run = ended.run();
        meters.counter(
                        "lading.runs",
                        "pipeline",
                        run.pipeline(),
                        "status",
                        run.status().name().toLowerCase(Locale.ROOT))
                .increment();
        if (run.status() != RunStatus.COMPLETED) {
            return;
        }
        ended.loadCounts().forEach((load, counts) -> {
            Tags tags = Tags.of("pipeline", run.pipeline(), "load", load);
            meters.counter("lading.rejects", tags).increment((double) counts.rejected());
            Map.of(
                            "staged",
                            counts.staged(),
                            "inserted",
                            counts.inserted(),
                            "updated",
                            counts.updated(),
                            "unchanged",
                            counts.unchanged(),
                            "superseded",
                            counts.superseded(),
                            "deleted",
                            counts.deleted())
                    .forEach((outcome, rows) -> meters.counter("lading.rows", tags.and("outcome", outcome))
                            .increment(rows.doubleValue()));
        });
    }
}
