package io.lading.sources.api;

import org.jspecify.annotations.Nullable;

/**
 * The watermarks that a reading has met, as the API wrote them. The ledger keeps it as JSON, under these names.
 *
 * @param greatest of those that may become the position
 * @param hasFallen whether one was lower than one before it
 */
record Reached(@Nullable String greatest, @Nullable String greatestOfFirstPage, boolean hasFallen) {
    static final Reached NOTHING = new Reached(null, null, false);
}
