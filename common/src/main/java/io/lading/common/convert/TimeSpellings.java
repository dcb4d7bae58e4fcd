package io.lading.common.convert;

import io.lading.common.definition.TimeFormat;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways of writing a date and time that have one meaning everywhere: year first, day first with dots, or the month by its name. */
final class TimeSpellings {
    private static final String TIME =
            "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:(?:[.,]|:(?=\\d{3}(?!\\d)))(?<fraction>\\d{1,9}))?)?"
                    + "(?:\\h?(?<half>[AP]M))?(?: ?(?<offset>Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d){0,2}))?";
    private static final Pattern TIME_ALONE = Pattern.compile(TIME, Pattern.CASE_INSENSITIVE);
    private static final List<Pattern> DATED = Stream.of(
                    "(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.](?<day>\\d{1,2})",
                    "(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)",
                    "(?<day>\\d{1,2})\\. ?(?<month>\\d{1,2})\\. ?(?<year>\\d{4})",
                    "(?<day>\\d{1,2})[- ](?<month>[a-z]{3,9})[- ](?<year>\\d{4})",
                    "(?<month>[a-z]{3,9}) {1,2}(?<day>\\d{1,2}),? (?<year>\\d{4})")
            .map(TimeSpellings::withAnyTime)
            .toList();
    private static final Pattern DAY_FIRST = withAnyTime("(?<day>\\d{1,2})[-/](?<month>\\d{1,2})[-/](?<year>\\d{4})");
    private static final Pattern MONTH_FIRST =
            withAnyTime("(?<month>\\d{1,2})[-/.](?<day>\\d{1,2})[-/.](?<year>\\d{4})");
    private static final Pattern DAY_AND_MONTH_FIRST = Pattern.compile("\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{2,4}\\b");
    private static final int HALF_DAY = 12;

    private TimeSpellings() {}

    /**
     * Null if the text has none of these forms.
     *
     * @param order of day and month before a year, if it is known
     */
    static @Nullable TimeParts read(String text, TimeFormat.@Nullable Order order) {
        TimeParts usual = IsoTimes.read(text);
        return usual != null ? usual : matched(text, order);
    }

    /** Like {@link #read}, by the patterns alone. */
    static @Nullable TimeParts matched(String text, TimeFormat.@Nullable Order order) {
        if (order != null) {
            Matcher match = (order == TimeFormat.Order.DAY_FIRST ? DAY_FIRST : MONTH_FIRST).matcher(text);
            if (match.matches()) {
                return dated(match);
            }
        }
        for (Pattern form : DATED) {
            Matcher match = form.matcher(text);
            if (match.matches()) {
                return dated(match);
            }
        }
        Matcher time = TIME_ALONE.matcher(text);
        return time.matches() ? withTime(null, time) : null;
    }

    /** Whether it is a date only once the order of day and month is known. */
    static boolean needsOrder(String text) {
        return DAY_FIRST.matcher(text).matches();
    }

    private static Pattern withAnyTime(String date) {
        return Pattern.compile(date + "(?:(?:T|,? {1,2})" + TIME + ")?", Pattern.CASE_INSENSITIVE);
    }

    private static TimeParts dated(Matcher match) {
        LocalDate date = LocalDate.of(number(match, "year"), month(match.group("month")), number(match, "day"));
        return match.group("hour") == null ? new TimeParts(date, null, null) : withTime(date, match);
    }

    static boolean hasDayAndMonthFirst(String text) {
        return DAY_AND_MONTH_FIRST.matcher(text).lookingAt();
    }

    private static TimeParts withTime(@Nullable LocalDate date, Matcher match) {
        int hour = number(match, "hour");
        if (match.group("half") != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % HALF_DAY
                    + (match.group("half").equalsIgnoreCase("PM") ? HALF_DAY : 0);
        }
        String fraction = match.group("fraction");
        int nanos = fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
        String offset = match.group("offset");
        return new TimeParts(
                date,
                LocalTime.of(hour, number(match, "minute"), number(match, "second"), nanos),
                offset == null ? null : ZoneId.of(offset.toUpperCase(Locale.ROOT)));
    }

    private static Month month(String written) {
        if (Character.isDigit(written.charAt(0))) {
            return Month.of(Integer.parseInt(written));
        }
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(written.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new DateTimeException(written));
    }

    private static int number(Matcher match, String group) {
        return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
    }
}
