package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Coordination;
import io.lading.cli.support.Proxy;
import io.lading.common.control.AttemptKey;
import io.lading.common.control.Change;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Nodes;
import io.lading.common.control.Reservations;
import io.lading.common.control.Run;
import io.lading.common.counts.RowCounts;
import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Login;
import io.lading.common.database.Migrations;
import io.lading.common.database.OpeningGrace;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.error.ErrorCode;
import io.lading.coordinator.schedule.Scheduler;
import io.lading.engine.spi.Fences;
import io.lading.engine.support.Io;
import io.lading.worker.ledger.AttemptFences;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The control store and the ledger: how they are made, and whom they let write. */
class StoresTest extends Contract {
    private static final Duration LEASE = Duration.ofMinutes(5);
    private static final int RIVALS = 4;

    @Test
    void severalProcessesMayMigrateAtOnce() {
        assertThat(atOnce(() -> project.lading("migrate"))).allSatisfy(Call::succeeds);
        assertThat(warehouse.rows("SELECT store_id FROM etl.lading_store"))
                .hasSize(1)
                .isEqualTo(warehouse.rows("SELECT store_id FROM etl.lading_ledger_owner"));
    }

    @Test
    void objectsThatLadingDidNotCreateAreLeftAlone() {
        warehouse.execute(
                "CREATE SCHEMA etl",
                "CREATE TABLE etl.batch_control (mine int)",
                "CREATE SCHEMA staging",
                "CREATE TABLE staging.items_raw (mine int)");
        load("{from: {files: inbox/*.csv}, columns: {id: int}, into: {table: dw.items, mode: append}}");
        project.write("inbox/items.csv", "id\n1\n");
        run().isRefused("etl.batch_control", "LADING_CONTROL_SCHEMA");
        project.set("LADING_CONTROL_SCHEMA", "lading");
        run().fails("staging.items_raw", "LADING_STAGING_SCHEMA");
        project.set("LADING_STAGING_SCHEMA", "lading_staging");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 1, inserted 1");
    }

    @Test
    void aLedgerRefusesAnotherControlStoreUntilItIsAdopted() {
        pipeline("steps: {one: {sql: SELECT 1}}");
        project.lading("migrate").succeeds();
        warehouse.execute("UPDATE etl.lading_ledger_owner SET store_id = 'another'");
        run().fails("migrate --adopt");
        project.lading("migrate", "--adopt").succeeds();
        resume().succeeds();
    }

    @Test
    void aWorkerWhoseLedgerIsAdoptedCanNeitherCommitNorTakeAFenceAgain() {
        project.lading("migrate").succeeds();
        try (ControlStore store = store();
                Session session = warehouse.database().session()) {
            Coordination.submit(store, project, "only");
            AttemptKey key = release(store);
            Reservations reservation = store.reservations();
            assertThat(reserve(store, reservation, key)).isTrue();
            Fences held = new AttemptFences(session, reservation, key, "warehouse", List.of());
            held.take(List.of("table written"));

            warehouse.execute("UPDATE etl.lading_ledger_owner SET store_id = 'another'");

            assertThatThrownBy(() -> held.commit(new Batch()))
                    .isInstanceOfSatisfying(DatabaseException.class, e -> assertThat(e.isGuard("fence"))
                            .isTrue());
            assertThatThrownBy(() -> new AttemptFences(session, reservation, key, "warehouse", List.of())
                            .take(List.of("table written")))
                    .hasMessageContaining("belongs to another control store");
            assertThat(warehouse.row("SELECT token FROM etl.lading_fence")).isEqualTo("1");
        }
    }

