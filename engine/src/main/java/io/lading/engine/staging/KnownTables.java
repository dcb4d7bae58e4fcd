package io.lading.engine.staging;

import io.lading.common.database.Catalog;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Load;
import io.lading.common.definition.TableName;
import java.util.Map;
import java.util.Optional;

/** What a load's SQL has to know of the database before it can be written. */
public interface KnownTables {
    Optional<Table> find(TableName name);

    /** The first column of a query, which is not run. */
    TableColumn describe(Sql query);

    /**
     * Asks the session's catalog.
     *
     * @param planned by their identity: tables that a plan takes to be there, because an earlier load would create them
     */
    static KnownTables in(Session session, Map<String, Table> planned) {
        return new KnownTables() {
            @Override
            public Optional<Table> find(TableName name) {
                return new Catalog(session).find(name).or(() -> Optional.ofNullable(planned.get(name.identity())));
            }

            @Override
            public TableColumn describe(Sql query) {
                return new Catalog(session).describe(query).get(0);
            }
        };
    }

    default Optional<Table> targetOf(Load load) {
        return load.hasTarget() ? find(load.target().table()) : Optional.empty();
    }
}
