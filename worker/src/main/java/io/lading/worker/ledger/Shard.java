package io.lading.worker.ledger;

import io.lading.common.database.Row;
import io.lading.common.text.Json;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a load's input that one worker stages, and how far that has come. Each shard numbers its rows from a base of
 * its own, so that none has to know how many the others have.
 *
 * @param resumeKey the source's key of the last staged row
 */
public record Shard(
        int number,
        Share share,
        long rows,
        @Nullable List<String> resumeKey,
        boolean done,
        boolean faultless,
        @Nullable String note) {
    /** More rows than any shard has. */
    public static final long STRIDE = 1L << 40;

    /** Files by their numbers and, of a database source, a range of its first key. An end that is null is open. */
    public record Share(
            int firstFile,
            int lastFile,
            @Nullable String afterKey,
            @Nullable String throughKey) {}

    /** For a load that is not split. */
    public static Shard whole(LoadRecord load, int files) {
        return new Shard(
                1, new Share(1, files, null, null), load.account().staged(), load.resumeKey(), false, false, null);
    }

    public long base() {
        return (number - 1) * STRIDE;
    }

    public Shard fromItsStart() {
        return new Shard(number, share, 0, null, false, false, null);
    }

    static Shard read(Row row) throws SQLException {
        String resumeKey = row.textOrNull("resume_key");
        return new Shard(
                row.integer("shard"),
                new Share(
                        row.integer("first_file"),
                        row.integer("last_file"),
                        row.textOrNull("after_key"),
                        row.textOrNull("through_key")),
                row.count("rows_staged"),
                resumeKey == null ? null : List.of(Json.read(resumeKey, String[].class)),
                row.flag("done"),
                row.flag("faultless"),
                row.textOrNull("note"));
    }
}
