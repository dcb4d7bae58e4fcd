package io.lading.common.control;

import io.lading.common.counts.RowCounts;
import io.lading.common.database.Database;
import io.lading.common.database.SqlFile;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a run has done so far, as the public views tell it. */
public final class Reports {
    private final Database database;
    private final SqlFile sql;

    /**
     * A row of step_control. The message is an error or a note, by the status.
     *
     * @param code of its last attempt, if it has failed or waits to be retried. It is text, since a newer worker may have
     *     stored one that this process does not know
     */
    public record Step(
            String name,
            StepStatus status,
            int attempts,
            @Nullable String worker,
            @Nullable Instant startedAt,
            @Nullable Instant completedAt,
            @Nullable Long rows,
            long rowsDone,
            long rowsTotal,
            @Nullable String error,
            @Nullable String code,
            @Nullable String note) {}

    Reports(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    public List<Step> steps(long batchId) {
        return database.query(
                sql.get("step-report").with("batch_id", batchId),
                row -> new Step(
                        row.text("step_name"),
                        StepStatus.valueOf(row.text("step_status")),
                        row.integer("attempts"),
                        row.textOrNull("worker"),
                        row.instantOrNull("started_at"),
                        row.instantOrNull("completed_at"),
                        row.countOrNull("rows_affected"),
                        row.count("rows_done"),
                        row.count("rows_total"),
                        row.textOrNull("error_message"),
                        row.textOrNull("error_code"),
                        row.textOrNull("note")));
    }

    public Map<String, RowCounts> loadCounts(long batchId) {
        return database
                .query(
                        sql.get("counts-report").with("batch_id", batchId),
                        row -> Map.entry(row.text("load_name"), RowCounts.read(row)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** What each step last set out to read, for those that have said. */
    public Map<String, String> sources(long batchId) {
        return database
                .query(
                        sql.get("source-report").with("batch_id", batchId),
                        row -> Map.entry(row.text("step_name"), row.text("source_read")))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (earlier, later) -> later));
    }
}
