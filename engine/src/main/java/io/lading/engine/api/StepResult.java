package io.lading.engine.api;

import org.jspecify.annotations.Nullable;

/**
 * How a load's step has ended, if it has not failed.
 *
 * @param skipped true if there was nothing to load
 * @param lacksDelivery true if the run's window has had no delivery
 */
public record StepResult(
        boolean skipped, @Nullable Long rows, @Nullable String note, boolean lacksDelivery) {

    StepResult(boolean skipped, @Nullable Long rows, @Nullable String note) {
        this(skipped, rows, note, false);
    }
}
