package io.lading.cli.faults;

import io.lading.engine.support.Engine;
import io.lading.engine.support.Io;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What the harness does to a run. */
enum Fault {
    WORKER_FROZEN(ProcessFaults::freezeWorker),
    DATABASE_CRASH(ServiceFaults::crashDatabase),
    CONNECTION_HUNG(NetworkFaults::hang),
    ZOMBIE_OF_CANCELLED_RUN(ProcessFaults::wakeZombieInNextRun),
    CONTROL_STORE_RESTORED(ServiceFaults::restoreControlStore),
    TOPICS_WIPED(ServiceFaults::wipeTopics),
    FENCED_CHUNK_ARRIVES_LATE(NetworkFaults::delayChunk),
    DEADLOCK(DataFaults::deadlock),
    CANCEL_RACING_COMPLETION(ProcessFaults::cancelNearTheEnd),

    SOURCE_TIMEOUT(DataFaults::lockSource),
    BROKER_DOWN(ServiceFaults::stopBroker),
    WORKER_KILLED((round, random) -> ProcessFaults.kill(round, Member.Role.WORKER, random)),
    TARGET_ROLLBACK(DataFaults::refuseRow),
    DATABASE_UNREACHABLE(ServiceFaults::hideDatabase),
    COORDINATOR_KILLED((round, random) -> ProcessFaults.kill(round, Member.Role.COORDINATOR, random)),
    WORKER_DRAINED(ProcessFaults::drainWorker),
    COORDINATOR_FROZEN(ProcessFaults::freezeCoordinator),

    /** The seed is the commit's number, so consecutive seeds go through them all. */
    WORKER_KILLED_AT_COMMIT((round, random) -> ProcessFaults.killAtCommit(
            round, Member.Role.WORKER, round.seed % round.commits(Member.Role.WORKER), random)),

    COORDINATOR_KILLED_AT_COMMIT((round, random) -> ProcessFaults.killAtCommit(
            round, Member.Role.COORDINATOR, round.seed / 4 % round.commits(Member.Role.COORDINATOR), random)),

    COMMIT_REPLY_LOST(NetworkFaults::loseReply),
    CONNECTIONS_CUT(NetworkFaults::cut),
    EVENTS_REPEATED_AND_REORDERED(ServiceFaults::replayEvents);

    /** It is set up before the run is triggered. What it returns then strikes, and says when; empty if it found no chance. */
    interface Arming {
        Callable<Optional<Instant>> arm(Round round, SplittableRandom random);
    }

    private final Arming arming;

    Fault(Arming arming) {
        this.arming = arming;
    }

    /** For each day: a fault that takes its turn by the seed, or a drawn one, and smaller ones beside it. */
    static List<List<Fault>> plan(int seed, Engine engine) {
        SplittableRandom random = new SplittableRandom(seed);
        // Only a server of the harness's own can be crashed or restored.
        List<Fault> large = EnumSet.range(WORKER_FROZEN, COORDINATOR_FROZEN).stream()
                .filter(fault -> !engine.isSqlServer() || (fault != DATABASE_CRASH && fault != CONTROL_STORE_RESTORED))
                .collect(Collectors.toList());
        List<Fault> small = List.copyOf(EnumSet.range(COMMIT_REPLY_LOST, EVENTS_REPEATED_AND_REORDERED));
        Fault first = large.remove(Math.floorMod(seed - 1, large.size()));
        Fault second = large.get(random.nextInt(large.size()));
        Fault beside = seed % 4 == 3
                ? COORDINATOR_KILLED_AT_COMMIT
                : small.get(random.nextInt(first == BROKER_DOWN || first == TOPICS_WIPED ? 2 : 3));
        return List.of(List.of(first, beside), List.of(second, WORKER_KILLED_AT_COMMIT));
    }

    Callable<Optional<Instant>> arm(Round round, SplittableRandom random) {
        return arming.arm(round, random);
    }

    /** Strikes while a commit, drawn from the run's first three quarters, is held up. */
    static Callable<Optional<Instant>> at(
            Round round,
            Member.Role role,
            Commits.Moment moment,
            SplittableRandom random,
            Consumer<Commits.Held> strike) {
        int reach = moment == Commits.Moment.MID_CHUNK ? round.commits(role) / 3 : round.commits(role) * 3 / 4;
        return at(round, role, moment, random.nextInt(reach), strike);
    }

    static Callable<Optional<Instant>> at(
            Round round, Member.Role role, Commits.Moment moment, int ordinal, Consumer<Commits.Held> strike) {
        CompletableFuture<Optional<Commits.Held>> trap = round.cluster.commits.trap(role, ordinal, moment);
        return () -> trap.join().map(held -> {
            Instant struck = Instant.now();
            try (held) {
                strike.accept(held);
            }
            return struck;
        });
    }

    /** How long a fault lasts, or waits to strike. Nothing is waited for this way. */
    static void last(Duration duration) {
        Io.get(() -> new CountDownLatch(1).await(duration.toMillis(), TimeUnit.MILLISECONDS));
    }
}
