package io.lading.common.definition;

import org.jspecify.annotations.Nullable;

/**
 * When a load that went through is still worth an alert; null for never.
 *
 * @param rowChange how far its row count may be from its average
 * @param rejected how many rows it may reject
 */
public record LoadAlerts(
        @Nullable RowLimit rowChange, @Nullable RowLimit rejected) {}
