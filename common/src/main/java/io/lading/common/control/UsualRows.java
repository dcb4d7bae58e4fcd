package io.lading.common.control;

import io.lading.common.definition.RowLimit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.NavigableMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A load's staged rows, summed over its earlier runs, and the ends of their range. */
public record UsualRows(long runs, long rows, long fewest, long most) {
    public static final Duration SPAN = Duration.ofDays(7);
    public static final UsualRows NONE = new UsualRows(0, 0, 0, 0);

    /** From so many runs on, the range leaves out the lowest and the highest, so that one bad night does not pass for usual. */
    static final int TRIMMED_FROM = 5;

    private static final int LEAST_HISTORY = 3;
    private static final int A_FEW_ROWS = 10;

    /** The counts that raise no alert, with both ends. */
    public record Band(long least, long most) {
        public boolean holds(long count) {
            return least <= count && count <= most;
        }
    }

    /** From how many of the runs had each count. */
    public static UsualRows of(long runs, long rows, NavigableMap<Long, Integer> sizes) {
        return runs == 0 ? NONE : new UsualRows(runs, rows, end(runs, sizes), end(runs, sizes.descendingMap()));
    }

    private static long end(long runs, NavigableMap<Long, Integer> sizes) {
        long first = sizes.firstKey();
        return runs < TRIMMED_FROM || sizes.firstEntry().getValue() > 1
                ? first
                : sizes.tailMap(first, false).firstKey();
    }

    public long average() {
        return Math.round((double) rows / runs);
    }

    /** Empty without a limit, and until there is enough history. */
    public Optional<Band> band(@Nullable RowLimit change) {
        if (change == null || runs < LEAST_HISTORY) {
            return Optional.empty();
        }
        if (!change.percent()) {
            long amount = change.amount().longValue();
            return Optional.of(new Band(Math.max(0, average() - amount), average() + amount));
        }
        // From the totals, so that no rounding of the average moves an edge.
        BigDecimal total = BigDecimal.valueOf(rows);
        BigDecimal count = BigDecimal.valueOf(runs);
        BigDecimal leeway = change.amount().multiply(total).movePointLeft(2);
        // Counts that have varied by some factor may do so again from either end, and small ones by a few rows more.
        double factor = (double) Math.max(most, 1) / Math.max(fewest, 1);
        long few = Math.min(most - fewest, A_FEW_ROWS);
        return Optional.of(new Band(
                Math.max(
                        0,
                        Math.min(
                                total.subtract(leeway)
                                        .divide(count, 0, RoundingMode.CEILING)
                                        .longValue(),
                                Math.round(fewest / factor) - few)),
                Math.max(
                        total.add(leeway).divide(count, 0, RoundingMode.FLOOR).longValue(),
                        Math.round(most * factor) + few)));
    }
}
