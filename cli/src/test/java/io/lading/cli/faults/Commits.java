package io.lading.cli.faults;

import io.lading.cli.support.Proxy;
import io.lading.common.database.Batch;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Counts the commits that processes send, as their proxies see them, and holds up the one that a fault has asked for. */
final class Commits {
    private final boolean sqlServer;
    private final Map<Member.Role, Integer> counts = new EnumMap<>(Member.Role.class);
    private final List<Trap> traps = new ArrayList<>();

    enum Moment {
        /** The request that would commit, or come last before the commit, has not reached the server. */
        BEFORE,
        /** The server has committed, and its reply has not reached the client. */
        AFTER,
        /** Before, in a transaction of several requests, so that the client holds locks. */
        MID_CHUNK,
        /** Before a chunk that is one request, so that the client holds nothing yet. */
        WHOLE_CHUNK
    }

    /** A commit that is held up until this is closed. */
    record Held(Member member, Proxy.Link link, CompletableFuture<Void> released) implements AutoCloseable {
        @Override
        public void close() {
            released.complete(null);
        }
    }

    private record Trap(Member.Role role, int ordinal, Moment moment, CompletableFuture<Optional<Held>> sprung) {}

    Commits(boolean sqlServer) {
        this.sqlServer = sqlServer;
    }

    /** The first commit of that kind from the given one on; empty if the run ends first. */
    synchronized CompletableFuture<Optional<Held>> trap(Member.Role role, int ordinal, Moment moment) {
        Trap trap = new Trap(role, ordinal, moment, new CompletableFuture<>());
        traps.add(trap);
        return trap.sprung();
    }

    /** Ends a run, and returns how many commits each role has sent in it. */
    synchronized Map<Member.Role, Integer> reset() {
        traps.forEach(trap -> trap.sprung().complete(Optional.empty()));
        traps.clear();
        Map<Member.Role, Integer> sent = Map.copyOf(counts);
        counts.clear();
        return sent;
    }

    /** Lading's guards are named in its requests, which tells the commits that matter from leases and reads. */
    Proxy.Tap tap(Member member, Proxy.Link link) {
        return new Proxy.Tap() {
            private volatile boolean idle;
            private volatile boolean begun;
            private volatile int ordinal = -1;
            private volatile int repliesToCommit;

            @Override
            public void request(String text) {
                boolean whole = sqlServer ? text.contains("BEGIN TRANSACTION;") : idle;
                boolean inTransaction = sqlServer ? !whole && !begun : begun;
                idle = false;
                begun = sqlServer && (begun || whole);
                boolean fenced = text.contains(Batch.GUARD_MARK + "fence");
                if (ordinal >= 0
                        || !(fenced
                                || Stream.of("reserve", "epoch", "signal")
                                        .anyMatch(guard -> text.contains(Batch.GUARD_MARK + guard)))) {
                    return;
                }
                ordinal = count(member.role());
                repliesToCommit = inTransaction ? 2 : 1;
                Set<Moment> moments = EnumSet.of(Moment.BEFORE);
                if (fenced && inTransaction) {
                    moments.add(Moment.MID_CHUNK);
                } else if (fenced && whole && text.contains("lading_load")) {
                    moments.add(Moment.WHOLE_CHUNK);
                }
                hold(member, link, ordinal, moments);
            }

            @Override
            public void reply(String text) {
                // PostgreSQL ends each reply with the state of its transaction.
                idle = text.endsWith("Z\u0005I");
                begun = text.endsWith("Z\u0005T");
                int committing = ordinal;
                boolean committed = committing >= 0 && (sqlServer ? --repliesToCommit == 0 : text.contains("COMMIT"));
                if (committed || idle) {
                    ordinal = -1;
                }
                if (committed) {
                    hold(member, link, committing, Set.of(Moment.AFTER));
                }
            }
        };
    }

    private synchronized int count(Member.Role role) {
        return counts.merge(role, 1, Integer::sum) - 1;
    }

    private void hold(Member member, Proxy.Link link, int ordinal, Set<Moment> moments) {
        take(member.role(), ordinal, moments).ifPresent(trap -> {
            Held held = new Held(member, link, new CompletableFuture<>());
            trap.sprung().complete(Optional.of(held));
            held.released().join();
        });
    }

    private synchronized Optional<Trap> take(Member.Role role, int ordinal, Set<Moment> moments) {
        Optional<Trap> due = traps.stream()
                .filter(trap -> trap.role() == role && trap.ordinal() <= ordinal && moments.contains(trap.moment()))
                .findFirst();
        due.ifPresent(traps::remove);
        return due;
    }
}
