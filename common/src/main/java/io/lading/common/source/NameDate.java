package io.lading.common.source;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The date in a part's name, as digits that compare as the days do. One whose year comes last may have two readings.
 *
 * @param dayFirst null if it cannot be read so, or there is no date
 */
public record NameDate(@Nullable String dayFirst, @Nullable String monthFirst) {
    public static final NameDate NONE = new NameDate(null, null);

    private static final Pattern YEAR_LAST =
            Pattern.compile("(?<!\\d)([0-3]\\d)([-_.]?)([0-3]\\d)\\2((?:19|20)\\d\\d)(?!\\d)");

    static NameDate withYearLast(String name) {
        return YEAR_LAST
                .matcher(name)
                .results()
                .findFirst()
                .map(date -> new NameDate(
                        digits(date.group(4), date.group(3), date.group(1)),
                        digits(date.group(4), date.group(1), date.group(3))))
                .orElse(NONE);
    }

    /** Negative if this is the earlier by every reading that both allow, and 0 if they do not tell. */
    public int compare(NameDate other) {
        Integer asDayFirst = sign(dayFirst, other.dayFirst);
        Integer asMonthFirst = sign(monthFirst, other.monthFirst);
        if (asDayFirst == null || asMonthFirst == null) {
            return asDayFirst != null ? asDayFirst : requireNonNullElse(asMonthFirst, 0);
        }
        return asDayFirst.equals(asMonthFirst) ? asDayFirst : 0;
    }

    private static @Nullable Integer sign(@Nullable String one, @Nullable String other) {
        return one == null || other == null ? null : Integer.valueOf(Integer.signum(one.compareTo(other)));
    }

    private static @Nullable String digits(String year, String month, String day) {
        return (month + day).matches("(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])") ? year + month + day : null;
    }
}
