package io.lading.common.database.sqlserver;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import io.lading.common.database.BulkColumn;
import io.lading.common.definition.ColumnType;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Feeds SQLServerBulkCopy. Each value travels in exactly its staging column's type, so that nothing converts it. */
final class BulkRows implements ISQLServerBulkData {
    private static final long serialVersionUID = 1;

    private final transient List<BulkColumn> columns;
    private final transient Iterator<@Nullable Object[]> rows;
    private transient @Nullable Object[] current = {};
    private transient @Nullable RuntimeException failure;

    BulkRows(List<BulkColumn> columns, Iterator<@Nullable Object[]> rows) {
        this.columns = columns;
        this.rows = rows;
    }

    @Override
    public Set<Integer> getColumnOrdinals() {
        return IntStream.rangeClosed(1, columns.size()).boxed().collect(Collectors.toCollection(TreeSet::new));
    }

    @Override
    public String getColumnName(int column) {
        return columns.get(column - 1).name();
    }

    @Override
    public int getColumnType(int column) {
        return switch (typeOf(column).kind()) {
            case TEXT -> Types.NVARCHAR;
            case INTEGER -> Types.BIGINT;
            case DECIMAL -> Types.DECIMAL;
            case DOUBLE -> Types.DOUBLE;
            case BOOLEAN -> Types.BIT;
            case BINARY -> Types.VARBINARY;
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> Types.VARCHAR;
        };
    }

    @Override
    public int getPrecision(int column) {
        ColumnType type = typeOf(column);
        return switch (type.kind()) {
            case TEXT, BINARY -> SqlServerTypes.fitsInRow(type) ? type.size() : Integer.MAX_VALUE / 2;
            case DECIMAL -> type.size();
            case INTEGER, DOUBLE, BOOLEAN -> 0;
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> SqlServerTypes.STAGED_TEXT_LENGTH;
        };
    }

    @Override
    public int getScale(int column) {
        return typeOf(column).kind() == ColumnType.Kind.DECIMAL ? typeOf(column).scale() : 0;
    }

    @Override
    public @Nullable Object[] getRowData() {
        return current;
    }

    /** The driver cleans up only after a SQLException, so the source's own failure waits for {@link #rethrowFailure}. */
    @Override
    public boolean next() throws SQLException {
        try {
            if (!rows.hasNext()) {
                return false;
            }
            current = rows.next();
            return true;
        } catch (RuntimeException e) {
            failure = e;
            throw new SQLException(e);
        }
    }

    void rethrowFailure() {
        if (failure != null) {
            throw failure;
        }
    }

    private ColumnType typeOf(int column) {
        return columns.get(column - 1).type();
    }
}
