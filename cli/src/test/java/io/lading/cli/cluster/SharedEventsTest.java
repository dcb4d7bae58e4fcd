package io.lading.cli.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Coordination;
import io.lading.cli.support.Started;
import io.lading.cli.support.Topics;
import io.lading.common.control.AttemptKey;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Nodes;
import io.lading.common.control.Run;
import io.lading.common.event.Broker;
import io.lading.common.event.StepEvent;
import io.lading.common.settings.Settings;
import io.lading.common.text.Json;
import io.lading.common.trial.Barrier;
import io.lading.coordinator.schedule.UnclaimedSteps;
import io.lading.engine.support.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Events that name several steps. */
class SharedEventsTest extends Contract {

    @Test
    void onlyStepsThatWereBriefShareEventsAndEachWorkerHasOne() {
        try (ControlStore store = storeWithSteps(10)) {
            run().succeeds();
            warehouse.execute(
                    "UPDATE etl.lading_attempt SET finished_at = reserved_at",
                    "UPDATE etl.lading_attempt SET finished_at = '2999-01-01' WHERE step_name IN ('s3', 's4')",
                    "DELETE FROM etl.lading_attempt WHERE step_name = 's5'");
            assertThat(release(store, 3))
                    .map(event -> event.stream().map(AttemptKey::step).collect(joining(" ")))
                    .containsExactlyInAnyOrder("s3", "s4", "s5", "s0 s1", "s2 s6", "s7 s8", "s9");
        }
    }

    /** No coordinator runs, so no sweep makes up for a step that is dropped. */
    @Test
    void aWorkerPassesOnTheStepsThatItHasNoSlotFor() {
        try (ControlStore store = storeWithSteps(5);
                Barrier barrier = new Barrier(warehouse, "ran", "n = 1")) {
            List<AttemptKey> steps =
                    release(store, 1).stream().flatMap(List::stream).toList();
            // So that the worker never finds them overdue, and takes them from the store.
            warehouse.execute("UPDATE etl.lading_step SET changed_at = '2999-01-01'");
            project.set("LADING_WORKER_SLOTS", "2");
            cluster("worker");
            Topics topics =
                    new Topics(project.settings().get(Settings.KAFKA_SERVERS).orElseThrow());
            // The repeat rolls back the reservation that it shares with the first.
            List<AttemptKey> offered =
                    Stream.concat(Stream.of(steps.get(0)), steps.stream()).toList();
            // A new consumer group misses what is sent before it has its partitions.
            Waits.patiently().until(() -> {
                topics.send(Broker.STEP_READY, Json.write(StepEvent.of(store.id(), offered)));
                return !warehouse
                        .rows("SELECT step_name FROM etl.step_attempts")
                        .isEmpty();
            });

            Waits.patiently().untilAsserted(() -> assertThat(topics.read(Broker.STEP_READY, 1000))
                    .map(event -> StepEvent.read(event, store.id()))
                    .contains(steps.subList(2, 5)));
            assertThat(warehouse.rows("SELECT step_name FROM etl.step_attempts"))
                    .containsExactlyInAnyOrder(steps.get(0).step(), steps.get(1).step());
            barrier.open();
            awaitRows("SELECT COUNT(*) FROM etl.step_attempts WHERE outcome = 'COMPLETED'", "5");
            assertThat(warehouse.row("SELECT COUNT(*) FROM ran")).isEqualTo("5");
        }
    }

