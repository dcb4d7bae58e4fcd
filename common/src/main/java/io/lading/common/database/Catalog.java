package io.lading.common.database;

import io.lading.common.definition.ColumnType;
import io.lading.common.definition.TableName;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads what tables exist, and what they hold. */
public final class Catalog {
    private static final long LONGEST_LOCK_WAIT_MILLIS = 2000;

    private final Session session;
    private final Dialect dialect;

    private record Found(String schema, String table, boolean memoryOptimized, TableColumn column) {}

    public Catalog(Session session) {
        this.session = session;
        this.dialect = session.dialect();
    }

    /** The table of exactly this name or, failing that, of this name in another case. */
    public Optional<Table> find(TableName wanted) {
        if (dialect.isReadOnly()) {
            return new DriverCatalog(session).find(wanted);
        }
        String schema = schemaOf(wanted);
        Map<List<String>, List<Found>> tables = new LinkedHashMap<>();
        Sql query = dialect.statement("columns").with("schema", schema).with("table", wanted.name());
        for (Found found : session.query(query, this::found)) {
            tables.computeIfAbsent(List.of(found.schema(), found.table()), name -> new ArrayList<>())
                    .add(found);
        }
        return tables.entrySet().stream()
                .min(Comparator.comparing(table -> !table.getKey().equals(List.of(schema, wanted.name()))))
                .map(table -> new Table(
                        table.getKey().get(0),
                        table.getKey().get(1),
                        table.getValue().stream().map(Found::column).toList(),
                        table.getValue().get(0).memoryOptimized()));
    }

    public String schemaOf(TableName table) {
        String schema = table.schema();
        return schema != null
                ? schema
                : dialect.isReadOnly()
                        ? new DriverCatalog(session).defaultSchema()
                        : session.first(dialect.statement("default-schema"), row -> row.text("name"))
                                .orElseThrow();
    }

    /** Creates the schema if it is missing, and returns its name as the catalog spells it. */
    public String ensureSchema(String schema) {
        Optional<String> existing = findSchema(schema);
        if (existing.isPresent()) {
            return existing.get();
        }
        try {
            session.execute(Sql.of("CREATE SCHEMA {}", dialect.quote(dialect.fold(schema))));
            return dialect.fold(schema);
        } catch (DatabaseException e) {
            // Another step may have made it just now.
            return findSchema(schema).orElseThrow(() -> e);
        }
    }

    /** The columns of a query, which is not run. */
    public List<TableColumn> describe(Sql query) {
        return describeEmpty(Sql.of("SELECT * FROM ({}) described WHERE 1 = 0", query));
    }

    /** The columns of a statement that returns no rows. */
    public List<TableColumn> describeEmpty(Sql statement) {
        List<TableColumn> columns = new ArrayList<>();
        session.execute(statement, result -> columns.addAll(describe(result.getMetaData())));
        return columns;
    }

    public List<TableColumn> describe(ResultSetMetaData about) throws SQLException {
        List<TableColumn> columns = new ArrayList<>();
        for (int i = 1; i <= about.getColumnCount(); i++) {
            String typeName = about.getColumnTypeName(i);
            ColumnType type = dialect.sourceTypes().describe(about, i).orElse(null);
            columns.add(new TableColumn(about.getColumnLabel(i), typeName, type, null, true, false, false, false));
        }
        return columns;
    }

    /** The tables, and not the views, whose schemas and names are wanted. */
    public List<TableOutline> outlines(Predicate<TableName> wanted) {
        if (dialect.isReadOnly()) {
            return new DriverCatalog(session).outlines(wanted);
        }
        // On SQL Server it would wait for anyone's uncommitted DDL, and hold up other pipelines' listings.
        session.spoil();
        session.execute(
                dialect.statement("set-lock-timeout").with("milliseconds", Sql.number(LONGEST_LOCK_WAIT_MILLIS)));
        return TableOutline.readAll(session, wanted);
    }

    public Optional<String> findSchema(String schema) {
        return session.first(dialect.statement("schema").with("schema", schema), row -> row.text("name"));
    }

    private Found found(Row row) throws SQLException {
        String typeName = row.text("type_name");
        TableColumn column = new TableColumn(
                row.text("column_name"),
                typeName,
                dialect.types()
                        .describe(typeName, row.integer("type_precision"), row.integer("type_scale"))
                        .orElse(null),
                row.textOrNull("collation_name"),
                row.flag("is_nullable"),
                row.flag("has_default"),
                row.flag("is_identity"),
                row.flag("is_computed"),
                row.flag("is_masked"));
        return new Found(row.text("schema_name"), row.text("table_name"), row.flag("is_memory_optimized"), column);
    }
}
