package io.lading.common.database;

import io.lading.common.concurrent.Background;
import io.lading.common.error.LadingException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Breaks off a database's hung connections. No timeout can tell those from a statement that takes hours, so the server is
 * asked on another connection: if it waits for us while we wait for it, what lies between has failed.
 */
final class Watchdog implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final int LOOKS_PER_LEASE = 4;
    private static final int LOOKS_TO_BE_SURE = 3;

    private final Duration lease;
    private final Supplier<Session.Pool> opener;
    private final Map<Session, Sighting> sessions = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Background.threads("watchdog"));
    private volatile Session.@Nullable Pool probe;

    private record Sighting(long call, int timesHung) {}

    Watchdog(Duration lease, Supplier<Session.Pool> opener) {
        this.lease = lease;
        this.opener = opener;
        Background.every(
                lease.dividedBy(LOOKS_PER_LEASE), timer, "Watching connections", () -> sessions.forEach(this::look));
    }

    void watch(Session session) {
        sessions.put(session, new Sighting(0, 0));
    }

    void forget(Session session) {
        sessions.remove(session);
    }

    @Override
    public void close() {
        timer.shutdownNow();
        Optional.ofNullable(probe).ifPresent(Session.Pool::close);
    }

    private void look(Session session, Sighting last) {
        long call = session.pulse().call();
        boolean hung = call != 0
                && call == last.call()
                && (session.isCancelled() || ask(session, server -> waitsForUs(server, session.id())));
        Sighting now = new Sighting(call, hung ? last.timesHung() + 1 : 0);
        if (sessions.replace(session, last, now)
                && now.timesHung() >= LOOKS_TO_BE_SURE
                && session.pulse().call() == call) {
            LOG.warn(
                    "Breaking off the hung connection of session {}",
                    session.id().id());
            session.abort();
            // The server may never hear of it, and would keep the session's locks.
            ask(session, server -> server.endOther(session.id()));
        }
    }

    private boolean waitsForUs(Session server, SessionId id) {
        Dialect dialect = server.dialect();
        UnaryOperator<Sql> fill =
                statement -> statement.with("session_id", Sql.number(id.id())).with("login_time", id.loginTime());
        dialect.endFrozenControlSessions()
                .map(fill)
                .ifPresent(end -> server.execute(end.with("long_ago", dialect.later(lease.negated()))));
        return server.count(fill.apply(dialect.statement("waits-for-client"))) > 0;
    }

    private boolean ask(Session about, Predicate<Session> question) {
        return find(about, server -> Optional.of(question.test(server))).orElse(false);
    }

    /** Asks the session's server, on another connection. Empty if it cannot be asked. */
    <T> Optional<T> find(Session about, Function<Session, Optional<T>> question) {
        if (about.dialect().isReadOnly()) {
            return Optional.empty();
        }
        try (Session server = probe().session()) {
            server.limitWaits(lease);
            return question.apply(server);
        } catch (LadingException e) {
            LOG.debug("The server could not be asked about a session", e);
            return Optional.empty();
        }
    }

    private synchronized Session.Pool probe() {
        Session.Pool opened = probe != null ? probe : opener.get();
        probe = opened;
        return opened;
    }
}
