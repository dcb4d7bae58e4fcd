package io.lading.cli.faults;

import io.lading.cli.support.Started;
import java.time.Instant;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;

/** What goes wrong between a process and its databases. */
final class NetworkFaults {
    private NetworkFaults() {}

    static Callable<Optional<Instant>> loseReply(Round round, SplittableRandom random) {
        return Fault.at(round, someRole(random), Commits.Moment.AFTER, random, held -> held.link()
                .cut());
    }

    static Callable<Optional<Instant>> cut(Round round, SplittableRandom random) {
        return Fault.at(round, someRole(random), Commits.Moment.BEFORE, random, held -> held.member()
                .proxy()
                .cutAll());
    }

    /** One connection while the leases are still renewed, or all of a process's. They stay hung until the run has ended. */
    static Callable<Optional<Instant>> hang(Round round, SplittableRandom random) {
        return Fault.at(
                round,
                someRole(random),
                random.nextBoolean() ? Commits.Moment.BEFORE : Commits.Moment.AFTER,
                random,
                held -> {
                    held.link().hang();
                    if (random.nextInt(3) == 0) {
                        held.member().proxy().hangAll();
                    }
                });
    }

    /** A frozen worker's chunk reaches the server after its step was taken over. Its session is hidden, so only the fence can stop it. */
    static Callable<Optional<Instant>> delayChunk(Round round, SplittableRandom random) {
        return Fault.at(
                round,
                Member.Role.WORKER,
                Commits.Moment.WHOLE_CHUNK,
                random,
                held -> ProcessFaults.whileFrozen(held, frozen -> {
                    hideSessionsWithoutLocks(round, frozen);
                    ProcessFaults.awaitSuccessors(round, frozen);
                    held.close();
                }));
    }

    /** As for a login that may not end sessions. One that holds locks would need a person then. */
    private static void hideSessionsWithoutLocks(Round round, Started worker) {
        round.cluster.control.execute(
                "UPDATE etl.lading_attempt SET session_id = NULL WHERE worker LIKE '%:" + worker.pid()
                        + ":%' AND session_id IN ("
                        + "«SELECT pid FROM pg_stat_activity WHERE state = 'idle'|SELECT session_id FROM sys.dm_exec_sessions WHERE open_transaction_count = 0»)");
    }

    private static Member.Role someRole(SplittableRandom random) {
        return random.nextInt(4) == 0 ? Member.Role.COORDINATOR : Member.Role.WORKER;
    }
}
