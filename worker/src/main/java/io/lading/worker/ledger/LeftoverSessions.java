package io.lading.worker.ledger;

import static java.util.stream.Collectors.joining;

import io.lading.common.control.Reservations;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends the database sessions of attempts that were given up on: a frozen process would hold their locks for ever. */
final class LeftoverSessions {
    private static final Logger LOG = LoggerFactory.getLogger(LeftoverSessions.class);
    private static final Duration LONGEST_LOCK_WAIT = Duration.ofSeconds(30);

    private final Session session;
    private final Reservations reservations;
    private final List<Reservations.Leftover> survivors = new ArrayList<>();

    LeftoverSessions(Session session, Reservations reservations) {
        this.session = session;
        this.reservations = reservations;
    }

    Reservations.SessionId ownSession() {
        return session.first(
                        session.dialect().statement("own-session"),
                        row -> new Reservations.SessionId(row.integer("session_id"), row.text("login_time")))
                .orElseThrow();
    }

    void end(List<String> fences) {
        for (Reservations.Leftover leftover : reservations.leftovers()) {
            if (Collections.disjoint(leftover.fences(), fences)) {
                continue;
            }
            if (end(leftover.session())) {
                reservations.forget(leftover);
            } else {
                survivors.add(leftover);
                session.spoil();
                session.execute(session.dialect()
                        .statement("set-lock-timeout")
                        .with("milliseconds", Sql.number(LONGEST_LOCK_WAIT.toMillis())));
            }
        }
    }

    DatabaseException explain(DatabaseException error) {
        if (survivors.isEmpty() || error.kind() != DatabaseException.Kind.TRANSIENT) {
            return error;
        }
        return error.in(
                survivors.stream()
                                .map(leftover -> "Session " + leftover.session().id() + " of " + leftover.worker())
                                .collect(joining(", "))
                        + " may still hold the locks of an earlier attempt, and this login may not end it. End it, then resume");
    }

    /** False if it may still be there. */
    private boolean end(Reservations.SessionId leftover) {
        Function<String, Sql> statement =
                name -> session.dialect().statement(name).with("session_id", Sql.number(leftover.id()));
        List<Optional<String>> loginTimes = session.query(
                statement.apply("session-login-time"), row -> Optional.ofNullable(row.textOrNull("login_time")));
        if (!loginTimes.contains(Optional.of(leftover.loginTime()))) {
            return !leftover.loginTime().isEmpty() && !loginTimes.contains(Optional.<String>empty());
        }
        try {
            session.execute(statement.apply("end-session"));
            return true;
        } catch (DatabaseException e) {
            LOG.warn("Session {} of an earlier attempt could not be ended: {}", leftover.id(), e.getMessage());
            return false;
        }
    }
}
