package io.lading.server.query;

import io.lading.common.connection.Connections;
import io.lading.common.control.Paging;
import io.lading.common.control.Run;
import io.lading.common.dag.Definition;
import io.lading.common.database.Database;
import io.lading.common.database.Migrations;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.server.rows.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One run's part of the quality log, which may lie in several databases. */
public final class Faults {
    public static final List<String> HEADER = List.of(
            "load_name",
            "source_file",
            "source_line",
            "source_key",
            "column_name",
            "raw_value",
            "error_type",
            "detail");

    private static final int LONGEST_SHOWN = 1000;
    private static final int WIDE_VALUE = 10_000;
    private static final Set<String> OF_ANY_LENGTH = Set.of("source_key", "raw_value");

    private final List<Database> databases;
    private final Sql log;

    /** One thing that is wrong with one row. */
    public record Fault(
            String load,
            String file,
            long line,
            @Nullable String key,
            @Nullable String column,
            @Nullable String rawValue,
            String errorType,
            @Nullable String detail) {}

    /** The faults of one type in one column, or of one rule. */
    public record Cause(
            String load,
            @Nullable String column,
            String errorType,
            @Nullable String rule,
            long faults,
            @Nullable String example) {}

    private Faults(List<Database> databases, Sql log) {
        this.databases = databases;
        this.log = log;
    }

    public static Faults of(Run run, Definition definition, Connections connections, Path folder) {
        return new Faults(
                definition.pipeline().loads().stream()
                        .filter(load -> load.options().enabled())
                        .map(load -> connections.get(load.options().connection(), definition.resources(), folder))
                        .distinct()
                        .filter(database -> database.call(Migrations.LEDGER::isPresent))
                        .toList(),
                Sql.of("FROM {etl}.data_quality_log WHERE run_uuid = {}", run.uuid()));
    }

    /** Those with each of the values that is given. */
    public Faults only(
            @Nullable String load, @Nullable String column, @Nullable String errorType, @Nullable String rule) {
        return new Faults(
                databases,
                Sql.of(
                        "{} {} {} {} {}",
                        log,
                        equal("detail", rule),
                        equal("load_name", load),
                        equal("column_name", column),
                        equal("error_type", errorType)));
    }

    public long count() {
        return databases.stream().mapToLong(this::count).sum();
    }

    /** The commonest first. */
    public List<Cause> causes() {
        Sql query = Sql.of("""
    SELECT load_name, column_name, error_type, rule_name, COUNT(*) AS n, MIN(LEFT(raw_value, {})) AS example
    FROM (SELECT *, CASE error_type WHEN 'RULE_FAILED' THEN detail END AS rule_name {}) faults
    GROUP BY load_name, column_name, error_type, rule_name""", Sql.number(LONGEST_SHOWN + 1), log);
        return databases.stream()
                .flatMap(database -> database
                        .query(
                                query,
                                row -> new Cause(
                                        row.text("load_name"),
                                        row.textOrNull("column_name"),
                                        row.text("error_type"),
                                        row.textOrNull("rule_name"),
                                        row.count("n"),
                                        shown(row.textOrNull("example"))))
                        .stream())
                .sorted(Comparator.comparingLong(Cause::faults).reversed().thenComparing(Cause::toString))
                .toList();
    }

    public Paging.Page<Fault> page(Paging paging) {
        List<Fault> rest = new ArrayList<>();
        long toPass = paging.cursor();
        for (Database database : databases) {
            rest.addAll(database.query(
                    inOrder(true, new Paging(toPass, paging.limit()).clause()),
                    row -> new Fault(
                            row.text("load_name"),
                            row.text("source_file"),
                            row.count("source_line"),
                            shown(row.textOrNull("source_key")),
                            row.textOrNull("column_name"),
                            shown(row.textOrNull("raw_value")),
                            row.text("error_type"),
                            row.textOrNull("detail"))));
            toPass = toPass == 0 ? 0 : Math.max(0, toPass - count(database));
        }
        return paging.ofRest(rest);
    }

    /** All of them, under {@link #HEADER}, as they arrive. */
    public void writeTo(Rows rows) {
        for (Database database : databases) {
            try (Session session = database.session()) {
                // PostgreSQL's driver streams a result only inside a transaction.
                Sql all = inOrder(false, Sql.EMPTY);
                boolean isWide = session.exists(Sql.of(
                        "SELECT 1 {} AND (SUBSTRING(raw_value, {}, 1) <> '' OR SUBSTRING(source_key, {}, 1) <> '')",
                        log,
                        Sql.number(WIDE_VALUE),
                        Sql.number(WIDE_VALUE)));
                session.transaction(() -> session.execute(isWide ? all.wide() : all, rows::addAll));
            }
        }
        rows.end();
    }

    private long count(Database database) {
        return database.call(session -> session.count(Sql.of("SELECT COUNT(*) AS n {}", log)));
    }

    private static @Nullable String shown(@Nullable String value) {
        return value == null ? null : StringUtils.abbreviate(value, LONGEST_SHOWN);
    }

    private Sql inOrder(boolean isCut, Sql limit) {
        return Sql.of(
                "SELECT {} {} ORDER BY load_name, source_file, source_line, column_name, error_type, detail, raw_value {}",
                Sql.join(
                        ", ",
                        HEADER,
                        name -> Sql.text(
                                isCut && OF_ANY_LENGTH.contains(name)
                                        ? "LEFT(%s, %d) AS %1$s".formatted(name, LONGEST_SHOWN + 1)
                                        : name)),
                log,
                limit);
    }

    private static Sql equal(String column, @Nullable String value) {
        return value == null ? Sql.EMPTY : Sql.of("AND {} = {}", Sql.text(column), value);
    }
}
