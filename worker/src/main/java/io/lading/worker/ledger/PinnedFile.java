package io.lading.worker.ledger;

/**
 * A file as it was when a load chose it.
 *
 * @param name its path, from the project's folder unless the pattern is absolute
 */
public record PinnedFile(String name, long sizeBytes, String sha256) {}
