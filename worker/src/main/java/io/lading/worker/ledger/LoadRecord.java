package io.lading.worker.ledger;

import io.lading.common.control.Account;
import io.lading.common.database.Row;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.Window;
import io.lading.common.text.Json;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's row for one load of one run.
 *
 * @param clearedThrough the last staged row whose old row a window load has removed
 * @param loadedThrough the checkpoint: the last staged row that the target has
 */
public record LoadRecord(
        long id,
        String name,
        String table,
        LoadOrigin origin,
        Phase phase,
        String stagingHash,
        String loadHash,
        @Nullable String note,
        long clearedThrough,
        long loadedThrough,
        Account account) {
    /** How far it has come. */
    public enum Phase {
        STAGING,
        STAGED,
        VALIDATED,
        /** Lookups and the target's own limits have been checked too. */
        CHECKED,
        /** The target holds part of it. */
        OPEN,
        DONE,
        ABANDONED;

        public boolean hasReachedTarget() {
            return this == OPEN || this == DONE || this == ABANDONED;
        }
    }

    public String runUuid() {
        return origin.runUuid();
    }

    public long batchId() {
        return origin.values().batchId();
    }

    static LoadRecord read(Row row) throws SQLException {
        RunValues values = new RunValues(
                row.count("batch_id"),
                Window.orNull(row.instantOrNull("window_start"), row.instantOrNull("window_end")),
                Json.readTextMap(row.text("parameters")));
        return new LoadRecord(
                row.count("load_id"),
                row.text("load_name"),
                row.text("table_name"),
                new LoadOrigin(
                        row.text("run_uuid"),
                        row.integer("resumes"),
                        Path.of(row.text("project_folder")),
                        values,
                        false),
                Phase.valueOf(row.text("phase")),
                row.text("staging_hash"),
                row.text("load_hash"),
                row.textOrNull("note"),
                row.count("cleared_through"),
                row.count("loaded_through"),
                Account.read(row));
    }
}
