package io.lading.engine.write;

import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.definition.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** What else the database changes with a table, and what refers to its rows. */
public record SideEffects(Session session, WriteDialect dialect, Table table) {

    /**
     * A foreign key.
     *
     * @param columns from the referring table's to the other's
     */
    public record ForeignKey(
            TableName from,
            TableName to,
            Map<String, String> columns,
            boolean cascadesDeletes,
            boolean cascadesUpdates) {}

    /** Columns whose values no two rows may share. */
    public record UniqueIndex(List<String> columns, boolean nullsAreEqual) {}

    /** Why an undo could not know all that a change of the table does. */
    public Optional<String> ofTriggers() {
        return session.first(ask(WriteDialect.Write.TRIGGERS), row -> row.text("name"))
                .map(trigger -> table + " has the trigger " + trigger + ", whose work Lading cannot see");
    }

    /** The same for a load that may delete rows, or update these columns. */
    public Optional<String> ofCascades(boolean deletes, List<String> updated) {
        return keysToIt().stream()
                .filter(key -> (deletes && key.cascadesDeletes())
                        || (key.cascadesUpdates()
                                && key.columns().values().stream()
                                        .anyMatch(column -> updated.stream().anyMatch(column::equalsIgnoreCase))))
                .findFirst()
                .map(key -> "a foreign key of " + key.from() + " follows the changes of " + table
                        + ", and Lading cannot see what it does");
    }

    /** Why nothing tells what deleting its rows would do. */
    public Optional<String> ofHiddenKeys() {
        return Optional.of("A foreign key that this login cannot see refers to " + table
                        + ". Grant it VIEW DEFINITION and SELECT on the table that has the key")
                .filter(any -> session.exists(ask(WriteDialect.Write.IS_REFERRED_TO))
                        && keysToIt().isEmpty());
    }

    public List<ForeignKey> keysToIt() {
        return foreignKeys().stream()
                .filter(key -> key.to().equals(new TableName(table.schema(), table.name())))
                .toList();
    }

    public List<ForeignKey> keysFromIt() {
        return foreignKeys().stream()
                .filter(key -> key.from().equals(new TableName(table.schema(), table.name())))
                .toList();
    }

    public List<UniqueIndex> uniqueIndexes() {
        Map<Long, UniqueIndex> indexes = new LinkedHashMap<>();
        session.query(
                        ask(WriteDialect.Write.UNIQUE_INDEXES),
                        row -> Map.entry(
                                row.count("index_id"),
                                new UniqueIndex(List.of(row.text("column_name")), row.flag("nulls_are_equal"))))
                .forEach(part -> indexes.computeIfAbsent(
                                part.getKey(),
                                first -> new UniqueIndex(
                                        new ArrayList<>(), part.getValue().nullsAreEqual()))
                        .columns()
                        .addAll(part.getValue().columns()));
        return List.copyOf(indexes.values());
    }

    /** By column. One that the login may not see is empty. */
    public Map<String, String> defaults() {
        return session
                .query(
                        ask(WriteDialect.Write.DEFAULTS),
                        row -> Map.entry(
                                row.text("column_name"), StringUtils.defaultString(row.textOrNull("definition"))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private List<ForeignKey> foreignKeys() {
        Map<Long, ForeignKey> keys = new LinkedHashMap<>();
        session.query(
                        ask(WriteDialect.Write.FOREIGN_KEYS),
                        row -> Map.entry(
                                row.count("key_id"),
                                new ForeignKey(
                                        new TableName(row.text("schema_name"), row.text("table_name")),
                                        new TableName(row.text("referenced_schema"), row.text("referenced_table")),
                                        new LinkedHashMap<>(
                                                Map.of(row.text("column_name"), row.text("referenced_column"))),
                                        row.flag("on_delete"),
                                        row.flag("on_update"))))
                .forEach(part -> keys.computeIfAbsent(part.getKey(), first -> part.getValue())
                        .columns()
                        .putAll(part.getValue().columns()));
        return List.copyOf(keys.values());
    }

    private Sql ask(WriteDialect.Write which) {
        return dialect.template(which)
                .with("name", table.quoted(dialect.database()).render());
    }
}
