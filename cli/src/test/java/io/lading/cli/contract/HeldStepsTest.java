package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Proxy;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.settings.Settings;
import io.lading.common.trial.Barrier;
import io.lading.engine.support.Waits;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Steps that something else holds up. */
class HeldStepsTest extends Contract {
    private static final String STEP = "steps: {one: {sql: INSERT INTO ran VALUES (1)}}";

    @BeforeEach
    void createTable() {
        warehouse.execute("CREATE TABLE ran (n int)");
        pipeline(STEP);
    }

    @Test
    void aStepSaysWhatLockItWaitsForAndOnWhom() {
        CompletableFuture<Call> run;
        try (Session other = warehouse.database().session()) {
            other.spoil();
            other.execute(Sql.text(
                    warehouse.inDialect("BEGIN TRANSACTION; ALTER TABLE ran ADD CONSTRAINT held CHECK (n > 0)")));
            run = runInBackground();
            Waits.patiently().pollInterval(Duration.ofMillis(500)).untilAsserted(() -> assertThat(
                            project.lading("status").out())
                    .contains(
                            engine.pick("It waits for a lock on ran", "It waits for a lock"),
                            "behind session " + other.id().id() + " (" + engine.user()));
            other.rollBack();
        }
        assertThat(run.join().succeeds().out()).doesNotContain("lock");
    }

    /** The lease is longer than the test would wait. */
    @Test
    void aWorkerGoesOnAtOnceWhenTheDatabaseIsBack() {
        try (Proxy server = Proxy.to(warehouse.login().url());
                Barrier barrier = new Barrier(warehouse, "ran", "n = 1")) {
            project.set(Settings.DATABASE_URL, server.reroute(warehouse.login().url()))
                    .set("LADING_LEASE", "20m");
            CompletableFuture<Call> run = runInBackground();
            barrier.awaitWriter();
            server.cutAll();
            barrier.open();
            Waits.patiently().until(run::isDone);
            run.join().succeeds();
        }
        assertThat(warehouse.rows("SELECT outcome FROM etl.step_attempts ORDER BY attempt"))
                .containsExactly("DISCONNECTED", "COMPLETED");
        assertThat(warehouse.row("SELECT COUNT(*) FROM ran")).isEqualTo("1");
    }

    @Test
    void aResumeTellsItsOwnTime() {
        warehouse.execute("ALTER TABLE ran ADD CONSTRAINT closed CHECK (n <> 1)");
        run().fails();
        warehouse.execute(
                "ALTER TABLE ran DROP CONSTRAINT closed", "UPDATE etl.lading_run SET started_at = '2000-01-01'");
        assertThat(project.lading("resume").succeeds().out()).containsPattern("COMPLETED in \\d{1,3}\\.\\d s");
    }
}
