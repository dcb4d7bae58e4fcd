package io.lading.common.database;

import io.lading.common.convert.Capacity;
import io.lading.common.definition.ColumnType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How Lading's types are stored and compared in one database. */
public interface TypeMapping extends SourceTypes {
    /** The type of a column that Lading creates. */
    Sql columnType(ColumnType type);

    /** The type that a column is widened to. */
    default Sql widenedType(ColumnType type, TableColumn column) {
        return columnType(type);
    }

    /** The type in which staging keeps it. */
    Sql stagedType(ColumnType type);

    /** A staged column as a value of {@link #columnType}. */
    Sql stagedValue(Sql column, ColumnType type);

    /** A staged column as text. Times are in ISO form, whatever the session's style and zone. */
    default Sql stagedText(Sql column, ColumnType type) {
        return display(column, type);
    }

    /** A bigint that changes with any of these values, and is the same for a value and for what its column stores of it. */
    Sql rowHash(Map<TableColumn, Sql> values);

    Capacity capacity();

    /** What a type of the database's own can hold; empty if Lading knows no more than its name. */
    Optional<ColumnType> describe(String typeName, int precision, int scale);

    @Override
    default Optional<ColumnType> describe(ResultSetMetaData about, int column) throws SQLException {
        return describe(about.getColumnTypeName(column), about.getPrecision(column), about.getScale(column));
    }

    /** A value that fits the column, as that would store and compare it. */
    Sql as(Sql value, TableColumn column);

    /** True if the column holds a value equal to this one, which need not fit it. An index on the column can serve it. */
    default Sql same(Sql stored, Sql value, TableColumn column) {
        return Sql.of("{} = {}", stored, as(value, column));
    }

    /** What to group by, so that values fall together if they are the {@link #same} in this column. */
    default Sql grouping(Sql value, TableColumn column) {
        return as(value, column);
    }

    /** A column's value in a type that can be sorted and grouped. */
    default Sql sortable(Sql stored, TableColumn column) {
        return stored;
    }

    /** True if the two differ in any way, case and spacing included. Neither is NULL, and neither has been through {@link #as}. */
    Sql differs(Sql stored, Sql incoming, TableColumn column);

    /** True if the text or the bytes are longer than the column. */
    Sql tooLong(Sql value, TableColumn column, int length);

    /** A condition that is true if storing would alter the value, beyond what its length, range and scale tell. */
    Optional<Sql> altered(Sql value, TableColumn column);

    /** A value as text for people to read. */
    Sql display(Sql value, @Nullable ColumnType type);

    /** The nearest type that a column can have here. */
    ColumnType storable(ColumnType type);

    boolean canIndex(List<ColumnType> key);

    /** A condition that is true for values too long for the index that a key of these types gets; empty if none can be. */
    Optional<Sql> tooLongToIndex(List<Sql> values, List<ColumnType> key);

    /** Why a row with a value in each of these columns might not fit a table of staging. Empty if every row does. */
    default Optional<String> rowLimit(List<ColumnType> staged) {
        return Optional.empty();
    }
}
