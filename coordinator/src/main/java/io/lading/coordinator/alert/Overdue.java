package io.lading.coordinator.alert;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.control.Alert;
import io.lading.common.control.AttemptKey;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Reports;
import io.lading.common.control.Run;
import io.lading.common.control.Schedule;
import io.lading.common.control.StepStatus;
import io.lading.common.dag.Definition;
import io.lading.common.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks for runs that take too long, and for steps that no worker is there to take. */
public record Overdue(ControlStore store, Holder holder) {
    public void look() {
        Set<Long> starved = new HashSet<>();
        if (holder.isCluster()) {
            List<Schedule.Unclaimed> untaken = store.schedule().unclaimedFor(holder, Duration.ZERO);
            if (!untaken.isEmpty()
                    && store.nodes().alive().stream()
                            .noneMatch(member -> member.holder().equals(holder) && !member.isCoordinator())) {
                untaken.stream()
                        .filter(step -> starved.add(step.key().batchId()))
                        .forEach(this::reportNoWorker);
            }
        }
        // A run that is queued behind a stale one is part of that incident.
        Set<String> pipelines = new HashSet<>();
        store.overview().staleRuns(holder, store.schedule().foremostRuns()).stream()
                .filter(run -> pipelines.add(run.pipeline()) && !starved.contains(run.batchId()))
                .forEach(this::reportStale);
    }

    private void reportNoWorker(Schedule.Unclaimed step) {
        AttemptKey key = step.key();
        Run run = store.runs().find(key.batchId()).orElseThrow();
        Definition definition = store.versions().get(run.versionHash());
        if (step.waited().compareTo(definition.resources().alerts().noWorkerAfter()) >= 0) {
            store.alerts()
                    .raise(subject(run, key.step())
                            .alert(
                                    Alert.Kind.NO_WORKER,
                                    run.uuid() + " " + key,
                                    "The step has been ready for " + Durations.spell(step.waited())
                                            + ", and no worker is alive. The run goes on by itself once one is.",
                                    "worker"));
        }
    }

    private void reportStale(Run run) {
        Optional<Reports.Step> held = store.reports().steps(run.batchId()).stream()
                .filter(step ->
                        step.status().isInFlight() || (step.status() == StepStatus.PENDING && step.error() != null))
                .min(Comparator.comparing(step -> requireNonNullElse(step.startedAt(), Instant.MAX)));
        Duration limit =
                store.versions().get(run.versionHash()).pipeline().unattended().staleAfter();
        store.alerts()
                .raise(subject(run, held.map(Reports.Step::name).orElse(null))
                        .alert(
                                Alert.Kind.STALE_RUN,
                                run.uuid() + " " + run.resumes(),
                                "The run is still " + run.status() + " after its stale_after of "
                                        + Durations.spell(limit) + "."
                                        + held.map(step -> " " + step.name() + " is " + step.status()
                                                        + (step.error() == null ? "." : ": " + step.error()))
                                                .orElse(""),
                                "status " + run.batchId()));
    }

    private Alert.Subject subject(Run run, @Nullable String step) {
        return Alert.Subject.of(run, store.versions().get(run.versionHash()))
                .atStep(step, store.reports().sources(run.batchId()));
    }
}
