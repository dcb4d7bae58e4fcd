package io.lading.common.convert;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.TimeFormat;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one column's dates and times, and writes them as ISO text. */
final class Times {
    private static final int LAST_YEAR = 9999;
    private static final int NANO_DIGITS = 9;
    private static final int MOST_KNOWN_DATES = 2048;
    private static final int LONGEST_KNOWN_DATE = 40;
    private static final int WIDEST_OFFSET_SECONDS = 14 * 3600;

    private static final BigDecimal MILLIS_PER_DAY = BigDecimal.valueOf(86_400_000);
    /** It holds from March 1900 on, since spreadsheets count a 29 February in that year. */
    private static final LocalDateTime SPREADSHEET_EPOCH =
            LocalDate.of(1899, 12, 30).atStartOfDay();

    private static final LocalDateTime FIRST_TRUE_DAY = LocalDate.of(1900, 3, 1).atStartOfDay();
    private static final Pattern COUNT = Pattern.compile("-?\\d{1,18}(\\.\\d{1,18})?");

    private final Column column;
    private final Capacity capacity;
    private final ZoneId zone;
    private final int finestNanos;

    /** A file's rows share few dates, and reading one is slow. */
    private final Map<String, Object> knownDates = new HashMap<>();

    Times(Column column, ZoneId zone, Capacity capacity) {
        this.capacity = capacity;
        this.column = column;
        this.zone = zone;
        this.finestNanos = BigInteger.TEN
                .pow(NANO_DIGITS
                        - Math.min(capacity.fractionDigits(), column.type().scale()))
                .intValueExact();
    }

    /** One file gives one text one spelling, so the text is enough to know a date again. */
    Object parse(String text, Spelling spelling) {
        if (column.type().kind() != ColumnType.Kind.DATE || text.length() > LONGEST_KNOWN_DATE) {
            return read(text, spelling);
        }
        if (knownDates.size() > MOST_KNOWN_DATES) {
            knownDates.clear();
        }
        Object known = knownDates.get(text);
        return known != null ? known : knownDates.computeIfAbsent(text, unknown -> read(text, spelling));
    }

    private Object read(String text, Spelling spelling) {
        if (column.type().isMoment() ? FarTimes.isInfinite(text) : text.equals(FarTimes.END_OF_DAY)) {
            return capacity.holdsExtremes() ? text : ConversionError.OUT_OF_RANGE;
        }
        try {
            if (column.format() instanceof TimeFormat.Epoch unit
                    && COUNT.matcher(text).matches()) {
                return fit(counted(new BigDecimal(text), unit), false);
            }
            if (column.format() instanceof TimeFormat.Letters letters) {
                return fit(TimeParts.of(letters.formatter().parse(text)), false);
            }
            TimeParts parts = TimeSpellings.read(text, order(spelling));
            boolean isFar = spelling == Spelling.TYPED && (parts == null || text.startsWith("0000"));
            TimeParts far = isFar ? FarTimes.read(text) : null;
            if (far != null) {
                return fit(far, capacity.holdsExtremes());
            }
            return parts == null ? whyNot(text) : fit(parts, false);
        } catch (DateTimeException | ArithmeticException e) {
            return ConversionError.NOT_A_DATE;
        }
    }

    private TimeFormat.@Nullable Order order(Spelling spelling) {
        if (column.format() instanceof TimeFormat.Order given) {
            return given;
        }
        return switch (spelling) {
            case DAY_FIRST -> TimeFormat.Order.DAY_FIRST;
            case MONTH_FIRST -> TimeFormat.Order.MONTH_FIRST;
            default -> null;
        };
    }

    private static ConversionError whyNot(String text) {
        if (TimeSpellings.hasDayAndMonthFirst(text)) {
            return ConversionError.AMBIGUOUS_DATE;
        }
        return COUNT.matcher(text).matches() ? ConversionError.NUMBER_AS_DATE : ConversionError.NOT_A_DATE;
    }

