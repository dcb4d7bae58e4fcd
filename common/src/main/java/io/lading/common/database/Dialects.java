package io.lading.common.database;

import io.lading.common.database.postgresql.PostgreSqlDialect;
import io.lading.common.database.sqlserver.SqlServerDialect;
import io.lading.common.error.UsageException;
import java.util.List;

/** The one place that names the dialects. */
public final class Dialects {
    private static final List<Dialect> ALL = List.of(new SqlServerDialect(), new PostgreSqlDialect());

    private Dialects() {}

    public static List<String> names() {
        return ALL.stream().map(Dialect::name).toList();
    }

    public static Dialect forLogin(Login login) {
        return ALL.stream()
                .filter(dialect -> login.url().startsWith("jdbc:" + dialect.name() + ":"))
                .findFirst()
                .orElseThrow(() ->
                        new UsageException("A database URL starts with jdbc:sqlserver:// or jdbc:postgresql://. Check "
                                + login.origin() + "."));
    }
}
