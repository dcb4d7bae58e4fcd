package io.lading.common.control;

import io.lading.common.database.Database;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The runs whose start or end the OpenLineage receiver has yet to hear of. */
public final class LineageBacklog {
    private final Database database;
    private final SqlFile sql;

    /**
     * A run to tell of.
     *
     * @param openResumes how often it had been resumed at a start that has been told without its end; -1 for none
     * @param toldThrough when it ended before it was resumed, if that has been told
     */
    public record Untold(Run run, int openResumes, @Nullable Instant toldThrough, Instant now) {}

    LineageBacklog(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    /** Some of them, oldest first. */
    public List<Untold> due() {
        return database.query(
                sql.get("due"),
                row -> new Untold(
                        Run.read(row),
                        row.integer("lineage_begun") - 1,
                        row.instantOrNull("lineage_through"),
                        row.instant("read_at")));
    }

    /** False if another process has it. If this one dies, it is due again after the lease. */
    public boolean claim(Run run, Duration lease) {
        return database.execute(
                        of(run, "claim").with("until", database.dialect().later(lease)))
                == 1;
    }

    public void postpone(Run run, Duration pause) {
        database.execute(of(run, "postpone").with("until", database.dialect().later(pause)));
    }

    /** Of the run as it was read. */
    public void told(Run run) {
        database.execute(
                of(run, run.status().isEnded() ? "told-end" : "told-start").with("resumes", run.resumes()));
    }

    private Sql of(Run run, String statement) {
        return sql.get(statement).with("batch_id", run.batchId());
    }
}
