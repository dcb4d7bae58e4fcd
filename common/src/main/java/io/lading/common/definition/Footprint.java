package io.lading.common.definition;

import java.util.List;

/**
 * What a step's SQL was found to touch, through views and calls. Tables are given by their identities, and columns in lower
 * case. It is stored with a version, so that every process orders the steps alike without asking a catalog.
 *
 * @param unknowns where it could not be told, each in words
 * @param logs those of its writes that very many steps of the project write
 */
public record Footprint(
        List<String> reads, List<String> writes, List<Derivation> columns, List<String> unknowns, List<String> logs) {
    public static final Footprint NONE = new Footprint(List.of(), List.of(), List.of(), List.of(), List.of());

    /** A table with more writers than this keeps none of them apart, or a log would make them all run one by one. */
    public static final int MOST_WRITERS = 10;

    /** A column's values come, among others, from another's. */
    public record Derivation(String table, String column, String fromTable, String fromColumn) {}
}
