package io.lading.common.source;

import io.lading.common.convert.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row as text, in the order of the load's columns.
 *
 * @param line where it starts in its file, or its number in a result
 * @param malformed its whole text, if it has no fields
 * @param offset without one, a retry reads a replayable source up to this row again, and starts any other over
 */
public record SourceRow(
        long line,
        List<Value> values,
        @Nullable String malformed,
        Mark mark,
        @Nullable Offset offset) {
    /** Watermarks' fingerprints are hashes of its JSON, so its names never change. */
    public record Value(String text, Spelling spelling) {
        public static final Value NULL = new Value("", Spelling.PLAIN);
    }

    /** What its source has settled about it. */
    public enum Mark {
        NONE,
        DELETED,
        ALREADY_LOADED
    }

    /** Text that only the source understands. The engine asks for it at the end of a chunk, and commits the two together. */
    @FunctionalInterface
    public interface Offset {
        String text();
    }

    public static SourceRow of(long line, List<Value> values) {
        return new SourceRow(line, values, null, Mark.NONE, null);
    }

    public static SourceRow malformed(long line, String text) {
        return new SourceRow(line, List.of(), text, Mark.NONE, null);
    }
}
