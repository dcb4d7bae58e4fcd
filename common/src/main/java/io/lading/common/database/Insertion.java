package io.lading.common.database;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An INSERT of these values into these columns, with what it takes to give an identity column its values. */
public record Insertion(Dialect dialect, Table table, Map<TableColumn, Sql> values) {

    public Optional<Sql> before() {
        return forIdentity("before-identity-insert");
    }

    /** The source is what follows the SELECT list. */
    public Sql statement(String hint, Sql source) {
        return Sql.of(
                "INSERT INTO {} {} ({}) {}\nSELECT {} {}",
                table.quoted(dialect),
                Sql.text(hint),
                Sql.join(", ", values.keySet(), column -> dialect.quote(column.name())),
                forIdentity("identity-insert").orElse(Sql.EMPTY),
                Sql.join(", ", List.copyOf(values.values())),
                source);
    }

    public Optional<Sql> after() {
        return forIdentity("after-identity-insert");
    }

    private Optional<Sql> forIdentity(String statement) {
        return values.keySet().stream()
                .filter(TableColumn::identity)
                .findFirst()
                .flatMap(column -> dialect.optional(statement).map(sql -> sql.with("table", table.quoted(dialect))
                        .with("table_name", table.quoted(dialect).render())
                        .with("column", dialect.quote(column.name()))
                        .with("column_name", column.name())));
    }
}
