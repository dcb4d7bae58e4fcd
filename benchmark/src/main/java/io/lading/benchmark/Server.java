package io.lading.benchmark;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.zaxxer.hikari.HikariDataSource;
import io.lading.common.database.Login;
import io.lading.common.settings.Settings;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.springframework.jdbc.core.JdbcTemplate;

/** A database, as a script would use it. */
final class Server implements AutoCloseable {
    private final Login login;
    private final HikariDataSource pool = new HikariDataSource();

    Server(Login login) {
        this.login = login;
        pool.setJdbcUrl(login.url());
        pool.setUsername(login.user());
        pool.setPassword(login.password());
        pool.setMaximumPoolSize(12);
        pool.setMinimumIdle(0);
    }

    Server at(String url) {
        return new Server(new Login(url, login.user(), login.password(), login.origin()));
    }

    Login login() {
        return login;
    }

    /** Those by which Lading takes it for its warehouse. */
    Map<String, String> settings() {
        return Map.of(
                Settings.DATABASE_URL,
                login.url(),
                Settings.DATABASE_USER,
                requireNonNullElse(login.user(), ""),
                Settings.DATABASE_PASSWORD,
                requireNonNullElse(login.password(), ""));
    }

    /** As PostgreSQL's own tools take it. The password is that in PGPASSWORD. */
    String uri() {
        return login.url().replaceFirst("jdbc:postgresql://", "postgresql://" + login.user() + "@");
    }

    /** A second database on it, which the project knows as the connection erp. */
    Server addSource(Bench bench) throws IOException {
        execute("CREATE DATABASE erp");
        Server source = bench.keep(at(login.url().replaceFirst("[^/]*$", "erp")));
        bench.write(
                "lading.yaml",
                "connections: {erp: {url: \"%s\", user: \"${env:%s}\", password: \"${env:%s}\"}}"
                        .formatted(source.login().url(), Settings.DATABASE_USER, Settings.DATABASE_PASSWORD));
        return source;
    }

    /** A keyed table of five columns, whose ids go up by the step. */
    void createMembers(String table, int rows, int step) {
        execute(
                "CREATE TABLE " + table
                        + " (id bigint PRIMARY KEY, name varchar(50), city varchar(30), balance numeric(12,2), modified_at timestamp)",
                "INSERT INTO " + table + " SELECT n * " + step
                        + ", 'Member ' || n, 'City ' || n % 500, n % 1000, timestamp '2025-01-01' + n * interval '1 second' FROM generate_series(1, "
                        + rows + ") n",
                "VACUUM ANALYZE " + table);
    }

    DataSource pool() {
        return pool;
    }

    void execute(String... statements) {
        Stream.of(statements).forEach(new JdbcTemplate(pool)::execute);
    }

    /** Each row's values between bars, a row to a line. */
    String text(String query) {
        return new JdbcTemplate(pool)
                .queryForList(query).stream()
                        .map(row -> row.values().stream().map(String::valueOf).collect(joining("|")))
                        .collect(joining("\n"));
    }

    long number(String query) {
        return Long.parseLong(text(query));
    }

    /** Between two columns of one row. */
    double seconds(String query) {
        return requireNonNull(new JdbcTemplate(pool)
                .queryForObject(
                        query,
                        (row, place) -> Duration.between(
                                                row.getTimestamp(1).toInstant(),
                                                row.getTimestamp(2).toInstant())
                                        .toNanos()
                                / 1e9));
    }

    void copy(Path csv, String table) throws IOException, SQLException {
        try (Connection connection = pool.getConnection();
                InputStream bytes = Files.newInputStream(csv)) {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY " + table + " FROM STDIN (FORMAT csv, HEADER)", bytes);
        }
    }

    void copyOut(String query, Path csv) throws IOException, SQLException {
        try (Connection connection = pool.getConnection();
                OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(csv))) {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("COPY (" + query + ") TO STDOUT (FORMAT csv, HEADER)", bytes);
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}