    private TimeParts counted(BigDecimal count, TimeFormat.Epoch unit) {
        return switch (unit) {
            case EPOCH_SECONDS -> sinceEpoch(count);
            case EPOCH_MILLIS -> sinceEpoch(count.movePointLeft(3));
            case EPOCH_MICROS -> sinceEpoch(count.movePointLeft(6));
            case EXCEL_DAYS -> inSpreadsheet(count);
        };
    }

    private static TimeParts inSpreadsheet(BigDecimal days) {
        long millis =
                days.multiply(MILLIS_PER_DAY).setScale(0, RoundingMode.HALF_UP).longValueExact();
        LocalDateTime time = SPREADSHEET_EPOCH.plus(Duration.ofMillis(millis));
        return time.isBefore(FIRST_TRUE_DAY) ? new TimeParts(null, null, null) : TimeParts.of(time);
    }

    private TimeParts sinceEpoch(BigDecimal seconds) {
        Instant moment = Instant.ofEpochSecond(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(NANO_DIGITS).longValue());
        return TimeParts.of(moment.atZone(column.type().kind() == ColumnType.Kind.DATE ? zone : ZoneOffset.UTC));
    }

    /** @param anyYear whether years outside 1 to 9999 are let through */
    private Object fit(TimeParts parts, boolean anyYear) {
        ColumnType.Kind kind = column.type().kind();
        LocalTime exact = requireNonNullElse(parts.time(), LocalTime.MIDNIGHT);
        // Cut, never rounded up: 23:59:59.9999996 must not move into the next window.
        LocalTime time = exact.minusNanos(exact.toNanoOfDay() % finestNanos);
        if (kind != ColumnType.Kind.DATE && !time.equals(exact) && !column.round()) {
            return ConversionError.TOO_PRECISE;
        }
        LocalDate date = parts.date();
        if (kind == ColumnType.Kind.TIME) {
            return date == null && parts.zone() == null
                    ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
                    : ConversionError.NOT_A_DATE;
        }
        if (date == null) {
            return ConversionError.NOT_A_DATE;
        }
        if (kind == ColumnType.Kind.DATE) {
            // With a format that spells out a time, the user has said that only the date is wanted.
            return exact.equals(LocalTime.MIDNIGHT)
                            || (column.format() != null && !(column.format() instanceof TimeFormat.Order))
                    ? inRange(date, anyYear, date.toString())
                    : ConversionError.TIME_IN_DATE;
        }
        return moment(date.atTime(time), parts.zone(), anyYear);
    }

    private Object moment(LocalDateTime local, @Nullable ZoneId given, boolean anyYear) {
        boolean keepsOffset = column.type().kind() == ColumnType.Kind.TIMESTAMPTZ;
        if (given == null && !keepsOffset) {
            return inRange(local.toLocalDate(), anyYear, IsoTimes.write(local));
        }
        List<ZoneOffset> offsets = requireNonNullElse(given, zone).getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            return ConversionError.UNCLEAR_LOCAL_TIME;
        }
        OffsetDateTime moment = local.atOffset(offsets.get(0));
        if (!keepsOffset) {
            return moment(moment.atZoneSameInstant(zone).toLocalDateTime(), null, anyYear);
        }
        OffsetDateTime utc = moment.withOffsetSameInstant(ZoneOffset.UTC);
        int seconds = moment.getOffset().getTotalSeconds();
        // SQL Server takes offsets of whole minutes, up to 14 hours.
        OffsetDateTime kept = seconds % 60 == 0 && Math.abs(seconds) <= WIDEST_OFFSET_SECONDS ? moment : utc;
        Object text = inRange(kept.toLocalDate(), anyYear, IsoTimes.write(kept));
        return inRange(utc.toLocalDate(), anyYear, text);
    }

    private static Object inRange(LocalDate date, boolean anyYear, Object value) {
        return anyYear || (date.getYear() >= 1 && date.getYear() <= LAST_YEAR) ? value : ConversionError.OUT_OF_RANGE;
    }
}
