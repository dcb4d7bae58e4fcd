package io.lading.common.control;

import io.lading.common.database.Row;
import io.lading.common.definition.Window;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of batch_control. */
public record RunRow(
        long batchId,
        String pipeline,
        RunStatus status,
        Instant submittedAt,
        @Nullable Instant startedAt,
        @Nullable Instant completedAt,
        @Nullable Window window,
        long staged,
        long rejected,
        long loaded,
        String triggeredBy,
        int resumes,
        @Nullable String error) {
    static RunRow read(Row row) throws SQLException {
        return new RunRow(
                row.count("batch_id"),
                row.text("pipeline_name"),
                RunStatus.valueOf(row.text("batch_status")),
                row.instant("submitted_at"),
                row.instantOrNull("started_at"),
                row.instantOrNull("completed_at"),
                Window.orNull(row.instantOrNull("window_start"), row.instantOrNull("window_end")),
                row.count("rows_staged"),
                row.count("rows_rejected"),
                row.count("rows_loaded"),
                row.text("triggered_by"),
                row.integer("resumes"),
                row.textOrNull("error_message"));
    }
}
