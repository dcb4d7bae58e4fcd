package io.lading.worker.ledger;

import io.lading.common.connection.Connections;
import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.Dialect;
import io.lading.common.database.Migrations;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Resources;
import io.lading.common.error.UsageException;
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
            SqlFile sql = statements(database.dialect());
            database.execute(sql.get("claim-ledger").with("store", store));
            if (!database.first(sql.get("owner"), row -> row.text("store_id"))
                    .orElseThrow()
                    .equals(store)) {
                throw new UsageException(
                        "The ledger in the connection '" + connection
                                + "' belongs to another control store. If that one is gone for good, run: lading migrate --adopt");
            }
            return database;
        });
    }

    /** Makes the ledger this control store's, whichever had it. */
    public void adopt(String connection, Resources resources, Path projectFolder) {
        Database database = connections.get(connection, resources, projectFolder);
        Migrations.LEDGER.apply(database);
        SqlFile sql = statements(database.dialect());
        database.tryRun(new Batch()
                .add(sql.get("raise-all-fences").with("store", store))
                .add(sql.get("adopt-ledger").with("store", store)));
    }

    @Override
    public void close() {
        connections.close();
    }

    static SqlFile statements(Dialect dialect) {
        return SqlFile.of(Ledgers.class, "ledger", dialect.name());
    }
}
