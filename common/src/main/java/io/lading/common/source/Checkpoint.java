package io.lading.common.source;

/** How far a split has been staged: so many rows, the last of which had this {@link SourceRow.Offset}. */
public record Checkpoint(long rows, String offset) {}
