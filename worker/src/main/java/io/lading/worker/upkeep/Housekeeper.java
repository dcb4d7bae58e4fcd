package io.lading.worker.upkeep;

import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.OldHistory;
import io.lading.common.control.Run;
import io.lading.common.database.Database;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Load;
import io.lading.common.definition.Retention;
import io.lading.worker.ledger.Ledgers;
import io.lading.worker.staging.Staging;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Removes what is past its retention. Receipts, positions and the audit trail are never removed. */
public record Housekeeper(ControlStore store, Ledgers ledgers) {

    public record Removed(long runs, long rejectedRows, long stagedLoads, long lineageRows) {}

    public Removed prune(Applied applied) {
        Retention retention = applied.definition().resources().retention();
        long rejects = 0;
        long staging = 0;
        long lineage = retention.lineage() == null ? 0 : removeLineage(applied, retention.lineage());
        for (Load load : applied.pipeline().loads().stream()
                .filter(load -> load.options().enabled())
                .toList()) {
            if (retention.rejects() != null) {
                rejects += removeRejects(database(applied, load.options().connection()), load, retention.rejects());
            }
            if (retention.staging() != null
                    && store.schedule().unendedRuns().stream()
                            .noneMatch(run -> run.pipeline().equals(applied.name()))) {
                Duration kept = retention.staging();
                staging += database(applied, load.options().connection())
                                .call(session -> new Staging(session, load).emptyIfOlderThan(kept))
                        ? 1
                        : 0;
            }
        }
        return new Removed(
                retention.history() == null ? 0 : removeHistory(applied, retention.history()),
                rejects,
                staging,
                lineage);
    }

    private static long removeRejects(Database database, Load load, Duration kept) {
        SqlFile sql =
                SqlFile.of(Housekeeper.class, "retention", database.dialect().name());
        long removed = 0;
        for (long id : database.query(
                sql.get("old-loads")
                        .with("load", load.name())
                        .with("before", database.dialect().later(kept.negated())),
                row -> row.count("load_id"))) {
            UnaryOperator<Sql> fill =
                    statement -> statement.with("load_id", Sql.number(id)).with("load", load.name());
            database.deleteGradually("lading_fault", fill.apply(sql.get("faults")));
            removed += database.deleteGradually("lading_reject", fill.apply(sql.get("rejects")));
        }
        return removed;
    }

    private long removeLineage(Applied applied, Duration kept) {
        long removed = 0;
        for (String connection : applied.pipeline().connections()) {
            Database database = database(applied, connection);
            Function<String, Sql> old = name -> SqlFile.of(
                            Housekeeper.class, "retention", database.dialect().name())
                    .get(name)
                    .with("pipeline", applied.name())
                    .with("before", database.dialect().later(kept.negated()));
            for (Load load : applied.pipeline().loads()) {
                for (long id : database.query(
                        old.apply("loads-with-old-lineage").with("load", load.name()), row -> row.count("load_id"))) {
                    Sql ofLoad = Sql.of("load_id = {}", Sql.number(id));
                    // One stored row may hold many.
                    removed += database.call(session ->
                            session.count(Sql.of("SELECT COUNT(*) AS n FROM {etl}.row_lineage WHERE {}", ofLoad)));
                    database.deleteGradually("lading_row", ofLoad);
                }
            }
            for (long id : database.query(old.apply("old-link-sets"), row -> row.count("set_id"))) {
                removed += database.deleteGradually("lading_link", Sql.of("set_id = {}", Sql.number(id)));
                database.deleteGradually("lading_link_set", Sql.of("set_id = {}", Sql.number(id)));
            }
        }
        return removed;
    }

    private long removeHistory(Applied applied, Duration kept) {
        OldHistory history = store.historyOf(applied.name(), kept);
        long removed = 0;
        for (List<Run> runs = history.runs(); !runs.isEmpty(); runs = history.runs()) {
            for (Run run : runs) {
                history.remove(run);
                // Afterwards, since a run that can still be resumed needs its marks.
                applied.pipeline().connections().forEach(connection -> database(applied, connection)
                        .deleteGradually("lading_step_mark", Sql.of("run_uuid = {}", run.uuid())));
                removed++;
            }
        }
        history.removeSignalsAndAlerts();
        return removed;
    }

    private Database database(Applied applied, String connection) {
        return ledgers.open(connection, applied.definition().resources(), applied.folder());
    }
}
