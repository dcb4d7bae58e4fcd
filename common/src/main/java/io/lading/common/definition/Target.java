package io.lading.common.definition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a load's rows go, and how. */
public record Target(
        TableName table,
        Mode mode,
        List<String> key,
        @Nullable String surrogate,
        @Nullable String windowColumn,
        boolean allowEmpty) {
    /** How incoming rows meet those that are there. */
    public enum Mode {
        APPEND,
        MERGE,
        WINDOW;

        /** Whether a delivery is the whole truth, rather than an addition to earlier ones. */
        public boolean takesCompleteExtract() {
            return this == WINDOW;
        }
    }
}
