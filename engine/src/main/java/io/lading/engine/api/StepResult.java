package io.lading.engine.api;

import org.jspecify.annotations.Nullable;

/**
 * How a load's step has ended, if it has not failed.
 *
 * @param skipped true if there was nothing to load
 */
public record StepResult(
        boolean skipped, @Nullable Long rows, @Nullable String note) {}
