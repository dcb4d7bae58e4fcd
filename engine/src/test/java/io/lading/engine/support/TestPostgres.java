package io.lading.engine.support;

import io.lading.common.connection.Connections;
import io.lading.common.connection.Dialects;
import io.lading.common.database.Database;
import io.lading.common.database.Login;
import io.lading.common.database.Sql;
import io.lading.common.settings.Settings;
import io.lading.embedded.EmbeddedPostgres;
import io.lading.embedded.StateFolder;
import java.nio.file.Files;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** The one PostgreSQL that all tests share. It starts on first use and stops after the last test. */
public final class TestPostgres implements LauncherSessionListener {
    private static StateFolder state;
    private static EmbeddedPostgres postgres;

    static synchronized Login login() {
        if (postgres == null) {
            state = StateFolder.of(Io.get(() -> Files.createTempDirectory("lading-test")));
            postgres = new EmbeddedPostgres(state);
            // Nothing here has to outlast a power cut, and each test creates some hundred files.
            try (Database server = Dialects.open(login(), new Settings(Map.of()), 1)) {
                server.execute(Sql.text("ALTER SYSTEM SET fsync = off"));
                server.execute(Sql.text("SELECT pg_reload_conf()"));
            }
        }
        return Connections.warehouseLogin(new Settings(postgres.settings()), state.path());
    }

    @Override
    public void launcherSessionClosed(LauncherSession session) {
        if (postgres != null) {
            postgres.close();
            Io.get(() -> PathUtils.deleteDirectory(state.path().getParent()));
        }
    }
}
