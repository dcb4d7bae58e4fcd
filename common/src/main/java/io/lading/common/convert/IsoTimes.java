package io.lading.common.convert;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Reads and writes the one spelling in which times travel to staging. The JDK's formatters take ten times as long. */
public final class IsoTimes {
    private static final int DATE_LENGTH = 10;
    private static final int SECONDS_LENGTH = 19;
    private static final int OFFSET_LENGTH = 6;
    private static final int NANO_DIGITS = 9;
    private static final int NONE = -1;

    private IsoTimes() {}

    /** As ISO_LOCAL_DATE_TIME writes it. */
    public static String write(LocalDateTime time) {
        if (time.getYear() < 0 || time.getYear() > 9999) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        }
        char[] text = "0000-00-00T00:00:00.000000000".toCharArray();
        put(text, 4, time.getYear());
        put(text, 7, time.getMonthValue());
        put(text, DATE_LENGTH, time.getDayOfMonth());
        put(text, 13, time.getHour());
        put(text, 16, time.getMinute());
        put(text, SECONDS_LENGTH, time.getSecond());
        put(text, text.length, time.getNano());
        int end = time.getNano() == 0 ? SECONDS_LENGTH : text.length;
        while (end > SECONDS_LENGTH && text[end - 1] == '0') {
            end--;
        }
        return new String(text, 0, end);
    }

    /** With +00:00 for Z, which not every database reads. */
    public static String write(OffsetDateTime time) {
        return write(time.toLocalDateTime())
                + (time.getOffset().equals(ZoneOffset.UTC)
                        ? "+00:00"
                        : time.getOffset().getId());
    }

    /** The moment of what {@link #write} has written. One without an offset is taken to be in UTC. */
    public static Instant instant(String iso) {
        TimeParts parts = read(iso);
        if (parts == null) {
            parts = TimeParts.of(DateTimeFormatter.ISO_DATE_TIME.parse(iso));
        }
        return requireNonNull(parts.date())
                .atTime(requireNonNull(parts.time()))
                .toInstant(parts.zone() instanceof ZoneOffset offset ? offset : ZoneOffset.UTC);
    }

    /** Null unless it is a date and a time to the second or finer, with a T or a space between, and perhaps an offset. */
    static @Nullable TimeParts read(String text) {
        if (text.length() < SECONDS_LENGTH
                || text.charAt(4) != '-'
                || text.charAt(7) != '-'
                || (text.charAt(DATE_LENGTH) != 'T' && text.charAt(DATE_LENGTH) != ' ')
                || text.charAt(13) != ':'
                || text.charAt(16) != ':') {
            return null;
        }
        int signAt = text.length() - OFFSET_LENGTH;
        boolean hasOffset = signAt >= SECONDS_LENGTH
                && (text.charAt(signAt) == '+' || text.charAt(signAt) == '-')
                && text.charAt(signAt + 3) == ':'
                && number(text, signAt + 1, signAt + 3) != NONE
                && number(text, signAt + 4, text.length()) != NONE;
        int year = number(text, 0, 4);
        int month = number(text, 5, 7);
        int day = number(text, 8, DATE_LENGTH);
        int hour = number(text, 11, 13);
        int minute = number(text, 14, 16);
        int second = number(text, 17, SECONDS_LENGTH);
        int nanos = nanos(text, hasOffset ? signAt : text.length());
        return (year | month | day | hour | minute | second | nanos) < 0
                ? null
                : new TimeParts(
                        LocalDate.of(year, month, day),
                        LocalTime.of(hour, minute, second, nanos),
                        hasOffset ? ZoneOffset.of(text.substring(signAt)) : null);
    }

    private static int nanos(String text, int end) {
        int digits = end - SECONDS_LENGTH - 1;
        if (digits < 0) {
            return 0;
        }
        int nanos = digits == 0 || digits > NANO_DIGITS || text.charAt(SECONDS_LENGTH) != '.'
                ? NONE
                : number(text, SECONDS_LENGTH + 1, end);
        for (; digits < NANO_DIGITS && nanos > 0; digits++) {
            nanos *= 10;
        }
        return nanos;
    }

    private static int number(String text, int from, int to) {
        int number = 0;
        for (int at = from; at < to; at++) {
            char digit = text.charAt(at);
            if (digit < '0' || digit > '9') {
                return NONE;
            }
            number = number * 10 + (digit - '0');
        }
        return number;
    }

    /** Over zeros, so that its last digit comes just before the end. */
    private static void put(char[] text, int end, int number) {
        for (int at = end - 1, rest = number; rest > 0; at--, rest /= 10) {
            text[at] = (char) ('0' + rest % 10);
        }
    }
}
