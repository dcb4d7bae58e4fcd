package io.lading.common.database;

import static java.util.stream.Collectors.joining;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;

/** A pool of connections to one database, and the names that Lading uses there. */
public final class Database implements AutoCloseable {
    private static final Retry BRIEF_RETRY = Retry.of(
            "database",
            RetryConfig.custom()
                    .maxAttempts(5)
                    .intervalFunction(IntervalFunction.ofExponentialRandomBackoff(Duration.ofMillis(20), 2))
                    .retryOnException(e ->
                            e instanceof DatabaseException error && error.kind() == DatabaseException.Kind.TRANSIENT)
                    .build());

    private final Login login;
    private final Dialect dialect;
    private final String controlSchema;
    private final String stagingSchema;
    private final HikariDataSource pool;

    /** Connects at once, so that a wrong address or password is reported before any work starts. */
    public Database(Login login, Settings settings, int connections) {
        this.login = login;
        this.dialect = Dialects.forLogin(login);
        this.controlSchema = settings.controlSchema();
        this.stagingSchema = settings.stagingSchema();
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(login.url());
        config.setUsername(login.user());
        config.setPassword(login.password());
        config.setMaximumPoolSize(connections);
        config.setMinimumIdle(0);
        config.setConnectionTimeout(Duration.ofSeconds(10).toMillis());
        config.setConnectionInitSql(dialect.statement("start-session").render());
        dialect.driverProperties().forEach(config::addDataSourceProperty);
        try {
            this.pool = new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw cannotConnect(
                    e.getCause() instanceof SQLException cause ? cause : new SQLException(e.getMessage(), "08001"));
        } catch (RuntimeException e) {
            // The pool's own message repeats the URL, secrets and all.
            throw new UsageException("The database URL is not well formed. Check " + login.origin() + ".");
        }
    }

    public Dialect dialect() {
        return dialect;
    }

    public String controlSchema() {
        return controlSchema;
    }

    public String stagingSchema() {
        return stagingSchema;
    }

    public Session session() {
        try {
            return new Session(this, pool.getConnection());
        } catch (SQLException e) {
            throw cannotConnect(
                    e.getCause() instanceof SQLException cause ? cause : new SQLException(e.getMessage(), "08001"));
        }
    }

    /** Short work on a session of its own, repeated if it is a deadlock's victim. */
    public <T> T call(Function<Session, T> work) {
        return BRIEF_RETRY.executeSupplier(() -> {
            try (Session session = session()) {
                return work.apply(session);
            }
        });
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

    /** For people to read, with its bound values after it. */
    public String show(Sql sql) {
        Sql complete = complete(sql);
        return complete.render()
                + (complete.values().isEmpty()
                        ? ""
                        : "\n-- values: "
                                + complete.values().stream()
                                        .map(value -> (value instanceof UntypedText untyped
                                                        ? untyped.text()
                                                        : value.toString())
                                                .replaceAll("\\R", " "))
                                        .collect(joining(", ")));
    }

    @Override
    public void close() {
        pool.close();
    }

    DataSource dataSource() {
        return pool;
    }

    /** Fills the holes that any statement may have. */
    Sql complete(Sql sql) {
        return sql.with("etl", dialect.quote(controlSchema)).with("now", dialect.statement("now"));
    }

    void release(Connection connection, boolean spoiled) {
        if (spoiled) {
            pool.evictConnection(connection);
            return;
        }
        try {
            connection.close();
        } catch (SQLException e) {
            pool.evictConnection(connection);
        }
    }

    private DatabaseException cannotConnect(SQLException cause) {
        DatabaseException error = dialect.translate(cause);
        String problem = error.kind() == DatabaseException.Kind.LOGIN_REFUSED
                ? "The database at " + login.server() + " refused the login: "
                : "Cannot connect to the database at " + login.server() + ": ";
        return new DatabaseException(
                error.kind(), problem + error.getMessage() + "\nCheck " + login.origin() + ".", cause);
    }
}
