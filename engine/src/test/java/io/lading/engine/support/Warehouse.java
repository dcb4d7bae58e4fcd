package io.lading.engine.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.connection.Dialects;
import io.lading.common.database.Catalog;
import io.lading.common.database.Database;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Login;
import io.lading.common.database.Sql;
import io.lading.common.definition.TableName;
import io.lading.common.settings.Settings;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;

/** A new, empty database for one test. */
public final class Warehouse implements AutoCloseable {
    /** It has to be quoted. */
    static final String USUAL_PREFIX = "dw-north-";

    private final Engine engine;
    private final String name;
    private final Database database;

    public Warehouse(Engine engine) {
        this(engine, USUAL_PREFIX);
    }

    public Warehouse(Engine engine, String prefix) {
        this.name = prefix + UUID.randomUUID().toString().substring(0, 8);
        this.engine = engine;
        engine.administer("CREATE DATABASE \"" + name + "\"");
        this.database = Dialects.open(login(), new Settings(Map.of()), 6);
    }

    public Engine engine() {
        return engine;
    }

    public String name() {
        return name;
    }

    public Login login() {
        return engine.login(name);
    }

    public Database database() {
        return database;
    }

    public Map<String, String> settings() {
        return Map.of(
                Settings.DATABASE_URL,
                login().url(),
                Settings.DATABASE_USER,
                engine.user(),
                Settings.DATABASE_PASSWORD,
                engine.password());
    }

    /** Each by itself. A type or literal that the dialects spell differently is written «postgresql|sqlserver». */
    public void execute(String... statements) {
        Stream.of(statements).forEach(statement -> database.execute(Sql.text(inDialect(statement))));
    }

    public String inDialect(String text) {
        return text.replaceAll("«([^|»]*)\\|([^»]*)»", engine.pick("$1", "$2"));
    }

    /** Each row's values between bars, spelled the same on every engine. */
    public List<String> rows(String query) {
        List<String> rows = new ArrayList<>();
        database.call(session -> session.execute(Sql.text(inDialect(query)), result -> {
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(spell(result, i));
                }
                rows.add(row.toString());
            }
        }));
        return rows;
    }

    public String row(String query) {
        List<String> rows = rows(query);
        assertThat(rows).as(query).hasSize(1);
        return rows.get(0);
    }

    public boolean has(String table) {
        return database.call(
                session -> new Catalog(session).find(TableName.parse(table)).isPresent());
    }

    @Override
    public void close() {
        database.close();
        // A session that is still ending keeps its database in use.
        Waits.patiently()
                .ignoreException(DatabaseException.class)
                .untilAsserted(
                        () -> engine.administer("DROP DATABASE \"" + name + engine.pick("\" WITH (FORCE)", "\"")));
    }

    private static String spell(ResultSet result, int column) throws SQLException {
        Object value = result.getObject(column);
        String type = result.getMetaData().getColumnTypeName(column);
        if (value == null) {
            return "NULL";
        }
        return switch (type) {
            case "timestamptz", "datetimeoffset" ->
                result.getObject(column, OffsetDateTime.class).toInstant().toString();
            case "time" -> result.getObject(column, LocalTime.class).toString();
            case "uuid", "uniqueidentifier" -> value.toString().toLowerCase(Locale.ROOT);
            default ->
                value instanceof Timestamp
                        ? result.getObject(column, LocalDateTime.class).toString()
                        : value instanceof byte[] bytes
                                ? HexFormat.of().formatHex(bytes)
                                : value instanceof BigDecimal number ? number.toPlainString() : value.toString();
        };
    }
}
