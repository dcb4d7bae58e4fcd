package io.lading.benchmark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.zaxxer.hikari.HikariDataSource;
import io.lading.common.database.Login;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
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