    @Test
    void briefStepsRunOnceWhenTheirWorkerDiesAmongThem() {
        warehouse.execute("CREATE TABLE ran (batch bigint, n int)");
        pipeline(IntStream.range(0, 30)
                .mapToObj(step ->
                        "  s%d: {sql: \"INSERT INTO ran VALUES (:batch_id, %1$d)\", writes: []}".formatted(step))
                .collect(joining("\n", "steps:\n", "\n")));
        run().succeeds();
        warehouse.execute("UPDATE etl.lading_attempt SET finished_at = reserved_at");
        project.set("LADING_WORKER_SLOTS", "2");
        cluster("coordinator");
        try (Barrier barrier = new Barrier(warehouse, "ran", "n >= 10")) {
            Started worker = project.start("worker");
            CompletableFuture<Call> second = runInBackground();
            barrier.awaitWriter();
            worker.kill();
            barrier.open();
            project.serveHere("worker");
            second.join().succeeds();
        }
        assertThat(warehouse.row("SELECT COUNT(*), COUNT(DISTINCT n) FROM ran WHERE batch = 2"))
                .isEqualTo("30|30");
    }

    @Test
    void theSweepRepeatsAsManyAsCouldStartAndTakesBackThoseThatNoSlotIsFreeFor() {
        try (ControlStore store = storeWithSteps(5)) {
            List<AttemptKey> steps =
                    release(store, 1).stream().flatMap(List::stream).toList();
            Run run = store.runs().find(steps.get(0).batchId()).orElseThrow();
            Nodes.Member worker = store.nodes().alive().get(0);
            Consumer<AttemptKey> start = key -> assertThat(
                            store.reservations().reserve(List.of(key), run, worker, Duration.ofMinutes(5), null))
                    .isPresent();
            warehouse.execute(
                    "UPDATE etl.lading_node SET slots = 3", "UPDATE etl.lading_step SET changed_at = '2000-01-01'");
            List<AttemptKey> repeated = new ArrayList<>();
            UnclaimedSteps unclaimed = new UnclaimedSteps(store, Holder.CLUSTER, repeated::addAll);
            start.accept(steps.get(0));
            unclaimed.sweep();
            assertThat(repeated).containsExactlyElementsOf(steps.subList(1, 3));

            repeated.forEach(start);
            unclaimed.sweep();
            assertThat(repeated).hasSize(2);
            assertThat(warehouse.rows("SELECT step_name, attempts FROM etl.step_control WHERE step_status = 'PENDING'"))
                    .containsExactlyInAnyOrder("s3|0", "s4|0");
            warehouse.execute("UPDATE etl.lading_node SET slots = 8");
            assertThat(Coordination.readyEvents(store).stream().flatMap(List::stream))
                    .containsExactlyElementsOf(steps.subList(3, 5));
        }
    }

    @Test
    void theSweepRepeatsTheMostUrgentFirst() {
        pipeline(
                "steps: {a: {sql: SELECT 1}, b: {sql: SELECT 1}, c: {sql: SELECT 1, after: [b]}, d: {sql: SELECT 1, priority: 5}}");
        project.lading("apply").succeeds();
        try (ControlStore store = new ControlStore(warehouse.login(), project.settings(), 1)) {
            release(store, 1);
            warehouse.execute("UPDATE etl.lading_step SET changed_at = '2000-01-01'");
            List<AttemptKey> repeated = new ArrayList<>();
            new UnclaimedSteps(store, Holder.CLUSTER, repeated::addAll).sweep();
            assertThat(repeated).map(AttemptKey::step).containsExactly("d", "b", "a");
        }
    }

    private ControlStore storeWithSteps(int count) {
        warehouse.execute("CREATE TABLE ran (n int)");
        pipeline(IntStream.range(0, count)
                .mapToObj(step -> "  s%d: {sql: INSERT INTO ran VALUES (1), writes: []}".formatted(step))
                .collect(joining("\n", "steps:\n", "\n")));
        project.lading("apply").succeeds();
        return new ControlStore(warehouse.login(), project.settings(), 1);
    }

    /** The events of a new run, with so many further workers of 8 slots. */
    private List<List<AttemptKey>> release(ControlStore store, int workers) {
        IntStream.range(0, workers)
                .forEach(i -> store.nodes().renew(Nodes.Member.of("w" + i, Holder.CLUSTER, 8), Duration.ofMinutes(5)));
        Coordination.submit(store, project, "only");
        return Coordination.readyEvents(store);
    }
}
