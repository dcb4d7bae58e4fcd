package io.lading.engine.api;

import io.lading.common.connection.Connections;
import io.lading.common.database.Database;
import io.lading.common.database.Migrations;
import io.lading.common.database.Session;
import io.lading.common.definition.Resources;
import io.lading.common.error.UsageException;
import io.lading.engine.ledger.LoadLedger;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Opens the databases that steps write to, each with its ledger migrated and known to be this control store's. */
public final class Ledgers implements AutoCloseable {
    private final Connections connections;
    private final String store;
    private final Map<Database, Database> prepared = new ConcurrentHashMap<>();

    public Ledgers(Connections connections, String store) {
        this.connections = connections;
        this.store = store;
    }

    public Connections connections() {
        return connections;
    }

    public Database open(String connection, Resources resources, Path projectFolder) {
        return prepared.computeIfAbsent(connections.get(connection, resources, projectFolder), database -> {
            Migrations.LEDGER.apply(database);
            if (!database.call(session -> new LoadLedger(session).claim(store)).equals(store)) {
                throw belongsToAnother(connection);
            }
            return database;
        });
    }

    /** Like {@link #open}, and asks again whose it is. For work that takes no fence. */
    public Database openAnew(String connection, Resources resources, Path projectFolder) {
        prepared.remove(connections.get(connection, resources, projectFolder));
        return open(connection, resources, projectFolder);
    }

    public static UsageException belongsToAnother(String connection) {
        return new UsageException("The ledger in the connection '" + connection
                + "' belongs to another control store. If that one is gone for good, run: lading migrate --adopt");
    }

    /** Makes the ledger this control store's, whichever had it. */
    public void adopt(String connection, Resources resources, Path projectFolder) {
        Database database = connections.get(connection, resources, projectFolder);
        Migrations.LEDGER.apply(database);
        try (Session session = database.session()) {
            new LoadLedger(session).adopt(store);
        }
    }

    @Override
    public void close() {
        connections.close();
    }
}
