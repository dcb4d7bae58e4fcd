package io.lading.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Started;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Signals, and a person's cancel. */
final class ProcessFaults {
    private ProcessFaults() {}

    static Callable<Optional<Instant>> killAtCommit(
            Round round, Member.Role role, int ordinal, SplittableRandom random) {
        return Fault.at(
                round, role, random.nextBoolean() ? Commits.Moment.BEFORE : Commits.Moment.AFTER, ordinal, held -> {
                    held.member().kill();
                    held.link().cut();
                });
    }

    static Callable<Optional<Instant>> kill(Round round, Member.Role role, SplittableRandom random) {
        return Fault.at(round, role, Commits.Moment.BEFORE, random, held -> {
            held.close();
            Fault.last(Duration.ofMillis(random.nextInt(200)));
            held.member().kill();
        });
    }

    static Callable<Optional<Instant>> drainWorker(Round round, SplittableRandom random) {
        return Fault.at(round, Member.Role.WORKER, Commits.Moment.BEFORE, random, held -> {
            held.close();
            held.member().drain();
        });
    }

    /** It holds its chunk's locks, and its fences' rows too, until others have taken over all its steps. */
    static Callable<Optional<Instant>> freezeWorker(Round round, SplittableRandom random) {
        return Fault.at(
                round,
                Member.Role.WORKER,
                Commits.Moment.MID_CHUNK,
                random,
                held -> whileFrozen(held, frozen -> {
                    held.close();
                    List<String> successors = awaitSuccessors(round, frozen);
                    assertThat(successors)
                            .as("steps taken over from the frozen worker")
                            .isNotEmpty();
                    successors.stream()
                            .flatMap(later -> round.attempts("started_at, completed_at", later).stream())
                            .map(row -> row.replace("Z", "").split("\\|"))
                            .forEach(times -> assertThat(Duration.between(
                                            LocalDateTime.parse(times[0]), LocalDateTime.parse(times[1])))
                                    .as("a frozen worker stalls its successor for two leases at most")
                                    .isLessThanOrEqualTo(round.cluster.lease.multipliedBy(2)));
                }));
    }

    static Callable<Optional<Instant>> freezeCoordinator(Round round, SplittableRandom random) {
        return Fault.at(
                round,
                Member.Role.COORDINATOR,
                Commits.Moment.BEFORE,
                random,
                held -> whileFrozen(held, frozen -> {
                    Fault.last(round.cluster.lease.plusSeconds(1));
                }));
    }

    static Callable<Optional<Instant>> wakeZombieInNextRun(Round round, SplittableRandom random) {
        return Fault.at(
                round,
                Member.Role.WORKER,
                Commits.Moment.MID_CHUNK,
                random.nextInt(round.commits(Member.Role.WORKER) / 4),
                held -> whileFrozen(held, frozen -> {
                    held.close();
                    String cancelled = round.batchId();
                    round.cluster.project.lading("cancel", cancelled).succeeds();
                    round.trigger(round.day + "-again");
                    round.awaitAttempt("batch_id > " + cancelled);
                    Fault.last(Duration.ofMillis(random.nextInt(1000)));
                }));
    }

    /** Either may win. If the cancel does, the run is resumed. */
    static Callable<Optional<Instant>> cancelNearTheEnd(Round round, SplittableRandom random) {
        return Fault.at(
                round,
                Member.Role.WORKER,
                Commits.Moment.AFTER,
                round.commits(Member.Role.WORKER) - 1 - random.nextInt(6),
                held -> {
                    String run = round.batchId();
                    CompletableFuture<Call> cancel =
                            CompletableFuture.supplyAsync(() -> round.cluster.project.lading("cancel", run));
                    Fault.last(Duration.ofMillis(random.nextInt(150)));
                    held.close();
                    if (cancel.join().status() == 0) {
                        assertThat(round.runs())
                                .as("a cancel that succeeds holds")
                                .contains(run + "|CANCELLED");
                        round.cluster.project.lading("resume", run).succeeds();
                    } else {
                        cancel.join().isRefused("has ended already");
                    }
                });
    }

    static void whileFrozen(Commits.Held held, Consumer<Started> work) {
        Started frozen = held.member().process();
        frozen.signal("STOP");
        try {
            work.accept(frozen);
        } finally {
            frozen.signal("CONT");
        }
    }

    /** Waits until each step that the worker has is completed by a later attempt, and returns the conditions that find those. */
    static List<String> awaitSuccessors(Round round, Started worker) {
        return round
                .attempts("step_name, attempt + 1", "outcome = 'RUNNING' AND worker LIKE '%:" + worker.pid() + ":%'")
                .stream()
                .map(row -> "step_name = '" + row.replace("|", "' AND attempt >= "))
                .filter(later -> round.awaitAttempt(later + " AND outcome = 'COMPLETED'"))
                .toList();
    }
}