    @Test
    void oneTriggerKeyIsOneRunAndOneRunIsActiveAtATime() {
        try (ControlStore store = store()) {
            assertThat(atOnce(() -> Coordination.submit(store, project, "same").batchId()))
                    .containsOnly(Coordination.submit(store, project, "same").batchId());
            long second = Coordination.submit(store, project, "other").batchId();
            release(store);
            assertThat(warehouse.rows("SELECT batch_status FROM etl.batch_control ORDER BY batch_id"))
                    .containsExactly("RUNNING", "QUEUED");
            assertThatThrownBy(() -> store.schedule()
                            .commit(store.schedule().news().epoch(), List.of(new Change.StartRun(second))))
                    .isInstanceOfSatisfying(
                            DatabaseException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.DB_DUPLICATE_KEY));
        }
    }

    @Test
    void oneWorkerGetsTheReservationAndAStaleEventGetsNone() {
        try (ControlStore store = store()) {
            Coordination.submit(store, project, "only");
            AttemptKey first = release(store);
            assertThat(reserve(store, store.reservations(), new AttemptKey(first.batchId(), first.step(), 2)))
                    .isFalse();
            assertThat(atOnce(() -> reserve(store, store.reservations(), first)))
                    .containsOnlyOnce(true);
            assertThat(reserve(store, store.reservations(), first)).isFalse();
        }
    }

    @Test
    void oneDeathIsCountedOnceAndItsAttemptCanCommitNothing() {
        warehouse.execute("CREATE TABLE written (n int)");
        project.lading("migrate").succeeds();
        try (ControlStore store = store();
                Session old = warehouse.database().session();
                Session next = warehouse.database().session()) {
            Coordination.submit(store, project, "only");
            AttemptKey first = release(store);
            Reservations oldReservation = store.reservations();
            assertThat(reserve(store, oldReservation, first)).isTrue();
            Fences oldFences = new AttemptFences(old, oldReservation, first, "warehouse", List.of());
            oldFences.take(List.of("table written"));
            // With its session unknown, only the fence can stop it.
            warehouse.execute("UPDATE etl.lading_attempt SET session_id = NULL, lease_expires_at = reserved_at");

            List<AttemptKey> released = new ArrayList<>();
            Scheduler scheduler =
                    new Scheduler(store, Holder.CLUSTER, new CompositeMeterRegistry(), released::addAll, () -> {});
            for (int sweep = 0; sweep < 3; sweep++) {
                store.schedule().expireAttempts(Holder.CLUSTER);
                scheduler.advance();
            }
            assertThat(released).containsExactly(new AttemptKey(first.batchId(), "one", 2));
            assertThat(warehouse.row("SELECT losses, failures FROM etl.lading_step"))
                    .isEqualTo("1|0");
            assertThat(oldReservation.renew(first, LEASE)).isFalse();

            Reservations nextReservation = store.reservations();
            assertThat(reserve(store, nextReservation, released.get(0))).isTrue();
            Fences nextFences = new AttemptFences(next, nextReservation, released.get(0), "warehouse", List.of());
            nextFences.take(List.of("table written"));
            assertThatThrownBy(() -> oldFences.commit(new Batch().add(Sql.text("INSERT INTO written VALUES (1)"))))
                    .isInstanceOfSatisfying(DatabaseException.class, e -> assertThat(e.isGuard("fence"))
                            .isTrue());
            assertThatThrownBy(() -> oldFences.take(List.of("table other"))).hasMessageContaining("given up");
            nextFences.commit(new Batch().add(Sql.text("INSERT INTO written VALUES (2)")));
            assertThat(warehouse.rows("SELECT n FROM written")).containsExactly("2");

            oldReservation.counted(first, first.batchId(), "other", new RowCounts(5, 0, 0, 2, 0, 0, 0, 0));
            nextReservation.counted(released.get(0), first.batchId(), "items", new RowCounts(5, 0, 0, 5, 0, 0, 0, 0));
            oldReservation.counted(first, first.batchId(), "items", new RowCounts(5, 0, 0, 2, 0, 0, 0, 0));
            assertThat(warehouse.rows("SELECT load_name, rows_inserted FROM etl.lading_account"))
                    .containsExactly("items|5");
        }
    }

    @Test
    void aSessionThatARestoredStoreNamesAsLeftOverDoesNotEndItself() {
        try (Session session = warehouse.database().session()) {
            assertThat(session.endOther(session.id())).isTrue();
            assertThat(session.count(Sql.text("SELECT 1 AS n"))).isEqualTo(1);
        }
    }

    private ControlStore store() {
        pipeline("steps: {one: {sql: SELECT 1}}");
        project.lading("apply").succeeds();
        return new ControlStore(warehouse.login(), project.settings(), RIVALS);
    }

    private static AttemptKey release(ControlStore store) {
        List<AttemptKey> released =
                Coordination.readyEvents(store).stream().flatMap(List::stream).toList();
        assertThat(released).hasSize(1);
        return released.get(0);
    }

    private static boolean reserve(ControlStore store, Reservations reservation, AttemptKey key) {
        return reservation
                .reserve(
                        List.of(key),
                        store.runs().find(key.batchId()).orElseThrow(),
                        Nodes.Member.of("worker", Holder.CLUSTER, 1),
                        LEASE,
                        null)
                .isPresent();
    }

    private static <T> List<T> atOnce(Supplier<T> work) {
        CyclicBarrier start = new CyclicBarrier(RIVALS);
        List<CompletableFuture<T>> rivals = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> {
                            Io.get(start::await);
                            return work.get();
                        },
                        task -> new Thread(task).start()))
                .limit(RIVALS)
                .toList();
        return rivals.stream().map(rival -> Io.get(rival::get)).toList();
    }

    @Test
    void aStoreThatANewerLadingHasMigratedIsRefused() {
        pipeline("steps: {one: {sql: SELECT 1}}");
        project.lading("migrate").succeeds();
        for (String store : List.of("ledger", "control")) {
            warehouse.execute("UPDATE etl.lading_%s_history SET version = '999' WHERE version = '1'".formatted(store));
            project.lading("migrate").isRefused("The " + store + " store is at version 999", "Upgrade Lading.");
        }
        project.lading("worker").isRefused("Upgrade Lading.");
        project.lading("coordinator").isRefused("Upgrade Lading.");
    }

    @Test
    void aConnectionWhoseBreakWentUnreportedIsStillKnownAsLost() {
        try (Proxy proxy = Proxy.to(warehouse.login().url())) {
            Login login = warehouse.login();
            try (Database database = new Database(
                            new Login(proxy.reroute(login.url()), login.user(), login.password(), login.origin()),
                            warehouse.database().dialect(),
                            project.settings(),
                            1,
                            new OpeningGrace());
                    Session session = database.session()) {
                proxy.cutAll();
                session.rollBack();

                assertThatThrownBy(() -> session.execute(Sql.text("SELECT 1")))
                        .isInstanceOfSatisfying(DatabaseException.class, error -> assertThat(error.code())
                                .isEqualTo(ErrorCode.DB_DISCONNECTED));
            }
        }
    }

    @Test
    void aMigrationThatGetsNoConnectionIsAnOutageAndNoRefusal() {
        try (Database single = new Database(
                warehouse.login(), warehouse.database().dialect(), project.settings(), 1, new OpeningGrace())) {
            assertThatThrownBy(() -> Migrations.LEDGER.apply(single))
                    .hasMessageContaining("Cannot set up the ledger store")
                    .isInstanceOfSatisfying(DatabaseException.class, error -> assertThat(error.code())
                            .isEqualTo(ErrorCode.DB_UNAVAILABLE));
        }
    }

    @Test
    void ofAQueueOnlyItsHeadIsRead() {
        try (ControlStore store = store()) {
            List<Long> runs = Stream.of("a", "b", "c", "d")
                    .map(key -> Coordination.submit(store, project, key).batchId())
                    .toList();
            release(store);
            assertThat(store.schedule().foremostRuns()).extracting(Run::batchId).isEqualTo(runs.subList(0, 2));
        }
    }
}
