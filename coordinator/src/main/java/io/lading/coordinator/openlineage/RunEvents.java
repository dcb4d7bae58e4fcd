package io.lading.coordinator.openlineage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import io.lading.common.control.ControlStore;
import io.lading.common.control.LineageBacklog;
import io.lading.common.control.Reports;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.control.StepStatus;
import io.lading.common.counts.RowCounts;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.definition.LineageReceiver;
import io.lading.common.definition.Load;
import io.lading.common.definition.Window;
import io.lading.common.lineage.Dataset;
import io.lading.common.lineage.Flow;
import io.lading.common.settings.Settings;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.utils.DatasetIdentifier;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run as OpenLineage events: one job for the pipeline, and under it one for each load and SQL step. They hold no error text, which may quote rows. */
final class RunEvents {
    private final OpenLineage spec = new OpenLineage(URI.create("urn:lading"));
    private final LineageBacklog.Untold untold;
    private final Run run;
    private final Definition definition;
    private final String namespace;
    private final DatasetNames names;
    private final Map<String, Reports.Step> steps = new HashMap<>();
    private final Map<String, RowCounts> loadCounts;

    /** Of the steps that have run since the run was last told of. */
    private final Map<String, Instant> starts = new HashMap<>();

    RunEvents(ControlStore store, LineageBacklog.Untold untold, LineageReceiver receiver, Settings settings) {
        this.untold = untold;
        this.run = untold.run();
        this.definition = store.versions().get(run.versionHash());
        this.namespace = receiver.namespace();
        this.names = new DatasetNames(definition.resources(), run.projectFolder(), settings, receiver.namespaces());
        store.reports().steps(run.batchId()).forEach(step -> steps.put(step.name(), step));
        store.lists().attempts(run.batchId()).stream()
                .filter(attempt -> attempt.startedAt().isAfter(requireNonNullElse(untold.toldThrough(), Instant.MIN)))
                .forEach(attempt -> starts.putIfAbsent(attempt.step(), attempt.startedAt()));
        this.loadCounts = store.reports().loadCounts(run.batchId());
    }

    List<OpenLineage.RunEvent> untold() {
        List<OpenLineage.RunEvent> events = new ArrayList<>();
        Instant end = run.completedAt();
        if (run.startedAt() == null) {
            return events;
        }
        if (untold.openResumes() != run.resumes()) {
            Instant start = run.resumes() == 0
                    ? run.startedAt()
                    : starts.values().stream()
                            .min(Comparator.naturalOrder())
                            .orElse(requireNonNullElse(end, untold.now()));
            // It was resumed before its end could be told.
            if (untold.openResumes() >= 0) {
                events.add(ofPipeline(OpenLineage.RunEvent.EventType.ABORT, start, untold.openResumes()));
            }
            events.add(ofPipeline(OpenLineage.RunEvent.EventType.START, start, run.resumes()));
        }
        if (end != null) {
            Flow.of(definition).forEach(flow -> events.addAll(ofFlow(flow)));
            events.add(ofPipeline(
                    endType(run.status() == RunStatus.COMPLETED, run.status() == RunStatus.FAILED),
                    end,
                    run.resumes()));
        }
        return events;
    }

    private OpenLineage.RunEvent ofPipeline(OpenLineage.RunEvent.EventType type, Instant time, int resumes) {
        return spec.newRunEvent(
                utc(time),
                type,
                spec.newRun(pipelineRunId(resumes), facets().build()),
                job(run.pipeline(), "DAG"),
                List.of(),
                List.of());
    }

    /** None if it has not run since the run was last told of. */
    private List<OpenLineage.RunEvent> ofFlow(Flow flow) {
        Load load = definition.dag().node(flow.step()).orElseThrow().work() instanceof Node.LoadPart part
                ? part.load()
                : null;
        List<Reports.Step> parts = (load == null
                        ? Stream.of(flow.step())
                        : Node.LoadPart.allOf(load).stream()
                                .filter(part -> part.part() != Node.Part.ACCEPT)
                                .map(Node.LoadPart::stepName))
                .flatMap(name -> Stream.ofNullable(steps.get(name)))
                .filter(step -> starts.containsKey(step.name()))
                .toList();
        if (parts.isEmpty()) {
            return List.of();
        }
        // A shard may fail while later ones complete.
        Reports.Step last = parts.stream()
                .filter(step -> step.status() == StepStatus.FAILED || step.status() == StepStatus.CANCELLED)
                .findFirst()
                .orElse(parts.get(parts.size() - 1));
        Instant end = last.completedAt();
        boolean completed = last.status() == StepStatus.COMPLETED;
        if (end == null
                || last.status() == StepStatus.SKIPPED
                || (completed && !last.name().equals(flow.step()))) {
            return List.of();
        }
        OpenLineage.Run own = spec.newRun(
                id(flow.step() + " " + end),
                facets().parent(spec.newParentRunFacetBuilder()
                                .run(spec.newParentRunFacetRunBuilder()
                                        .runId(pipelineRunId(run.resumes()))
                                        .build())
                                .job(spec.newParentRunFacetJobBuilder()
                                        .namespace(namespace)
                                        .name(run.pipeline())
                                        .build())
                                .build())
                        .build());
        OpenLineage.Job job = job(run.pipeline() + "." + flow.step(), "TASK");
        RowCounts counts = completed && load != null ? loadCounts.get(load.name()) : null;
        return List.of(
                spec.newRunEvent(
                        utc(requireNonNull(starts.get(parts.get(0).name()))),
                        OpenLineage.RunEvent.EventType.START,
                        own,
                        job,
                        inputs(flow, null),
                        outputs(flow, null)),
                spec.newRunEvent(
                        utc(end),
                        endType(completed, last.status() == StepStatus.FAILED),
                        own,
                        job,
                        inputs(flow, counts),
                        outputs(flow, counts)));
    }

