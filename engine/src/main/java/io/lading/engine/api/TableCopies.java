package io.lading.engine.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Batch;
import io.lading.common.database.Dialect;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.TableName;
import io.lading.engine.write.WriteDialect;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the copies that a dry run writes to. A copy is known by its original's columns, so that it is judged as that would be. */
record TableCopies(Session session, Trial trial) {

    /**
     * Of the rows t that meet the condition.
     *
     * @param numbered the column that the table numbers by a default, if it has such a one
     */
    Table make(TableName name, Table table, Sql condition, @Nullable String numbered) {
        Dialect names = session.dialect();
        Table copy = named(name, table);
        Optional<TableColumn> identity = table.columns().stream()
                .filter(column -> column.identity() || column.name().equalsIgnoreCase(numbered))
                .findFirst();
        Function<Stream<TableColumn>, Sql> list =
                columns -> Sql.join(", ", columns.toList(), column -> names.quote(column.name()));
        session.execute(Trial.SQL
                .get("copy-shape")
                .with("copy", copy.quoted(names))
                .with("table", table.rows(names))
                .with(
                        "columns",
                        Sql.join(
                                ", ",
                                table.columns().stream()
                                        .filter(column -> !identity.equals(Optional.of(column)))
                                        .toList(),
                                column -> plain(column))));
        identity.ifPresent(column -> session.execute(Sql.of(
                "ALTER TABLE {} ADD {}",
                copy.quoted(names),
                trial.dialect().template(WriteDialect.Write.SURROGATE).with("name", names.quote(column.name())))));
        // A lookup may take such a key from a member that the dry run adds.
        table.columns().stream()
                .filter(column -> column.hasDefault()
                        && !column.computed()
                        && column.type() != null
                        && column.type().kind() == ColumnType.Kind.UUID)
                .forEach(column -> session.execute(trial.dialect()
                        .template(WriteDialect.Write.RANDOM_DEFAULT)
                        .with("target", copy.quoted(names))
                        .with("name", names.quote(column.name()))));
        WriteDialect.IdentityInsert numbers = identity.map(
                        column -> trial.dialect().identityInsert(copy, column))
                .orElse(WriteDialect.IdentityInsert.NONE);
        Batch batch = new Batch();
        numbers.before().forEach(batch::add);
        batch.add(Sql.of(
                "INSERT INTO {} ({}) {} SELECT {} FROM {} t WHERE {}",
                copy.quoted(names),
                list.apply(table.columns().stream()),
                numbers.clause(),
                list.apply(table.columns().stream()),
                table.rows(names),
                condition));
        numbers.after().forEach(batch::add);
        trial.dialect().analyze(copy.quoted(names)).ifPresent(batch::add);
        session.run(batch.add(Trial.SQL
                .get("copy-repeats")
                .with("copy_key", trial.copyName(name).identity())
                .with("table_key", name.identity())));
        trial.useCopy(name, copy);
        return copy;
    }

    /** The table under its copy's name. */
    Table named(TableName name, Table table) {
        TableName own = trial.copyName(name);
        return new Table(requireNonNull(own.schema()), own.name(), table.columns());
    }

    /** Without one, a history would read its copy once for each changed row. */
    void index(Table copy, List<String> key) {
        Dialect names = session.dialect();
        List<TableColumn> columns = key.stream().map(copy::requireColumn).toList();
        if (!key.isEmpty()
                && names.types()
                        .canIndex(columns.stream()
                                .map(column -> requireNonNullElse(column.type(), ColumnType.TEXT))
                                .toList())) {
            session.execute(Sql.of(
                    "CREATE INDEX {} ON {} ({})",
                    Sql.text(copy.name() + "_" + UUID.randomUUID().toString().substring(0, 8)),
                    copy.quoted(names),
                    Sql.join(", ", columns, column -> names.quote(column.name()))));
        }
    }

    /** A column that numbers each change would go on doing so. */
    private Sql plain(TableColumn column) {
        Sql name = session.dialect().quote(column.name());
        ColumnType type = column.type();
        return column.computed() && type != null
                ? Sql.of(
                        "CAST(t.{} AS {}) AS {}",
                        name,
                        session.dialect().types().columnType(type),
                        name)
                : Sql.of("t.{}", name);
    }
}
