package io.lading.common.control;

import io.lading.common.database.Database;
import io.lading.common.database.Dialect;
import java.util.List;

/**
 * Keeps the server's statistics in step with the tables of runs, steps and attempts. A plan that was made for a small table reads all of it, and autovacuum
 * looks only once a minute, in which time a new store can take thousands of runs.
 */
public final class Statistics {
    private final Database database;

    Statistics(Database database) {
        this.database = database;
    }

    /** Analyzes the tables that have doubled since they were last analyzed, and returns their names. */
    public List<String> refresh() {
        Dialect dialect = database.dialect();
        List<String> outgrown = dialect.outgrownTables()
                .map(query -> database.query(query.with("schema", database.controlSchema()), row -> row.text("name")))
                .orElse(List.of());
        outgrown.forEach(name -> database.execute(
                dialect.statement("analyze").with("table", dialect.quote(database.controlSchema(), name))));
        return outgrown;
    }
}
