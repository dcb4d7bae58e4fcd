package io.lading.worker.source;

import io.lading.common.convert.Spelling;
import io.lading.worker.ledger.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row as text, in the order of the load's columns.
 *
 * @param line where it starts in its file, or its number in a result
 * @param malformed its whole text, if it has no fields
 * @param mark a verdict that the source has settled
 * @param resumeKey after which a retry can go on
 */
public record SourceRow(
        long line,
        List<Value> values,
        @Nullable String malformed,
        @Nullable Verdict mark,
        @Nullable List<String> resumeKey) {

    public record Value(String text, Spelling spelling) {
        public static final Value NULL = new Value("", Spelling.PLAIN);
    }

    public static SourceRow of(long line, List<Value> values) {
        return new SourceRow(line, values, null, null, null);
    }

    public static SourceRow malformed(long line, String text) {
        return new SourceRow(line, List.of(), text, null, null);
    }
}
