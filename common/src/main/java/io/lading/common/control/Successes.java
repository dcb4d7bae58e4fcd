package io.lading.common.control;

import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.Row;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** When each step last succeeded. It is noted as each run ends, so that asking reads no history, and retention takes none of it. */
public final class Successes {
    private static final Sql ALL_RUNS = Sql.text("1 = 1");

    private final Database database;
    private final SqlFile sql;

    /** A step's last attempt that completed or had nothing to do, and that has not been undone. */
    public record Success(String step, boolean tookRows, long batchId, Instant at) {
        static Success read(Row row) throws SQLException {
            return new Success(
                    row.text("step_name"), row.flag("took_rows"), row.count("batch_id"), row.instant("finished_at"));
        }
    }

    Successes(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    /** By step, with those of runs that have yet to be noted. */
    public Map<String, List<Success>> of(String pipeline) {
        // These first, so that a run which is noted meanwhile is not missed.
        List<Success> recent = database.query(ofRuns(pipeline, Sql.text("r.announced = 0")), Success::read);
        List<Success> kept = kept(pipeline);
        return Stream.concat(
                        recent.stream(),
                        (kept.isEmpty() ? database.query(ofRuns(pipeline, ALL_RUNS), Success::read) : kept).stream())
                .collect(Collectors.groupingBy(Success::step));
    }

    /** It may be repeated. False if another process was in its way. */
    public boolean note(Run ended, boolean isUndo) {
        String pipeline = ended.pipeline();
        // An undo brings back what was before, and an earlier release has noted nothing.
        Sql successes = ofRuns(
                pipeline, isUndo || kept(pipeline).isEmpty() ? ALL_RUNS : Sql.of("r.batch_id = {}", ended.batchId()));
        Batch batch = new Batch();
        Stream.of("forget-undone", "forget-older", "add")
                .skip(isUndo ? 0 : 1)
                .forEach(name -> batch.add(sql.get(name)
                        .with("is_undone", isUndone("lading_success"))
                        .with("pipeline", pipeline)
                        .with("successes", successes)));
        return database.tryInsert(batch);
    }

    private List<Success> kept(String pipeline) {
        return database.query(sql.get("kept").with("pipeline", pipeline), Success::read);
    }

    private Sql ofRuns(String pipeline, Sql runs) {
        return sql.get("of-runs")
                .with("is_undone", isUndone("a"))
                .with("runs", runs)
                .with("pipeline", pipeline);
    }

    private Sql isUndone(String alias) {
        return sql.get("is-undone").with("of", Sql.text(alias));
    }
}
