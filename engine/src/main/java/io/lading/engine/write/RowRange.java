package io.lading.engine.write;

/**
 * The staged rows after one number and through another.
 *
 * @param whole true if they are all of the load, so that their chunk has to clear the way too
 */
public record RowRange(long after, long through, boolean whole) {}
