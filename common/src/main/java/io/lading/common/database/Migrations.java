package io.lading.common.database;

import static java.util.Objects.requireNonNull;

import io.lading.common.definition.TableName;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.NewerStoreException;
import io.lading.common.error.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Brings one of Lading's two stores up to date. Any number of processes may do so at once. */
public enum Migrations {
    CONTROL("control", 2),
    LEDGER("ledger", 2);

    private static final Pattern CREATED = Pattern.compile("CREATE (?:TABLE|VIEW) \"\\$\\{etl}\"\\.(\\w+)");

    private final String store;
    private final int latestVersion;

    Migrations(String store, int latestVersion) {
        this.store = store;
        this.latestVersion = latestVersion;
    }

    public void apply(Database database) {
        try (Session session = database.session()) {
            // Starting Flyway takes a second, which a store that is up to date can do without.
            if (version(session) == latestVersion) {
                return;
            }
            // Flyway's own lock does not cover making the schema and the history table.
            session.spoil();
            SessionLock lock = new SessionLock(session, "lading.migrate");
            lock.acquire();
            if (version(session) == 0) {
                refuseForeignObjects(session);
            }
            new Catalog(session).ensureSchema(database.controlSchema());
            migrate(database);
            lock.release();
        }
    }

    /** Whether the store is in this database at all. */
    public boolean isPresent(Session session) {
        return version(session) > 0;
    }

    /** False where a command that only looks finds the store of an earlier release. */
    public boolean isCurrent(Session session) {
        return version(session) == latestVersion;
    }

    /** What a login needs to use the store, and to set it up or bring it up to date if that is still to be done. */
    public List<Right> rights(Session session) {
        String schema = session.database().controlSchema();
        Optional<String> existing = new Catalog(session).findSchema(schema);
        List<Right> use = existing.stream()
                .flatMap(name ->
                        Stream.of(Right.Kind.USE_SCHEMA, Right.Kind.USE_STORE).map(kind -> new Right(kind, name, null)))
                .toList();
        // Without those, its version cannot be read.
        if (Right.grantsLacking(session, use).isEmpty() && !isCurrent(session)) {
            return Stream.concat(
                            Right.toCreateIn(session, schema, List.of()).stream(),
                            Stream.of(new Right(Right.Kind.CREATE_VIEW, schema, null)))
                    .toList();
        }
        return use;
    }

    private int version(Session session) {
        if (session.dialect().isReadOnly()) {
            throw Dialect.cannotBeWritten();
        }
        if (new Catalog(session)
                .find(new TableName(session.database().controlSchema(), history()))
                .isEmpty()) {
            return 0;
        }
        Sql query =
                Sql.of("SELECT MAX(CAST(version AS int)) AS n FROM {etl}.{} WHERE success = '1'", Sql.text(history()));
        int version = (int) session.count(query);
        if (version > latestVersion) {
            throw new NewerStoreException(store, version, latestVersion);
        }
        return version;
    }

    private void migrate(Database database) {
        try {
            Flyway.configure()
                    .dataSource(database.dataSource())
                    .locations("classpath:" + folder(database))
                    .defaultSchema(database.controlSchema())
                    .createSchemas(false)
                    .table(history())
                    .placeholders(Map.of("etl", database.controlSchema()))
                    .baselineOnMigrate(true)
                    .baselineVersion("0")
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            SQLException error = ExceptionUtils.throwableOfType(e, SQLException.class);
            if (error != null) {
                DatabaseException known = error instanceof SQLTransientConnectionException
                        ? database.cannotConnect(error)
                        : database.dialect().translate(error).during(String.valueOf(e.getMessage()));
                throw known.in("Cannot set up the " + store + " store");
            }
            throw new LadingException(
                    ErrorCode.INVALID_SETUP, "Cannot set up the " + store + " store: " + e.getMessage(), e);
        }
    }

    private void refuseForeignObjects(Session session) {
        String schema = session.database().controlSchema();
        Catalog catalog = new Catalog(session);
        List<String> taken = CREATED.matcher(firstMigration(session.database()))
                .results()
                .flatMap(created -> catalog.find(new TableName(schema, created.group(1))).stream())
                .map(Table::toString)
                .toList();
        if (!taken.isEmpty()) {
            throw new UsageException("Lading did not create " + String.join(", ", taken)
                    + " and will not touch it. Set LADING_CONTROL_SCHEMA to another schema.");
        }
    }

    private String firstMigration(Session.Pool database) {
        try (InputStream in = Migrations.class.getResourceAsStream("/" + folder(database) + "/V1__" + store + ".sql")) {
            return new String(requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String folder(Session.Pool database) {
        return "io/lading/common/migration/" + store + "/" + database.dialect().name();
    }

    private String history() {
        return "lading_" + store + "_history";
    }
}
