package io.lading.common.definition;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How long things are kept; null for ever. */
public record Retention(
        @Nullable Duration history,
        @Nullable Duration rejects,
        @Nullable Duration staging,
        @Nullable Duration lineage) {}