    private List<OpenLineage.InputDataset> inputs(Flow flow, @Nullable RowCounts counts) {
        return flow.reads().stream()
                .map(read -> {
                    DatasetIdentifier name = names.of(read);
                    OpenLineage.InputDatasetBuilder input = spec.newInputDatasetBuilder()
                            .namespace(name.getNamespace())
                            .name(name.getName());
                    if (counts != null && read.connection().equals(Dataset.FILES)) {
                        input.inputFacets(spec.newInputDatasetInputFacetsBuilder()
                                .inputStatistics(spec.newInputStatisticsInputDatasetFacetBuilder()
                                        .rowCount(counts.staged())
                                        .build())
                                .build());
                    }
                    return input.build();
                })
                .toList();
    }

    private List<OpenLineage.OutputDataset> outputs(Flow flow, @Nullable RowCounts counts) {
        return flow.writes().stream()
                .map(written -> {
                    DatasetIdentifier name = names.of(written);
                    OpenLineage.OutputDatasetBuilder output = spec.newOutputDatasetBuilder()
                            .namespace(name.getNamespace())
                            .name(name.getName());
                    columns(flow, written)
                            .ifPresent(columns -> output.facets(spec.newDatasetFacetsBuilder()
                                    .columnLineage(columns)
                                    .build()));
                    if (counts != null) {
                        output.outputFacets(spec.newOutputDatasetOutputFacetsBuilder()
                                .outputStatistics(spec.newOutputStatisticsOutputDatasetFacetBuilder()
                                        .rowCount(counts.inserted() + counts.updated())
                                        .build())
                                .build());
                    }
                    return output.build();
                })
                .toList();
    }

    private Optional<OpenLineage.ColumnLineageDatasetFacet> columns(Flow flow, Dataset table) {
        Map<String, List<OpenLineage.InputField>> sources = flow.columns().stream()
                .filter(each -> each.table().equals(table))
                .collect(groupingBy(Flow.Derivation::column, Collectors.mapping(this::source, Collectors.toList())));
        OpenLineage.ColumnLineageDatasetFacetFieldsBuilder fields = spec.newColumnLineageDatasetFacetFieldsBuilder();
        sources.forEach((column, inputs) -> fields.put(
                column,
                spec.newColumnLineageDatasetFacetFieldsAdditionalBuilder()
                        .inputFields(inputs)
                        .build()));
        return sources.isEmpty()
                ? Optional.empty()
                : Optional.of(spec.newColumnLineageDatasetFacetBuilder()
                        .fields(fields.build())
                        .build());
    }

    private OpenLineage.InputField source(Flow.Derivation derivation) {
        DatasetIdentifier table = names.of(derivation.fromTable());
        return spec.newInputFieldBuilder()
                .namespace(table.getNamespace())
                .name(table.getName())
                .field(derivation.fromColumn())
                .build();
    }

    private OpenLineage.RunFacetsBuilder facets() {
        Window window = run.values().window();
        OpenLineage.RunFacetsBuilder facets = spec.newRunFacetsBuilder();
        return window == null
                ? facets
                : facets.nominalTime(spec.newNominalTimeRunFacet(utc(window.start()), utc(window.end())));
    }

    private OpenLineage.Job job(String name, String type) {
        return spec.newJob(
                namespace,
                name,
                spec.newJobFacetsBuilder()
                        .jobType(spec.newJobTypeJobFacetBuilder()
                                .processingType("BATCH")
                                .integration("LADING")
                                .jobType(type)
                                .build())
                        .build());
    }

    /** A run has one end in OpenLineage, so a resume is another run there. */
    private UUID pipelineRunId(int resumes) {
        return id(String.valueOf(resumes));
    }

    /** The same when it is sent again. */
    private UUID id(String part) {
        return UUID.nameUUIDFromBytes((run.uuid() + " " + part).getBytes(StandardCharsets.UTF_8));
    }

    private static OpenLineage.RunEvent.EventType endType(boolean completed, boolean failed) {
        return completed
                ? OpenLineage.RunEvent.EventType.COMPLETE
                : failed ? OpenLineage.RunEvent.EventType.FAIL : OpenLineage.RunEvent.EventType.ABORT;
    }

    private static ZonedDateTime utc(Instant time) {
        return time.atZone(ZoneOffset.UTC);
    }
}
