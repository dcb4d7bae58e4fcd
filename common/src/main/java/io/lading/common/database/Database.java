package io.lading.common.database;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import com.zaxxer.hikari.pool.HikariPool;
import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Secrets;
import io.lading.common.settings.Settings;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import javax.sql.DataSource;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A pool of connections to one database, and the names that Lading uses there. */
public final class Database implements Session.Pool {

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    /** For where the watchdog may not see sessions. */
    private static final Duration LONGEST_CONTROL_CALL = Duration.ofMinutes(5);

    private static final Retry BRIEF_RETRY = Retry.of(
            "database",
            RetryConfig.custom()
                    .maxAttempts(5)
                    .intervalFunction(IntervalFunction.ofExponentialRandomBackoff(Duration.ofMillis(20), 2))
                    .retryOnException(
                            e -> e instanceof DatabaseException error && error.code() == ErrorCode.DB_CONFLICT)
                    .build());

    private final Login login;
    private final Dialect dialect;
    private final String controlSchema;
    private final String stagingSchema;

    private final Use use;
    private final OpeningGrace grace;
    private final LongAdder conflicts = new LongAdder();
    private final HikariDataSource pool;
    private final @Nullable Watchdog watchdog;
    private final Map<Connection, SessionId> sessionIds = Collections.synchronizedMap(new WeakHashMap<>());

    /** What a pool is for. Its sessions show the server this name. */
    enum Use {
        WORK("lading"),
        CONTROL("lading control"),
        WATCHDOG("lading watchdog");

        private final String application;

        Use(String application) {
            this.application = application;
        }
    }

    /** Connects at once, so that a wrong address or password is reported before any work starts. */
    public Database(Login login, Dialect dialect, Settings settings, int connections, OpeningGrace grace) {
        this(login, dialect, settings, connections, grace, Use.WORK);
    }

    /** For the control store, whose transactions never wait for their client. */
    public static Database forControl(Login login, Dialect dialect, Settings settings, int connections) {
        return new Database(login, dialect, settings, connections, new OpeningGrace(), Use.CONTROL);
    }

