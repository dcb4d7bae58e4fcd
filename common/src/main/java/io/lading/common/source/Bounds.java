package io.lading.common.source;

import org.jspecify.annotations.Nullable;

/**
 * The part of an incremental source that one run reads. The ledger keeps it as JSON, under these names.
 *
 * @param from null to read from the beginning
 * @param next the source's position once it is loaded
 * @param edgeBefore the fingerprint of the position that it starts from
 * @param sifted true if the source leaves out the rows that it has given before
 */
public record Bounds(
        @Nullable String from, boolean includesFrom, String to, Position next, String edgeBefore, boolean sifted) {
    public Bounds(@Nullable String from, boolean includesFrom, String to, Position next, String edgeBefore) {
        this(from, includesFrom, to, next, edgeBefore, false);
    }

    /** Whether it gives rows at a watermark that the last run may have loaded. */
    public boolean rereadsEdge() {
        return includesFrom && !edgeBefore.isEmpty() && !sifted;
    }
}
