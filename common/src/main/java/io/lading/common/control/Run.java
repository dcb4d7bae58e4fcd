package io.lading.common.control;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Row;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.Window;
import io.lading.common.text.Json;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run of a pipeline.
 *
 * @param uuid names it in ledgers, where a batch id could recur after the control store is restored
 * @param only the steps that it is limited to; empty for all
 * @param resumes how often a person has resumed or reprocessed it
 * @param generation how often it has been reprocessed
 * @param unlisted whether it waits for its tables to be listed
 */
public record Run(
        String uuid,
        String pipeline,
        RunStatus status,
        String versionHash,
        Path projectFolder,
        RunValues values,
        Set<String> only,
        boolean forced,
        int resumes,
        int generation,
        boolean unlisted,
        Holder holder,
        @Nullable Instant startedAt,
        @Nullable Instant resumedAt,
        @Nullable Instant completedAt,
        @Nullable String error) {

    public long batchId() {
        return values.batchId();
    }

    static Run read(Row row) throws SQLException {
        return new Run(
                row.text("run_uuid"),
                row.text("pipeline_name"),
                RunStatus.valueOf(row.text("status")),
                row.text("version_hash"),
                Path.of(row.text("project_folder")),
                new RunValues(
                        row.count("batch_id"),
                        Window.orNull(row.instantOrNull("window_start"), row.instantOrNull("window_end")),
                        Json.readTextMap(row.text("parameters"))),
                Set.of(Json.read(requireNonNullElse(row.textOrNull("only_steps"), "[]"), String[].class)),
                row.flag("forced"),
                row.integer("resumes"),
                row.integer("generation"),
                row.flag("unlisted"),
                new Holder(row.text("holder")),
                row.instantOrNull("started_at"),
                row.instantOrNull("resumed_at"),
                row.instantOrNull("completed_at"),
                row.textOrNull("error_message"));
    }
}
