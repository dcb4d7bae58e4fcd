package io.lading.common.database;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection, used by one thread. Only {@link #cancel} may be called from another. */
public final class Session implements DriverSession, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Session.class);

    private final Pool database;
    private final Connection connection;
    private final SessionId id;
    private final Pulse pulse = new Pulse();
    private volatile @Nullable Statement running;
    private volatile boolean cancelled;
    private final List<Session> companions = new CopyOnWriteArrayList<>();
    private boolean inTransaction;
    private boolean spoiled;
    private boolean hasEndedWork;
    private boolean wasReset;

    /** Takes each result set of a statement as it arrives. */
    @FunctionalInterface
    public interface ResultReader {
        void read(ResultSet result) throws SQLException;
    }

    /** Where sessions come from, and go back to. */
    public interface Pool extends AutoCloseable {
        Dialect dialect();

        String controlSchema();

        String stagingSchema();

        Session session();

        /** Fills the holes that any statement may have. */
        Sql complete(Sql sql);

        /** For people to read, with its bound values after it. */
        String show(Sql sql);

        void release(Session session, Connection connection, boolean spoiled);

        @Override
        void close();
    }

    Session(Pool database, Connection connection, SessionId id) {
        this.database = database;
        this.id = id;
        this.connection = connection;
    }

    public Pool database() {
        return database;
    }

    public SessionId id() {
        return id;
    }

    public Dialect dialect() {
        return database.dialect();
    }

    public <T> List<T> query(Sql sql, Row.Mapper<T> mapper) {
        List<T> rows = new ArrayList<>();
        execute(sql, collector(mapper, rows));
        return rows;
    }

    /** Like {@link #run}, and returns the rows of the query that the batch starts with. */
    public <T> List<T> query(Batch batch, Row.Mapper<T> mapper) {
        List<T> rows = new ArrayList<>();
        AtomicBoolean isFirst = new AtomicBoolean(true);
        run(batch, result -> {
            if (isFirst.getAndSet(false)) {
                collector(mapper, rows).read(result);
            }
        });
        return rows;
    }

    public <T> Optional<T> first(Sql sql, Row.Mapper<T> mapper) {
        return query(sql, mapper).stream().findFirst();
    }

    @Override
    public long count(Sql sql) {
        return first(sql, row -> row.count("n")).orElseThrow();
    }

    /** Whether the query, which starts with SELECT, finds a row. */
    public boolean exists(Sql query) {
        return count(Sql.of("SELECT CASE WHEN EXISTS ({}) THEN 1 ELSE 0 END AS n", query)) == 1;
    }

    @Override
    public long execute(Sql sql) {
        return execute(sql, result -> {});
    }

    /** Every result is read to its end: SQL Server's driver drops an error that follows an unread one. */
    public long execute(Sql sql, ResultReader reader) {
        return execute(sql, reader, true);
    }

    private long execute(Sql sql, ResultReader reader, boolean mayKeepPlan) {
        Sql complete = database.complete(sql);
        String text = complete.render();
        boolean isPrepared = complete.isPrepared();
        hasEndedWork = false;
        // Without values the statement is a plain one, so that its SET options and temporary tables outlast it.
        try (Statement statement = isPrepared ? connection.prepareStatement(text) : connection.createStatement()) {
            pulse.enter();
            running = statement;
            checkNotCancelled();
            statement.setFetchSize(complete.rowsPerFetch());
            if (statement instanceof PreparedStatement prepared && isPrepared) {
                if (!mayKeepPlan) {
                    dialect().keepNoPlan(prepared);
                }
                BoundValues.bind(prepared, complete.values(), dialect());
                return drain(statement, prepared.execute(), reader);
            }
            statement.setEscapeProcessing(false);
            return drain(statement, statement.execute(text), reader);
        } catch (SQLException e) {
            LOG.debug("Failed: {}", text);
            throw translate(e).during(text);
        } finally {
            pulse.leave();
            running = null;
        }
    }

    /** Starts a query whose rows the caller pulls. The session is good for nothing else afterwards. */
    public Cursor open(Sql sql) {
        Sql complete = database.complete(sql);
        spoil();
        try {
            pulse.enter();
            if (dialect().streamsOnlyInTransaction()) {
                connection.setAutoCommit(false);
            }
            PreparedStatement statement = connection.prepareStatement(complete.render());
            running = statement;
            checkNotCancelled();
            statement.setFetchSize(complete.rowsPerFetch());
            BoundValues.bind(statement, complete.values(), dialect());
            statement.execute();
            return new Cursor(statement.getResultSet(), pulse, this::translate);
        } catch (SQLException e) {
            throw translate(e).during(complete.render());
        } finally {
            pulse.leave();
        }
    }

    /** Hands over each row of a query as it arrives. Unlike {@link #open}, it leaves the session fit for more. */
    public <T> void stream(Sql sql, Cursor.Reading<T> reading, Consumer<T> taker) {
        stream(sql, result -> {}, reading, taker);
    }

    public <T> void stream(Sql sql, ResultReader beforeRows, Cursor.Reading<T> reading, Consumer<T> taker) {
        Runnable read = () -> execute(
                sql,
                result -> {
                    beforeRows.read(result);
                    while (pulse.advance(result)) {
                        checkNotCancelled();
                        taker.accept(reading.of(result));
                    }
                },
                false);
        if (dialect().streamsOnlyInTransaction() && !inTransaction) {
            transaction(read);
        } else {
            read.run();
        }
    }

    /** A further session, which is cancelled with this one. */
    public Session companion(Pool other) {
        Session companion = other.session();
        companions.add(companion);
        if (cancelled) {
            companion.cancel();
        }
        return companion;
    }

    /** Runs the batch in the open transaction or, outside one, as a transaction of its own. */
    public void run(Batch batch) {
        run(batch, result -> {});
    }

    void run(Batch batch, ResultReader reader) {
        try {
            execute(dialect().render(batch, !inTransaction), reader);
            hasEndedWork = inTransaction && batch.endsWork();
        } catch (DatabaseException e) {
            if (!inTransaction) {
                rollBack();
            }
            throw e;
        }
    }

    /** Like {@link #run}, but a guard's refusal is a lost race, not an error. */
    public boolean tryRun(Batch batch) {
        try {
            run(batch);
            return true;
        } catch (DatabaseException e) {
            if (e.code() == ErrorCode.DB_STATE_CHANGED) {
                return false;
            }
            throw e;
        }
    }

    public void transaction(Runnable work) {
        withDriver(driver -> driver.setAutoCommit(false));
        inTransaction = true;
        boolean committed = false;
        try {
            work.run();
            withDriver(Connection::commit);
            committed = true;
        } finally {
            inTransaction = false;
            try {
                pulse.enter();
                if (!committed) {
                    connection.rollback();
                }
                connection.setAutoCommit(true);
            } catch (SQLException e) {
                spoiled = true;
            } finally {
                pulse.leave();
            }
        }
    }

    /** Ends any transaction that SQL text has left open. */
    public void rollBack() {
        try (Statement statement = connection.createStatement()) {
            pulse.enter();
            statement.execute(dialect().statement("roll-back").render());
        } catch (SQLException e) {
            spoiled = true;
        } finally {
            pulse.leave();
        }
    }

    @Override
    public void withDriver(DriverWork work) {
        try {
            pulse.enter();
            work.run(connection);
        } catch (SQLException e) {
            throw translate(e);
        } finally {
            pulse.leave();
        }
    }

    @Override
    public void reset(DriverWork work) {
        wasReset = true;
        withDriver(work);
    }

    /** Streams rows into a table, inside the open transaction. */
    public void bulkCopy(Sql table, List<BulkColumn> columns, Iterator<@Nullable Object[]> rows) {
        dialect().bulkCopy(this, table, columns, pulse.feeding(rows));
    }

    /** Ends another session of this server. False if it may still be there. */
    public boolean endOther(SessionId other) {
        // A restored control store may name a session that has since been given other work.
        if (other.equals(id)) {
            return true;
        }

        Function<String, Sql> statement = name -> dialect().statement(name).with("session_id", Sql.number(other.id()));
        List<Optional<String>> loginTimes =
                query(statement.apply("session-login-time"), row -> Optional.ofNullable(row.textOrNull("login_time")));
        if (!loginTimes.contains(Optional.of(other.loginTime()))) {
            return !other.loginTime().isEmpty() && !loginTimes.contains(Optional.<String>empty());
        }
        try {
            execute(statement.apply("end-session"));
            return true;
        } catch (DatabaseException e) {
            if (e.code() == ErrorCode.DB_DISCONNECTED) {
                throw e;
            }
            LOG.warn("Session {} could not be ended: {}", other.id(), e.getMessage());
            return false;
        }
    }

    /** Stops the running statement, and refuses every later one. */
    public void cancel() {
        cancelled = true;
        companions.forEach(Session::cancel);
        Statement statement = running;
        if (statement != null) {
            try {
                statement.cancel();
            } catch (SQLException e) {
                LOG.debug("The statement could not be cancelled", e);
            }
        }
    }

    public void checkNotCancelled() {
        if (cancelled) {
            throw new LadingException(ErrorCode.STOPPED, "the work was cancelled");
        }
    }

    /**
     * Makes it fit for other work, or spoils it. False if it cannot be heard from, and so may still be at work.
     *
     * @param tidy true if it ran only Lading's own statements, and each to its end
     */
    public boolean cleanUp(boolean tidy) {
        try {
            if (dialect().isInTransaction(this)) {
                rollBack();
            }
            dialect().reset(this, tidy);
            return true;
        } catch (LadingException e) {
            spoil();
            return false;
        }
    }

    @Override
    public boolean hasEndedWork() {
        return hasEndedWork;
    }

    @Override
    public void spoil() {
        spoiled = true;
    }

    @Override
    public void close() {
        running = null;
        database.release(this, connection, spoiled || cancelled);
    }

    boolean wasReset() {
        return wasReset;
    }

    Pulse pulse() {
        return pulse;
    }

    boolean isCancelled() {
        return cancelled;
    }

    /** Closes the socket from another thread, so that the call that waits on it fails. */
    void abort() {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            LOG.debug("The connection could not be broken off", e);
        }
    }

    void limitWaits(Duration longest) {
        withDriver(driver ->
                driver.setNetworkTimeout(Runnable::run, (int) Math.min(Integer.MAX_VALUE, longest.toMillis())));
    }

    private <T> ResultReader collector(Row.Mapper<T> mapper, List<T> rows) {
        return result -> {
            Row row = new Row(result);
            while (pulse.advance(result)) {
                rows.add(mapper.map(row));
            }
        };
    }

    private DatabaseException translate(SQLException cause) {
        DatabaseException error = DriverErrors.translate(cause, dialect(), connection);
        spoiled |= error.code() == ErrorCode.DB_DISCONNECTED;
        return error;
    }

    private long drain(Statement statement, boolean firstIsResultSet, ResultReader reader) throws SQLException {
        long changed = 0;
        for (boolean isResultSet = firstIsResultSet; ; isResultSet = statement.getMoreResults()) {
            if (isResultSet) {
                try (ResultSet result = statement.getResultSet()) {

                    // The reader may wait for something else than the server.
                    pulse.leave();
                    reader.read(result);
                    while (pulse.advance(result)) {
                        checkNotCancelled();
                    }
                    pulse.enter();
                }
            } else {
                long count = statement.getLargeUpdateCount();
                if (count < 0) {
                    return changed;
                }
                changed += count;
                pulse.enter();
            }
        }
    }
}
