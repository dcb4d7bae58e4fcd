package io.lading.common.definition;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When, where and how often a step, or each of a load's three steps, runs.
 *
 * @param retries null for the default, which retries transient errors alone
 * @param freshWithin how long its tables may go without it before someone is told
 */
public record StepOptions(
        String connection,
        @Nullable Integer retries,
        @Nullable Duration timeout,
        @Nullable String pool,
        int priority,
        When when,
        boolean enabled,
        List<String> after,
        List<TableName> reads,
        boolean declaresReads,
        @Nullable Duration freshWithin) {

    public static final String WAREHOUSE = "warehouse";

    /** What must have become of the steps before it. */
    public enum When {
        SUCCEEDED,
        ALWAYS,
        FAILED
    }
}
