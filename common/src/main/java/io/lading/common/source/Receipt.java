package io.lading.common.source;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * That a part has been loaded.
 *
 * @param windowStart of the run that loaded it
 */
public record Receipt(
        SourcePart part,
        long loadId,
        long batchId,
        Instant acceptedAt,
        @Nullable Instant windowStart) {}
