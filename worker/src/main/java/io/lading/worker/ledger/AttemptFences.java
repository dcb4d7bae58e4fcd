package io.lading.worker.ledger;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.Reservations;
import io.lading.common.database.Batch;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.LogMeter;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.engine.api.Ledgers;
import io.lading.engine.spi.Fences;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An attempt's right to write. Taking a fence raises its token, and every transaction ends with a check that the token
 * is unchanged, so an attempt that has been given up on can commit nothing once its successor has started.
 */
public final class AttemptFences implements Fences {

    private static final SqlFile SQL = SqlFile.of(AttemptFences.class, "ledger");

    private final Session session;
    private final Reservations reservations;
    private final AttemptKey attempt;
    private final String connection;

    private final LeftoverSessions leftovers;
    private @Nullable LogMeter log;
    /** Sorted, so that all writers lock the rows in one order. */
    private final Map<String, Long> tokens = new TreeMap<>();

    public AttemptFences(
            Session session,
            Reservations reservations,
            AttemptKey attempt,
            String connection,
            List<Reservations.Leftover> seenLeftovers) {
        this.session = session;
        this.reservations = reservations;
        this.attempt = attempt;
        this.connection = connection;

        this.leftovers = new LeftoverSessions(session, reservations, seenLeftovers);
    }

    @Override
    public void take(Collection<String> resources) {
        List<String> wanted = resources.stream()
                .filter(resource -> !tokens.containsKey(resource))
                .distinct()
                .sorted()
                .toList();
        if (wanted.isEmpty()) {
            return;
        }
        leftovers.end(connection, inConnection(wanted.stream()));
        List<String> all = inConnection(Stream.concat(tokens.keySet().stream(), wanted.stream()));
        Map<String, Long> raised = new HashMap<>();
        Batch raise;
        do {
            // Read, confirm, then raise only from what was read: no lock is held while the control store is asked, and
            // an attempt that freezes after it has confirmed finds the token moved.
            // A crash that takes the raise back ends every session that it fenced.
            raise = new Batch().flushedLater();
            for (String resource : wanted) {
                long token = read(resource);
                raised.put(resource, token + 1);
                raise.guard(GUARD, ofFence("raise-fence", resource, token));
            }
            if (!reservations.confirm(attempt, session.id(), all)) {
                throw new LadingException(ErrorCode.STOPPED, "The attempt has been given up on.");
            }
        } while (!tryRaise(raise));
        tokens.putAll(raised);
    }

    /** Runs the batch, with the check as its last statements. */
    @Override
    public void commit(Batch batch) {

        if (log == null) {
            session.run(checked(batch));
        } else {
            log.run(checked(batch));
        }
    }

    /** From now on, and where the database tells. */
    public Optional<LogMeter> measureLog() {
        log = LogMeter.on(session).orElse(null);
        return Optional.ofNullable(log);
    }

    /** Words an error that another writer caused. */
    public DatabaseException explain(DatabaseException error) {
        if (error.isGuard(GUARD)) {
            return new DatabaseException(
                    ErrorCode.DB_CONFLICT,
                    "Another attempt has taken over " + String.join(" or ", tokens.keySet()) + ".",
                    error);
        }
        return leftovers.explain(error);
    }

    /** False if another attempt was quicker. */
    private boolean tryRaise(Batch raise) {
        boolean raised = session.tryRun(raise);
        if (!raised && session.exists(otherOwner())) {
            throw Ledgers.belongsToAnother(connection);
        }
        return raised;
    }

    private Sql ofFence(String statement, String resource, long token) {
        return SQL.get(statement)
                .with("resource", resource)
                .with("token", token)
                .with("other_owner", otherOwner());
    }

    /** Finds a row once another control store has adopted the ledger. */
    private Sql otherOwner() {
        return SQL.get("other-owner").with("store", reservations.store());
    }

    private Batch checked(Batch batch) {
        tokens.forEach((resource, token) -> batch.guard(GUARD, ofFence("check-fence", resource, token)));
        return batch;
    }

    private long read(String resource) {
        Sql query = SQL.get("fence").with("resource", resource);
        return session.first(query, row -> row.count("token")).orElseGet(() -> {
            try {
                session.execute(SQL.get("add-fence").with("resource", resource));
            } catch (DatabaseException e) {
                if (e.code() != ErrorCode.DB_DUPLICATE_KEY) {
                    throw e;
                }
            }
            return 0L;
        });
    }

    private List<String> inConnection(Stream<String> resources) {
        return resources.map(resource -> connection + " " + resource).toList();
    }
}
