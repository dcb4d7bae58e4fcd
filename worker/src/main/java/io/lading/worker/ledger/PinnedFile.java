package io.lading.worker.ledger;

import io.lading.common.database.Row;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A part of a load's input, as it was when the load chose it.
 *
 * @param name a file's path, from the project's folder unless the pattern is absolute
 * @param sha256 empty for a database source, and for carried rejects
 * @param control the text of its control file
 * @param fromLoad if not 0, it stands for the rows of that load's file {@code fromFile} that are to be tried again
 */
public record PinnedFile(
        String name,
        long sizeBytes,
        String sha256,
        @Nullable String control,
        long fromLoad,
        long fromFile) {
    public static PinnedFile named(String name) {
        return new PinnedFile(name, 0, "", null, 0, 0);
    }

    public boolean isCarried() {
        return fromLoad != 0;
    }

    static PinnedFile read(Row row) throws SQLException {
        return new PinnedFile(
                row.text("file_name"),
                row.count("size_bytes"),
                row.text("sha256"),
                row.textOrNull("control"),
                row.count("from_load"),
                row.count("from_file"));
    }
}
