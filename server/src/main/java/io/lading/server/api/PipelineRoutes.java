package io.lading.server.api;

import io.javalin.http.HttpStatus;
import io.lading.common.control.Applied;
import io.lading.common.control.Lists;
import io.lading.common.control.Overview;
import io.lading.common.control.Paging;
import io.lading.common.control.RunRow;
import io.lading.common.control.VersionDiff;
import io.lading.common.convert.ValueConverter;
import io.lading.common.dag.Definition;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.Cron;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Trigger;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.error.LadingException;
import io.lading.common.settings.Secrets;
import io.lading.server.http.Caller;
import io.lading.server.http.Refusal;
import io.lading.server.http.Request;
import io.lading.server.http.Route;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The applied pipelines: how they are set up, how they have done, and pausing them. */
record PipelineRoutes(Backend backend) {
    private static final int RECENT_RUNS = 14;

    /**
     * A pipeline as it is applied.
     *
     * @param nextSlot null unless it will start a run
     * @param window that of a run started now, in the pipeline's zone
     */
    record PipelineView(
            String name,
            boolean enabled,
            String version,
            String zone,
            @Nullable String schedule,
            @Nullable Instant nextSlot,
            List<String> triggers,
            Applied.@Nullable Pause pause,
            Map<String, String> owner,
            @Nullable String window,
            boolean needsWindow,
            List<RunParameter> params,
            int steps,
            List<RunRow> recentRuns) {}

    record RunParameter(String name, @Nullable String defaultValue) {}

    /** Its diff is from the version that was stored before it. */
    record VersionView(String version, Map<String, String> files, String diff) {}

    /**
     * A coordinator that does not have the folder finds nothing in it.
     *
     * @param mistake what keeps the project from being applied
     */
    record Draft(boolean differs, @Nullable String mistake) {}

    record Pausing(String reason) {}

    List<Route> routes() {
        return List.of(
                Route.get("/pipelines", "The applied pipelines")
                        .query("runs", "'none' leaves out their recent runs.")
                        .paged(PipelineView.class, request -> request.paging()
                                .of(backend.store().pipelines().applied())
                                .map(applied -> "none".equals(request.textOrNull("runs"))
                                        ? view(applied, List.of())
                                        : view(applied))),
                Route.get("/pipelines/{pipeline}", "One pipeline")
                        .one(PipelineView.class, request -> view(backend.pipeline(request))),
                Route.get(
                                "/pipelines/{pipeline}/trend",
                                "Its last 100 runs, and each load's rows with the band outside which they raise an alert")
                        .one(
                                PipelineTrend.class,
                                request -> PipelineTrend.of(
                                        backend.store(),
                                        backend.pipeline(request).pipeline())),
                Route.get("/pipelines/{pipeline}/versions", "Its stored versions, newest first")
                        .paged(Lists.VersionRow.class, request -> request.paging()
                                .of(versions(request))),
                Route.get("/pipelines/{pipeline}/versions/{version}", "One version's files")
                        .one(VersionView.class, this::version),
                Route.get(
                                "/pipelines/{pipeline}/missing-windows",
                                "The windows that no run has completed, newest first")
                        .paged(Overview.MissingWindow.class, request -> backend.store()
                                .lists()
                                .missingWindows(backend.pipeline(request).name(), request.paging())),
                Route.get(
                                "/pipelines/{pipeline}/draft",
                                "How its files in the project's folder stand to what is applied")
                        .by(Caller.Role.OPERATOR)
                        .one(Draft.class, request -> draft(backend.pipeline(request))),
                Route.post("/pipelines/{pipeline}/pause", "Stop its schedule and triggers")
                        .taking(
                                Pausing.class,
                                PipelineView.class,
                                (request, body) -> setPaused(request, true, Reason.required(body.reason()))),
                Route.post("/pipelines/{pipeline}/unpause", "Let it start by itself again")
                        .taking(
                                Reason.class,
                                PipelineView.class,
                                (request, body) -> setPaused(request, false, body.text())));
    }

    private PipelineView setPaused(Request request, boolean paused, String reason) {
        backend.store()
                .pipelines()
                .setPaused(
                        backend.pipeline(request).name(),
                        paused,
                        request.caller().name(),
                        reason);
        return view(backend.pipeline(request));
    }

    private PipelineView view(Applied applied) {
        return view(
                applied,
                backend.store()
                        .lists()
                        .runs(applied.name(), Set.of(), Paging.first(RECENT_RUNS))
                        .items());
    }

    private static PipelineView view(Applied applied, List<RunRow> recentRuns) {
        Pipeline pipeline = applied.pipeline();
        Cron cron = pipeline.unattended().schedule();
        return new PipelineView(
                applied.name(),
                pipeline.enabled(),
                applied.definition().hash(),
                pipeline.zone().getId(),
                Objects.toString(cron, null),
                cron == null || !pipeline.enabled() || applied.pause() != null ? null : cron.next(applied.now()),
                applied.causes(Trigger.Cause.class).stream()
                        .map(Trigger.Cause::name)
                        .toList(),
                applied.pause(),
                pipeline.owner(),
                pipeline.windowAt(applied.now()).map(pipeline::spell).orElse(null),
                pipeline.loads().stream().anyMatch(load -> load.options().enabled() && load.needsWindow()),
                pipeline.parameters().entrySet().stream()
                        .map(each ->
                                new RunParameter(each.getKey(), each.getValue().orElse(null)))
                        .toList(),
                applied.definition().dag().nodes().size(),
                recentRuns);
    }

    private List<Lists.VersionRow> versions(Request request) {
        List<Lists.VersionRow> versions = backend.store().lists().versions(request.path("pipeline"));
        if (versions.isEmpty()) {
            throw new Refusal(HttpStatus.NOT_FOUND, "No pipeline of that name has been applied.");
        }
        return versions;
    }

    private VersionView version(Request request) {
        List<Bundle> thisAndEarlier = versions(request).stream()
                .map(Lists.VersionRow::version)
                .dropWhile(hash -> !hash.equals(request.path("version")))
                .limit(2)
                .map(hash -> backend.store().versions().get(hash).bundle())
                .toList();
        if (thisAndEarlier.isEmpty()) {
            throw new Refusal(HttpStatus.NOT_FOUND, "The pipeline has no such version.");
        }
        Bundle bundle = thisAndEarlier.get(0);
        return new VersionView(
                request.path("version"),
                bundle.files(),
                thisAndEarlier.size() == 1 ? "" : VersionDiff.between(thisAndEarlier.get(1), bundle));
    }

    private static Draft draft(Applied applied) {
        if (!Files.isDirectory(applied.folder().resolve("pipelines"))) {
            return new Draft(false, null);
        }
        Bundle stored = applied.definition().bundle();
        try {
            List<Definition> project = ProjectReader.read(applied.folder(), stored.environment());
            project.forEach(definition -> ValueConverter.checkDefaults(definition.pipeline()));
            return new Draft(
                    project.stream().noneMatch(definition -> definition.bundle().hasFilesOf(stored)), null);
        } catch (LadingException e) {
            return new Draft(true, Secrets.redact(e.getMessage()));
        }
    }
}
