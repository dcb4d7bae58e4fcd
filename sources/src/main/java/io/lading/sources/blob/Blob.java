package io.lading.sources.blob;

import java.time.Instant;

/** A file in a store. */
public record Blob(String name, long sizeBytes, Instant modified) {}
