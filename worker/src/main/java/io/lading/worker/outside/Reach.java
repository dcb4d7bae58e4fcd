package io.lading.worker.outside;

import org.jspecify.annotations.Nullable;

/**
 * What a worker's steps may do outside the database.
 *
 * @param exportsUnder a test's folder, which stands for every store; null for the real ones
 */
public record Reach(boolean allowsCommands, @Nullable String exportsUnder) {}
