package io.lading.common.definition;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one run pins. */
public record RunValues(long batchId, @Nullable Window window, Map<String, String> parameters) {
    public static final Set<String> BUILT_IN =
            Set.of("batch_id", "window_start", "window_end", "window_start_utc", "window_end_utc");
}
