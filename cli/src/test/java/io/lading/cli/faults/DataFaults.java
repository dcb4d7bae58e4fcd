package io.lading.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.database.DatabaseException;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.error.ErrorCode;
import io.lading.common.trial.Barrier;
import io.lading.engine.support.Warehouse;
import java.time.Instant;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;

/** What other users of the databases do to a load. Each counts only if an attempt has ended of it. */
final class DataFaults {
    private DataFaults() {}

    static Callable<Optional<Instant>> deadlock(Round round, SplittableRandom random) {
        // On the ledger, since a load whose target has a trigger cannot be undone.
        round.cluster.warehouse.execute(
                "«DROP FUNCTION IF EXISTS etl.lading_load_barrier CASCADE|DROP TRIGGER IF EXISTS etl.lading_load_barrier»");
        Barrier barrier = new Barrier(
                round.cluster.warehouse,
                "etl.lading_load",
                round.scenario.named(
                        "load_name = 'moves_NAME' AND «NEW.|»phase = 'OPEN' AND «NEW.|»rows_inserted > 20"));
        return () -> {
            try (barrier) {
                barrier.awaitWriter();
                barrier.deadlock();
            } catch (DatabaseException e) {
                // The server chose the harness for its victim.
                assertThat(e.code()).isEqualTo(ErrorCode.DB_CONFLICT);
            }
            return struckIf(round, "message LIKE '%deadlock%'");
        };
    }

    /** A table that is being altered cannot be read. */
    static Callable<Optional<Instant>> lockSource(Round round, SplittableRandom random) {
        Session session = round.cluster.warehouse.database().session();
        session.spoil();
        session.execute(Sql.text(round.scenario.named("BEGIN TRANSACTION; ALTER TABLE NAME.erp ADD locked int")));
        return () -> {
            try (session) {
                Optional<Instant> struck = struckIf(round, "outcome = 'TIMED_OUT'");
                session.rollBack();
                return struck;
            }
        };
    }

    static Callable<Optional<Instant>> refuseRow(Round round, SplittableRandom random) {
        Warehouse warehouse = round.cluster.warehouse;
        warehouse.execute(round.scenario.named(
                "ALTER TABLE NAME.moves ADD CONSTRAINT refusal CHECK (id <> " + Scenario.someMove(round.day) + ")"));
        return () -> {
            Optional<Instant> struck = struckIf(round, "outcome = 'FAILED' AND message LIKE '%refusal%'");
            warehouse.execute(round.scenario.named("ALTER TABLE NAME.moves DROP CONSTRAINT refusal"));
            return struck;
        };
    }

    private static Optional<Instant> struckIf(Round round, String attempt) {
        return round.awaitAttempt(attempt) ? Optional.of(Instant.now()) : Optional.empty();
    }
}
