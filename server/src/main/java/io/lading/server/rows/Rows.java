package io.lading.server.rows;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints rows of text, numbers and NULLs under a header. */
public interface Rows {
    void add(List<? extends @Nullable Object> row);

    void end();

    /** Takes every row of a result, as it arrives. */
    default void addAll(ResultSet result) throws SQLException {
        int columns = result.getMetaData().getColumnCount();
        while (result.next()) {
            List<@Nullable Object> row = new ArrayList<>(columns);
            for (int i = 1; i <= columns; i++) {
                Object value = result.getObject(i);
                row.add(value instanceof Number || value instanceof Boolean ? value : result.getString(i));
            }
            add(row);
        }
    }

    static List<String> header(ResultSet result) throws SQLException {
        List<String> names = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            names.add(result.getMetaData().getColumnLabel(i));
        }
        return names;
    }
}
