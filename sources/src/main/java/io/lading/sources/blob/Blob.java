package io.lading.sources.blob;

import java.time.Instant;

/**
 * A file in a store.
 *
 * @param version changes when the file is written or replaced
 */
public record Blob(String name, long sizeBytes, Instant modified, String version) {}
