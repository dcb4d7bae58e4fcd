package io.lading.engine.dialect;

import io.lading.common.database.Session;
import io.lading.common.error.UsageException;
import io.lading.engine.write.LoadDialect;

/** The one place that names the databases which loads write to. */
public final class LoadDialects {
    private LoadDialects() {}

    public static LoadDialect of(Session session) {
        return switch (session.dialect().name()) {
            case "sqlserver" -> new SqlServerLoads(session.dialect(), session);
            case "postgresql" -> new PostgreSqlLoads(session.dialect(), session);
            default ->
                throw new UsageException(
                        "Loads cannot write to " + session.dialect().name() + ".");
        };
    }
}