    private Database(Login login, Dialect dialect, Settings settings, int connections, OpeningGrace grace, Use use) {
        Optional.ofNullable(login.password()).ifPresent(Secrets::remember);
        Secrets.rememberWithin(login.url());

        this.login = login;
        this.use = use;
        this.grace = grace;
        this.dialect = dialect;
        this.controlSchema = settings.controlSchema();
        this.stagingSchema = settings.stagingSchema();
        HikariConfig config = new HikariConfig();

        config.setMaximumPoolSize(connections);
        config.setMinimumIdle(0);
        // The pool would close a sound connection on a refused feature (0A000) or a full filegroup (1105).
        config.setExceptionOverride(new SQLExceptionOverride() {
            @java.lang.Override
            public SQLExceptionOverride.Override adjudicate(SQLException error) {
                return "0A000".equals(error.getSQLState()) || error.getErrorCode() == 1105
                        ? SQLExceptionOverride.Override.DO_NOT_EVICT
                        : SQLExceptionOverride.Override.CONTINUE_EVICT;
            }
        });
        config.setConnectionTimeout(CONNECT_TIMEOUT.toMillis());
        config.setConnectionInitSql(
                StringUtils.stripToNull(dialect.statement("start-session").render()));
        try {
            config.setDataSource(dialect.dataSource(login, use.application));
            this.pool = new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw cannotConnect(e);
        } catch (RuntimeException e) {
            // The pool's own message repeats the URL, secrets and all.
            throw new UsageException("The database URL is not well formed. Check " + login.origin() + ".");
        }
        this.watchdog = use == Use.WATCHDOG
                ? null
                : new Watchdog(
                        settings.lease(),
                        () -> new Database(login, dialect, settings, 1, new OpeningGrace(), Use.WATCHDOG));
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public String controlSchema() {
        return controlSchema;
    }

    @Override
    public String stagingSchema() {
        return stagingSchema;
    }

    @Override
    public Session session() {
        try {
            Connection connection = pool.getConnection();
            grace.opened();
            Session session = new Session(this, connection, prepare(connection));
            if (watchdog != null) {
                watchdog.watch(session);
            }
            return session;
        } catch (SQLException e) {
            throw cannotConnect(e);
        }
    }

    /** Short work on a session of its own, repeated if it is a deadlock's victim. */
    public <T> T call(Function<Session, T> work) {
        return BRIEF_RETRY.executeSupplier(() -> {
            try (Session session = session()) {
                return work.apply(session);
            } catch (DatabaseException e) {
                conflicts.add(e.code() == ErrorCode.DB_CONFLICT ? 1 : 0);
                throw e;
            }
        });
    }

    public LockWaits lockWaitsOf(Session session) {
        return new LockWaits(session, requireNonNull(watchdog));
    }

    /** How often a {@link #call} has been a deadlock's victim. */
    public long conflicts() {
        return conflicts.sum();
    }

    public <T> List<T> query(Sql sql, Row.Mapper<T> mapper) {
        return call(session -> session.query(sql, mapper));
    }

    public <T> Optional<T> first(Sql sql, Row.Mapper<T> mapper) {
        return call(session -> session.first(sql, mapper));
    }

    public long execute(Sql sql) {
        return call(session -> session.execute(sql));
    }

    public boolean tryRun(Batch batch) {
        return call(session -> session.tryRun(batch));
    }

    /** Like {@link #tryRun}, where a key that another has just inserted is a lost race too. */
    public boolean tryInsert(Batch batch) {
        return tryInsert(batch, row -> true).isPresent();
    }

    /** Empty if the race is lost; else the rows of the query that the batch starts with. */
    public <T> Optional<List<T>> tryInsert(Batch batch, Row.Mapper<T> mapper) {
        try {
            return Optional.of(call(session -> session.query(batch, mapper)));
        } catch (DatabaseException e) {
            if (e.code() == ErrorCode.DB_STATE_CHANGED || e.code() == ErrorCode.DB_DUPLICATE_KEY) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Deletes in small transactions, and returns the rows deleted. */
    public long deleteGradually(String ownTable, Sql condition) {
        return call(new GradualDelete(Sql.of("{etl}.{}", Sql.text(ownTable)), condition)::run);
    }

    @Override
    public String show(Sql sql) {
        return complete(sql).show();
    }

    @Override
    public void close() {
        if (watchdog != null) {
            watchdog.close();
        }
        pool.close();
    }

    DataSource dataSource() {
        return pool;
    }

    @Override
    public Sql complete(Sql sql) {
        return sql.with("etl", dialect.quote(controlSchema))
                .with("now", dialect.statement("now"))
                .with("page_locks", dialect.statement("page-locks"));
    }

    @Override
    public void release(Session session, Connection connection, boolean spoiled) {
        if (watchdog != null) {
            watchdog.forget(session);
        }
        if (spoiled) {
            pool.evictConnection(connection);
            return;
        }
        try {
            if (session.wasReset()) {
                // The server gives it a new login time.
                sessionIds.remove(connection.unwrap(Connection.class));
            }
            connection.close();
        } catch (SQLException e) {
            pool.evictConnection(connection);
        }
    }

    private SessionId prepare(Connection pooled) throws SQLException {
        try {
            SessionId id = identify(pooled);
            if (use == Use.CONTROL) {
                pooled.setNetworkTimeout(Runnable::run, Math.toIntExact(LONGEST_CONTROL_CALL.toMillis()));
            }
            return id;
        } catch (SQLException e) {
            pool.evictConnection(pooled);
            throw e;
        }
    }

    /** Asked once for each connection, and under a timeout, since the watchdog needs the answer. */
    private SessionId identify(Connection pooled) throws SQLException {
        if (dialect.isReadOnly()) {
            return new SessionId(0, "");
        }
        Connection own = pooled.unwrap(Connection.class);
        SessionId known = sessionIds.get(own);
        if (known != null && !known.loginTime().isEmpty()) {
            return known;
        }
        try (Statement statement = pooled.createStatement()) {
            int usual = pooled.getNetworkTimeout();
            pooled.setNetworkTimeout(Runnable::run, Math.toIntExact(CONNECT_TIMEOUT.toMillis()));
            try (ResultSet row =
                    statement.executeQuery(dialect.statement("own-session").render())) {
                row.next();
                known = new SessionId(row.getInt("session_id"), row.getString("login_time"));
            }
            pooled.setNetworkTimeout(Runnable::run, usual);
        }
        sessionIds.put(own, known);
        return known;
    }

    /** The pool's error has a cause if the server gave one, and none if the wait ran out. */
    DatabaseException cannotConnect(Exception ofPool) {
        SQLException cause = ofPool.getCause() instanceof SQLException given
                ? given
                : new SQLException(ofPool.getMessage(), "08001");
        DatabaseException error = dialect.translate(cause);
        // A control store that is missing is being restored, which must not fail the steps that report to it.
        boolean isOutage = error.code() == ErrorCode.DB_DISCONNECTED
                || (dialect.mayBeFailover(cause) && grace.forgives(System.nanoTime()))
                || (use == Use.CONTROL && error.code() == ErrorCode.DB_REFUSED);
        String problem = error.code() == ErrorCode.DB_LOGIN_REFUSED
                ? "The database at " + login.server() + " refused the login: "
                : "Cannot connect to the database at " + login.server() + ": ";
        return new DatabaseException(
                isOutage ? ErrorCode.DB_UNAVAILABLE : error.code(),
                problem + error.getMessage() + "\nCheck " + login.origin() + ".",
                cause);
    }
}
