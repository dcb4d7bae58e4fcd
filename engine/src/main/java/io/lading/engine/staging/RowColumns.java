package io.lading.engine.staging;

import static java.util.Objects.requireNonNull;

import io.lading.common.database.Dialect;
import io.lading.common.database.Sql;
import io.lading.common.definition.ColumnType;
import java.util.List;
import java.util.Map;

/** The declared and derived columns of the staged rows, which SQL speaks of as s. */
record RowColumns(Dialect dialect, Map<String, ColumnType> types) {
    Sql name(String column) {
        return dialect.quote(dialect.fold(column));
    }

    Sql value(String column) {
        return Sql.of("s.{}", name(column));
    }

    ColumnType type(String column) {
        return requireNonNull(types.get(column), column);
    }

    Sql hasValues(List<String> columns) {
        return Sql.join(" AND ", columns, column -> Sql.of("{} IS NOT NULL", value(column)));
    }
}
