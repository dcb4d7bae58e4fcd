package io.lading.common.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A person's move of a source's position, and the rows that it affects.
 *
 * @param replayed rows that have been loaded and would be read again
 * @param skipped rows that the next run would have read and would not
 */
public record PositionMove(@Nullable Position from, Position to, Affected replayed, Affected skipped) {
    /** The sample is the first few, by their keys and watermarks alone. */
    public record Affected(long rows, List<String> sample) {}
}
