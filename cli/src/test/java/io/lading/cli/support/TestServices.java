package io.lading.cli.support;

import io.lading.common.connection.Connections;
import io.lading.common.connection.Dialects;
import io.lading.common.database.Database;
import io.lading.common.database.Login;
import io.lading.common.database.Sql;
import io.lading.common.settings.Settings;
import io.lading.embedded.EmbeddedKafka;
import io.lading.embedded.EmbeddedPostgres;
import io.lading.embedded.StateFolder;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** The one PostgreSQL and the one Kafka that all tests share. They start on first use and stop after the last test. */
public final class TestServices implements LauncherSessionListener {
    private static StateFolder state;
    private static EmbeddedPostgres postgres;
    private static EmbeddedKafka kafka;

    static synchronized Login postgres() {
        if (postgres == null) {
            postgres = new EmbeddedPostgres(state());
            // Nothing here has to outlast a power cut, and each test creates some hundred files.
            try (Database server = Dialects.open(postgres(), new Settings(Map.of()), 1)) {
                server.execute(Sql.text("ALTER SYSTEM SET fsync = off"));
                server.execute(Sql.text("SELECT pg_reload_conf()"));
            }
        }
        return Connections.warehouseLogin(new Settings(postgres.settings()), state.path());
    }

    static synchronized Map<String, String> kafka() {
        if (kafka == null) {
            kafka = new EmbeddedKafka(state(), 0);
        }
        return kafka.settings();
    }

    /** A port on loopback that nothing listens on. */
    public static int freePort() {
        return Io.get(() -> {
            try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            }
        });
    }

    @Override
    public void launcherSessionClosed(LauncherSession session) {
        if (kafka != null) {
            kafka.close();
        }
        if (postgres != null) {
            postgres.close();
        }
        if (state != null) {
            Io.get(() -> PathUtils.deleteDirectory(state.path().getParent()));
        }
    }

    private static StateFolder state() {
        if (state == null) {
            state = StateFolder.of(Io.get(() -> Files.createTempDirectory("lading-test")));
        }
        return state;
    }
}
