package io.lading.common.control;

import io.lading.common.database.Database;
import io.lading.common.database.Login;
import io.lading.common.definition.Resources;
import io.lading.common.definition.StepOptions;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import io.lading.common.text.Suggestions;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The databases that steps work in, opened on first use. This is where references to secrets are resolved. */
public final class Connections implements AutoCloseable {
    private final Settings settings;
    private final int size;
    private final Map<Login, Database> open = new ConcurrentHashMap<>();

    public Connections(Settings settings, int size) {
        this.settings = settings;
        this.size = size;
    }

    public Settings settings() {
        return settings;
    }

    public Database get(String name, Resources resources, Path projectFolder) {
        return open.computeIfAbsent(
                login(name, resources, projectFolder, settings), login -> new Database(login, settings, size));
    }

    @Override
    public void close() {
        open.values().forEach(Database::close);
    }

    public static Login login(String name, Resources resources, Path projectFolder, Settings settings) {
        Resources.NamedConnection named = resources.connections().get(name);
        if (named == null) {
            if (!name.equals(StepOptions.WAREHOUSE)) {
                throw new UsageException("lading.yaml has no connection '" + name + "'"
                        + Suggestions.nearest(name, resources.connections().keySet()));
            }
            return ControlStore.login(settings, projectFolder);
        }
        return new Login(
                settings.resolve(named.url(), projectFolder),
                named.user() == null ? null : settings.resolve(named.user(), projectFolder),
                named.password() == null ? null : settings.resolve(named.password(), projectFolder),
                "the connection '" + name + "' in lading.yaml");
    }
}
