package io.lading.common.control;

import io.lading.common.database.Row;
import io.lading.common.database.Sql;
import java.sql.SQLException;

/** Names one attempt at one step of one run: the reservation row's primary key. */
public record AttemptKey(long batchId, String step, int attempt) {
    public Sql fill(Sql statement) {
        return statement.with("batch_id", batchId).with("step_name", step).with("attempt", attempt);
    }

    static AttemptKey read(Row row) throws SQLException {
        return new AttemptKey(row.count("batch_id"), row.text("step_name"), row.integer("attempt"));
    }
}
