package io.lading.common.source;

import org.jspecify.annotations.Nullable;

/** What one worker stages: parts by their numbers from 1, and a range of keys that only the source understands. A null end is open. */
public record Split(
        int firstPart,
        int lastPart,
        @Nullable String afterKey,
        @Nullable String throughKey) {
    public static Split whole(int parts) {
        return new Split(1, parts, null, null);
    }
}
