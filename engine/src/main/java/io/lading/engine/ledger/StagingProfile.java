package io.lading.engine.ledger;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the worker saw of all of a load's rows as it staged them, so that later steps need not look again. The ledger keeps it as JSON, under these names. Each fact names
 * its column, since the same rows may be loaded under another definition.
 *
 * @param faultless no row is malformed, and every value could be converted
 * @param distinctColumn one in which no value is repeated
 * @param lastSighting no later row is the first to ask a lookup for its member
 */
public record StagingProfile(
        boolean faultless,
        @Nullable String distinctColumn,
        @Nullable Span span,
        @Nullable Ranges ranges,
        @Nullable Long lastSighting) {
    public static final StagingProfile NONE = ofFaults(false);

    /** A column's least and greatest values, as SQL spells them. */
    public record Span(String column, String least, String greatest) {}

    /** Every row that has no fault is in one of them. */
    public record Ranges(String keyColumn, List<Range> all) {}

    /** Rows of one file whose numbers, lines and keys each go up by one from these. */
    public record Range(long row, long file, long line, long key, long length) {
        public boolean overlaps(long after, long through) {
            return Math.max(row, after + 1) <= Math.min(row + length - 1, through);
        }
    }

    public static StagingProfile ofFaults(boolean faultless) {
        return new StagingProfile(faultless, null, null, null, null);
    }

    public boolean ruleOutRepeatsOf(List<String> key) {
        return distinctColumn != null && key.contains(distinctColumn);
    }

    public Optional<Span> spanOf(String column) {
        return Optional.ofNullable(span).filter(found -> found.column().equals(column));
    }

    public Optional<List<Range>> rangesOf(String keyColumn) {
        return Optional.ofNullable(ranges)
                .filter(found -> found.keyColumn().equals(keyColumn))
                .map(Ranges::all);
    }
}
