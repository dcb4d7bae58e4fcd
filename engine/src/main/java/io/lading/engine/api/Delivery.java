package io.lading.engine.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where one of a load's parts stands: arriving is one thing, and being accepted another. Commands and the API show it under these names. */
public record Delivery(
        String load,
        String file,
        State state,
        @Nullable Long bytes,
        @Nullable Long batchId,
        @Nullable Instant acceptedAt,
        String note) {
    public enum State {
        /** It is there, but something that it needs is not. */
        WAITING,
        /** The next run takes it. */
        ARRIVED,
        ACCEPTED,
        /** Its content has been accepted, or is about to be, under another name. */
        DUPLICATE,
        /** A later extract has taken its place, so no run takes it. */
        SUPERSEDED,
        /** Its load has been undone, so no run takes it unless it is forced. */
        UNDONE,
        /** No delivery has come by the time expected. */
        LATE,
        /** The files cannot be looked at. Only the API has such a row, in place of the load's others. */
        UNREADABLE
    }
}
