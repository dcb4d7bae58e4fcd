package io.lading.coordinator.outcome;

import io.lading.common.control.Alert;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Reports;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.control.UsualRows;
import io.lading.common.counts.RowCounts;
import io.lading.common.dag.Node;
import io.lading.common.definition.Load;
import io.lading.common.definition.RowLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The alerts that an ended run calls for. Attempts do not count, so a retry that succeeds alarms nobody. */
final class RunAlerts {

    private final ControlStore store;
    private final EndedRun ended;
    private final Run run;
    private final Map<String, String> sources;

    RunAlerts(ControlStore store, EndedRun ended) {
        this.store = store;
        this.ended = ended;
        this.run = ended.run();
        this.sources = store.reports().sources(run.batchId());
    }

    List<Alert> find() {
        if (run.status() == RunStatus.FAILED) {
            return List.of(failure());
        }
        if (run.status() != RunStatus.COMPLETED
                || ended.loadCounts().isEmpty()
                || ended.definition().bundle().repair() != null) {
            return List.of();
        }
        Map<String, UsualRows> usual = store.overview().usualRows(run);
        List<Alert> alerts = new ArrayList<>();
        ended.loadCounts().forEach((name, counts) -> ended.definition()
                .pipeline()
                .load(name)
                .filter(load -> counts.outstanding() == 0 || counts.outstanding() < counts.staged())
                .ifPresent(load -> {
                    rowCount(load, counts.withoutOutstanding(), usual.getOrDefault(name, UsualRows.NONE))
                            .ifPresent(alerts::add);
                    rejects(load, counts.withoutOutstanding()).ifPresent(alerts::add);
                }));
        return alerts;
    }

    /** A run that fails again after a resume is a new incident. */
    private Alert failure() {
        String step =
                ended.failedSteps().stream().map(Reports.Step::name).findFirst().orElse(null);
        return subject(step)
                .alert(
                        Alert.Kind.RUN_FAILED,
                        run.uuid() + " " + run.resumes(),
                        String.valueOf(run.error()),
                        "resume " + run.batchId());
    }

    private Optional<Alert> rowCount(Load load, RowCounts counts, UsualRows usual) {
        RowLimit band = load.alerts().rowChange();
        if (usual.band(band)
                .map(usualRange -> usualRange.holds(counts.staged()))
                .orElse(true)) {
            return Optional.empty();
        }
        long average = usual.average();
        return Optional.of(subject(Node.Part.STAGE.stepName(load.name()))
                .alert(
                        Alert.Kind.ROW_COUNT,
                        run.uuid() + " " + load.name(),
                        "The load '" + load.name() + "' staged " + counts.staged()
                                + (counts.staged() == 1 ? " row" : " rows") + ". That is more than " + band
                                + (counts.staged() > average ? " above" : " below") + " its average of "
                                + average + " over " + usual.runs()
                                + " runs in the last 7 days. The run completed.",
                        "status " + run.batchId()));
    }

    private Optional<Alert> rejects(Load load, RowCounts counts) {
        return Optional.ofNullable(load.alerts().rejected())
                .filter(limit -> limit.isExceeded(counts.rejected(), counts.staged()))
                .map(limit -> subject(Node.Part.VALIDATE.stepName(load.name()))
                        .alert(
                                Alert.Kind.SEVERE_REJECTS,
                                run.uuid() + " " + load.name(),
                                "The load '" + load.name() + "' rejected " + counts.rejected() + " of "
                                        + counts.staged() + " rows, which is more than alert_rejected (" + limit
                                        + "). The others were loaded.",
                                "rejects " + run.batchId()));
    }

    private Alert.Subject subject(@Nullable String step) {
        return Alert.Subject.of(run, ended.definition()).atStep(step, sources);
    }
}
