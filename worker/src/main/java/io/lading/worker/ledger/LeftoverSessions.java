package io.lading.worker.ledger;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.joining;

import io.lading.common.control.Reservations;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.error.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ends the database sessions of attempts that were given up on: a frozen process would hold their locks for ever. */
final class LeftoverSessions {

    private static final Duration LONGEST_LOCK_WAIT = Duration.ofSeconds(30);

    private final Session session;
    private final Reservations reservations;
    private final List<Reservations.Leftover> survivors = new ArrayList<>();
    private @Nullable List<Reservations.Leftover> seen;

    /** @param seen as the attempt was reserved, which spares its first fences a round trip */
    LeftoverSessions(Session session, Reservations reservations, List<Reservations.Leftover> seen) {
        this.seen = seen;
        this.session = session;
        this.reservations = reservations;
    }

    /** All in this database, since one may also hold locks on what it only read. */
    void end(String connection, List<String> fences) {
        List<Reservations.Leftover> leftovers = requireNonNullElseGet(seen, reservations::leftovers);
        seen = null;
        for (Reservations.Leftover leftover : leftovers) {
            if (leftover.fences().stream().noneMatch(fence -> fence.startsWith(connection + " "))) {
                continue;
            }
            if (session.endOther(leftover.session())) {
                reservations.forget(leftover);
            } else if (!Collections.disjoint(leftover.fences(), fences)) {
                survivors.add(leftover);
                session.spoil();
                session.execute(session.dialect()
                        .statement("set-lock-timeout")
                        .with("milliseconds", Sql.number(LONGEST_LOCK_WAIT.toMillis())));
            }
        }
    }

    DatabaseException explain(DatabaseException error) {
        if (survivors.isEmpty() || error.code() != ErrorCode.DB_CONFLICT) {
            return error;
        }
        return error.in(
                survivors.stream()
                                .map(leftover -> "Session " + leftover.session().id() + " of " + leftover.worker())
                                .collect(joining(", "))
                        + " may still hold the locks of an earlier attempt, and this login may not end it. End it, then resume");
    }
}
