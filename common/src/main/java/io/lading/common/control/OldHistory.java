package io.lading.common.control;

import io.lading.common.database.Database;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The part of one pipeline's history that is past its retention. Its latest run is never part of it. */
public final class OldHistory {
    private final Database database;
    private final SqlFile sql;
    private final String pipeline;
    private final Duration kept;

    OldHistory(Database database, SqlFile sql, String pipeline, Duration kept) {
        this.database = database;
        this.sql = sql;
        this.pipeline = pipeline;
        this.kept = kept;
    }

    /** Some of them, oldest first. */
    public List<Run> runs() {
        return database.query(old("runs"), Run::read);
    }

    /** The run's own row goes last, so that what a crash leaves is found again. */
    public void remove(Run run) {
        Stream.of("lading_attempt", "lading_step", "lading_account", "lading_run")
                .forEach(table -> database.deleteGradually(table, Sql.of("batch_id = {}", run.batchId())));
    }

    /** News that still waits, and alerts that are unsent, stay. */
    public void removeSignalsAndAlerts() {
        database.deleteGradually("lading_signal", old("signals"));
        database.deleteGradually("lading_alert_delivery", old("deliveries"));
        database.deleteGradually("lading_alert", old("alerts"));
    }

    private Sql old(String statement) {
        return sql.get(statement)
                .with("pipeline", pipeline)
                .with("before", database.dialect().later(kept.negated()));
    }
}
