package io.lading.common.control;

import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Definition;
import io.lading.common.definition.Window;
import io.lading.common.error.UsageException;
import io.lading.common.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Submits, finds and resumes runs. */
public final class Runs {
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
            boolean forced,
            String triggerKey,
            String triggeredBy,
            Holder holder) {}

    Runs(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    public Run submit(Request request) {
        UnaryOperator<Sql> identify = statement -> statement
                .with("pipeline", request.definition().pipeline().name())
                .with("trigger_key", request.triggerKey());
        Sql insert = identify.apply(sql.get("submit-run"))
                .with("uuid", UUID.randomUUID().toString())
                .with("hash", request.definition().hash())
                .with("folder", request.projectFolder().toString())
                .with("window_start", Window.startOf(request.window()))
                .with("window_end", Window.endOf(request.window()))
                .with("parameters", Json.write(request.parameters()))
                .with("forced", request.forced() ? 1 : 0)
                .with("triggered_by", request.triggeredBy())
                .with("holder", request.holder().id());
        try {
            database.tryRun(new Batch().add(sql.get("next-epoch")).add(insert));
        } catch (DatabaseException e) {
            if (e.kind() != DatabaseException.Kind.DUPLICATE_KEY) {
                throw e;
            }
        }
        return database.first(identify.apply(sql.get("run-by-trigger")), Run::read)
                .orElseThrow();
    }

    public Optional<Run> find(long batchId) {
        return database.first(sql.get("run").with("batch_id", batchId), Run::read);
    }

    public Optional<Run> latest() {
        return database.first(sql.get("latest-run"), Run::read);
    }

    /** Refuses a run that {@link #resume} cannot carry on. */
    public void checkResumable(Run run) {
        Sql later =
                sql.get("later-started-run").with("pipeline", run.pipeline()).with("batch_id", run.batchId());
        database.first(later, row -> row.count("batch_id")).ifPresent(batchId -> {
            throw new UsageException(
                    "Run " + run.batchId() + " cannot be resumed, because run " + batchId + " of " + run.pipeline()
                            + " has started since. Start a new run, with --from and --to for the old one's window.");
        });
    }

    /** Queues the run again under the definition. What has completed stays completed. */
    public Run resume(
            Run run, Definition definition, Path projectFolder, Map<String, String> parameters, Holder holder) {
        checkResumable(run);
        Batch batch = new Batch()
                .add(sql.get("next-epoch"))
                .guard(
                        "run",
                        sql.get("resume-run")
                                .with("batch_id", run.batchId())
                                .with("pipeline", run.pipeline())
                                .with("status", run.status())
                                .with("resumes", run.resumes())
                                .with("hash", definition.hash())
                                .with("folder", projectFolder.toString())
                                .with("parameters", Json.write(parameters))
                                .with("holder", holder.id()))
                .add(sql.get("reset-steps").with("batch_id", run.batchId()));
        if (!database.tryRun(batch)) {
            throw new UsageException("Run " + run.batchId()
                    + " has just been taken up by another command. See: lading status " + run.batchId());
        }
        return find(run.batchId()).orElseThrow();
    }

    /** Completed runs that rejected nothing, and whose staging is still to be emptied. */
    public List<Run> withStagingToEmpty(Holder holder) {
        return database.query(sql.get("runs-to-tidy").with("holder", holder.id()), Run::read);
    }

    public void markStagingEmptied(Run run) {
        database.execute(sql.get("mark-tidied").with("batch_id", run.batchId()));
    }
}
