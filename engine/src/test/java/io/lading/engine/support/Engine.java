package io.lading.engine.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.connection.Dialects;
import io.lading.common.database.Database;
import io.lading.common.database.Login;
import io.lading.common.database.Sql;
import io.lading.common.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.mssqlserver.MSSQLServerContainer;
import org.testcontainers.utility.DockerImageName;

/** A database server that the contract suite runs on. */
public record Engine(String name, String serverUrl, String user, String password) {
    private static final String SQL_SERVER = "sqlserver";
    private static List<Engine> available;

    /** Both, unless -Dengine=postgresql or -Dengine=sqlserver names one. */
    public static synchronized List<Engine> available() {
        if (available == null) {
            String wanted = System.getProperty("engine", "");
            List<Engine> found = new ArrayList<>();
            if (!wanted.equals(SQL_SERVER)) {
                found.add(postgres());
            }
            if (!wanted.equals("postgresql")) {
                sqlServer()
                        .ifPresentOrElse(
                                found::add,
                                () -> System.out.println(
                                        "Skipped the contract suite on SQL Server: there is no Docker, and LADING_TEST_SQLSERVER_URL is not set."));
            }
            available = found;
        }
        assertThat(available).as("engines to test on").isNotEmpty();
        return available;
    }

    public static Engine postgres() {
        Login login = TestPostgres.login();
        return new Engine("postgresql", login.url(), login.user(), login.password());
    }

    public boolean isSqlServer() {
        return name.equals(SQL_SERVER);
    }

    /** Babelfish speaks T-SQL, but lacks some of SQL Server's features. */
    public boolean isRealSqlServer() {
        if (!isSqlServer()) {
            return false;
        }
        try (Database server = Dialects.open(login("master"), new Settings(Map.of()), 1)) {
            return server.first(Sql.text("SELECT CAST(SERVERPROPERTY('Babelfish') AS int) AS n"), row -> !row.flag("n"))
                    .orElseThrow();
        }
    }

    public <T> T pick(T onPostgres, T onSqlServer) {
        return isSqlServer() ? onSqlServer : onPostgres;
    }

    public Login login(String database) {
        return new Login(
                pick(serverUrl.replaceFirst("[^/]*$", database), serverUrl + ";databaseName=" + database),
                user,
                password,
                "the test");
    }

    /** One at a time: a server copies its template database under a lock. */
    public synchronized void administer(String statement) {
        try (Database server = Dialects.open(login(pick("postgres", "master")), new Settings(Map.of()), 1)) {
            server.execute(Sql.text(statement));
        }
    }

    @Override
    public String toString() {
        return name;
    }

    private static Optional<Engine> sqlServer() {
        Settings environment = new Settings(System.getenv());
        Optional<String> url = environment.get("LADING_TEST_SQLSERVER_URL");
        if (url.isPresent()) {
            return Optional.of(new Engine(
                    SQL_SERVER,
                    url.get(),
                    environment.get("LADING_TEST_SQLSERVER_USER").orElse(""),
                    environment.get("LADING_TEST_SQLSERVER_PASSWORD").orElse("")));
        }
        if (!DockerClientFactory.instance().isDockerAvailable()) {
            return Optional.empty();
        }
        MSSQLServerContainer container = new MSSQLServerContainer(DockerImageName.parse(MSSQLServerContainer.IMAGE)
                        .withTag(
                                environment.get("LADING_TEST_SQLSERVER_VERSION").orElse("2022") + "-latest"))
                .acceptLicense()
                .withEnv("MSSQL_AGENT_ENABLED", "true");
        container.start();
        return Optional.of(
                new Engine(SQL_SERVER, container.getJdbcUrl(), container.getUsername(), container.getPassword()));
    }
}
