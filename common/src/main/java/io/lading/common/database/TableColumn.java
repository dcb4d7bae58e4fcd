package io.lading.common.database;

import io.lading.common.definition.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * A column as the catalog or a result describes it.
 *
 * @param typeName the database's name for the type, without length or precision
 * @param type null if Lading has no type like it
 * @param hasDefault true if an INSERT may leave it out: it has a default, or is an identity or computed
 */
public record TableColumn(
        String name,
        String typeName,
        @Nullable ColumnType type,
        @Nullable String collation,
        boolean nullable,
        boolean hasDefault,
        boolean identity,
        boolean computed) {

    /** Whether an INSERT has to name it. */
    public boolean needsValue() {
        return !nullable && !hasDefault && !computed;
    }

    public boolean isText() {
        return type != null && type.kind() == ColumnType.Kind.TEXT;
    }
}
