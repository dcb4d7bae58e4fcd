package io.lading.common.control;

import io.lading.common.dag.Definition;
import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.Slices;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Window;
import io.lading.common.error.UsageException;
import io.lading.common.text.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Submits, finds and resumes runs. */
public final class Runs {
    private static final int NAMES_PER_STATEMENT = 500;

    private final Database database;
    private final SqlFile sql;

    /**
     * What starts a run.
     *
     * @param triggerKey the same key starts one run of a pipeline, however often it comes
     */
    public record Request(
            Definition definition,
            Path projectFolder,
            @Nullable Window window,
            Map<String, String> parameters,
            Set<String> only,
            boolean forced,
            String triggerKey,
            String triggeredBy,
            Holder holder) {}

    Runs(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    public Run submit(Request request) {
        database.tryInsert(new Batch().add(sql.get("next-epoch")).add(insert(request, UUID.randomUUID())));
        return startedBy(request).orElseThrow();
    }

    Optional<Run> startedBy(Request request) {
        return database.first(identify(sql.get("run-by-trigger"), request), Run::read);
    }

    /** What became of a request that may be a repeat. */
    public record Submitted(Run run, boolean isNew) {}

    /** Empty if its trigger key has been used for a request with other content. */
    public Optional<Submitted> submitOnce(
            String pipeline, String triggerKey, String content, Supplier<Request> request, Audit audit) {
        UUID uuid =
                UUID.nameUUIDFromBytes((pipeline + " " + triggerKey + " " + content).getBytes(StandardCharsets.UTF_8));
        Supplier<Optional<Run>> stored = () -> database.first(
                sql.get("run-by-trigger").with("pipeline", pipeline).with("trigger_key", triggerKey), Run::read);
        // A repeat is not judged again, since the pipeline may have changed.
        boolean isNew = stored.get().isEmpty()
                && database.tryInsert(new Batch()
                        .add(sql.get("next-epoch"))
                        .add(insert(request.get(), uuid))
                        .add(audit.fill(sql.get("audit"))));
        return stored.get().filter(run -> run.uuid().equals(uuid.toString())).map(run -> new Submitted(run, isNew));
    }

    /** The pipeline's latest run whose trigger key starts so. The start holds no wildcard. */
    public Optional<Run> latestTriggered(String pipeline, String keyStart) {
        return database.first(
                sql.get("latest-triggered").with("pipeline", pipeline).with("pattern", keyStart + "%"), Run::read);
    }

    public boolean isResumable(Run run) {
        return laterStarted(run).isEmpty();
    }

    public Optional<Run> find(long batchId) {
        return database.first(sql.get("run").with("batch_id", batchId), Run::read);
    }

    public Optional<Run> latest() {
        return database.first(sql.get("latest-run"), Run::read);
    }

    /** The number that the next run is likely to get. */
    public long nextBatchId() {
        return latest().map(Run::batchId).orElse(0L) + 1;
    }

    /** Refuses a run that {@link #resume} cannot carry on. */
    public void checkResumable(Run run) {
        laterStarted(run).ifPresent(batchId -> {
            throw new UsageException("Run " + run.batchId() + " cannot be taken up again, because run " + batchId
                    + " of " + run.pipeline()
                    + " has started since. Start a new run, with --from and --to for the old one's window.");
        });
    }

    /**
     * Queues the run again under the definition. What has completed stays completed.
     *
     * @param redone steps that run again even so, as a new generation
     */
    public Run resume(
            Run run,
            Definition definition,
            Path projectFolder,
            Map<String, String> parameters,
            Holder holder,
            Set<String> redone,
            boolean forced) {
        checkResumable(run);
        int generation = run.generation() + (redone.isEmpty() ? 0 : 1);
        Batch batch = new Batch()
                .add(sql.get("next-epoch"))
                .guard(
                        "run",
                        sql.get("resume-run")
                                .with("batch_id", run.batchId())
                                .with("pipeline", run.pipeline())
                                .with("status", run.status())
                                .with("resumes", run.resumes())
                                .with("forced", forced ? 1 : 0)
                                .with("generation", generation)
                                .with("unlisted", unlisted(definition))
                                .with("stale_at", staleAt(definition))
                                .with("lineage_due_at", lineageDueAt(definition))
                                .with("hash", definition.hash())
                                .with("folder", projectFolder.toString())
                                .with("parameters", Json.write(parameters))
                                .with("holder", holder.id()))
                .add(sql.get("reset-steps").with("batch_id", run.batchId()));
        reset(batch, run, skippedToJudgeAgain(run, definition, redone), Sql.text("generation"));
        reset(batch, run, List.copyOf(redone), Sql.number(generation));
        if (!database.tryRun(batch)) {
            throw new UsageException("Run " + run.batchId()
                    + " has just been taken up by another command. See: lading status " + run.batchId());
        }
        return find(run.batchId()).orElseThrow();
    }

    /**
     * Marks steps as skipped for good, and frees what they block. False if one of them is running or has completed.
     */
    public boolean skip(Run run, Collection<String> steps, String note) {
        Batch batch = new Batch().add(sql.get("next-epoch"));
        steps.forEach(step -> batch.guard(
                "step",
                sql.get("skip-step")
                        .with("batch_id", run.batchId())
                        .with("step_name", step)
                        .with("note", note)));
        return database.tryRun(batch.add(sql.get("unblock-steps").with("batch_id", run.batchId())));
    }

    /** The generation in which the step was last told to run again. */
    public int generationOf(Run run, String step) {
        return run.generation() == 0
                ? 0
                : database.first(
                                sql.get("step-generation")
                                        .with("batch_id", run.batchId())
                                        .with("step_name", step),
                                row -> row.integer("generation"))
                        .orElseThrow();
    }

    /** Those that would start now, if their tables were listed. */
    public List<Run> unlisted(Holder holder) {
        return database.query(sql.get("unlisted-runs").with("holder", holder.id()), Run::read);
    }

    /** Lets the run start, under a version that is stored. It does nothing if another coordinator has. */
    public void markListed(Run run, Definition listed) {
        database.tryRun(new Batch()
                .add(sql.get("next-epoch"))
                .guard(
                        "run",
                        sql.get("list-run")
                                .with("batch_id", run.batchId())
                                .with("resumes", run.resumes())
                                .with("hash", listed.hash())));
    }

    /** Completed runs that rejected nothing, and whose staging is still to be emptied. */
    public List<Run> withStagingToEmpty(Holder holder) {
        return database.query(sql.get("runs-to-tidy").with("holder", holder.id()), Run::read);
    }

    public void markStagingEmptied(Run run) {
        database.execute(sql.get("mark-tidied").with("batch_id", run.batchId()));
    }

    Sql insert(Request request, UUID uuid) {
        return identify(sql.get("submit-run"), request)
                .with("uuid", uuid.toString())
                .with("hash", request.definition().hash())
                .with("folder", request.projectFolder().toString())
                .with("window_start", Window.startOf(request.window()))
                .with("window_end", Window.endOf(request.window()))
                .with("parameters", Json.write(request.parameters()))
                .with("only", request.only().isEmpty() ? null : Json.write(request.only()))
                .with("forced", request.forced() ? 1 : 0)
                .with("triggered_by", request.triggeredBy())
                .with("holder", request.holder().id())
                .with("unlisted", unlisted(request.definition()))
                .with("stale_at", staleAt(request.definition()))
                .with("lineage_due_at", lineageDueAt(request.definition()));
    }

    private static Sql identify(Sql statement, Request request) {
        return statement
                .with("pipeline", request.definition().pipeline().name())
                .with("trigger_key", request.triggerKey());
    }

    private static Sql unlisted(Definition definition) {
        return Sql.number(
                definition.pipeline().tableSets().isEmpty()
                                || definition.bundle().repair() != null
                        ? 0
                        : 1);
    }

    private Sql staleAt(Definition definition) {
        return database.dialect().later(definition.pipeline().unattended().staleAfter());
    }

    private static Sql lineageDueAt(Definition definition) {
        return definition.resources().openLineage() == null ? Sql.text("NULL") : Sql.template("{now}");
    }

    private Optional<Long> laterStarted(Run run) {
        return database.first(
                sql.get("later-started-run").with("pipeline", run.pipeline()).with("batch_id", run.batchId()),
                row -> row.count("batch_id"));
    }

    /** A skipped step may have been enabled, or its file may have come. But it must not run behind a step that has gone on without it. */
    private List<String> skippedToJudgeAgain(Run run, Definition definition, Set<String> redone) {
        Function<StepStatus, List<String>> steps = status -> database.query(
                sql.get("steps-in-status").with("batch_id", run.batchId()).with("status", status),
                row -> row.text("step_name"));
        Set<String> settled = definition
                .dag()
                .withAncestors(steps.apply(StepStatus.COMPLETED).stream()
                        .filter(step -> !redone.contains(step))
                        .toList());
        return steps.apply(StepStatus.SKIPPED).stream()
                .filter(step -> !settled.contains(step))
                .toList();
    }

    /** The names are written out, since they may be more than a statement takes parameters. Their rules allow no quote. */
    private void reset(Batch batch, Run run, List<String> steps, Sql generation) {
        Slices.of(steps, NAMES_PER_STATEMENT)
                .forEach(some -> batch.add(sql.get("reset-named-steps")
                        .with("batch_id", Sql.number(run.batchId()))
                        .with("generation", generation)
                        .with("names", Sql.join(", ", some, name -> Sql.text("'" + name + "'")))));
    }
}
