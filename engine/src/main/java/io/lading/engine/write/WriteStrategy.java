package io.lading.engine.write;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A mode: how staged rows meet those in the target. It only describes changes, and makes none. */
interface WriteStrategy {
    /**
     * What has to go before a load of several chunks can begin.
     *
     * @param some deletes a chunk's worth of rows, and is repeated until it finds fewer
     * @param ofKeys deletes what is in the way of a range of staged rows; null if nothing can be
     */
    record Clearing(Change some, @Nullable Function<RowRange, List<Change>> ofKeys) {}

    default Optional<Clearing> clearing(WriteContext context) {
        return Optional.empty();
    }

    Chunk chunk(WriteContext context, RowRange rows);

    /** In the transaction of the last chunk, once every valid row is in. */
    default List<Change> after(WriteContext context) {
        return context.deletes().afterLastChunk();
    }
}
