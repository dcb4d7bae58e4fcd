package io.lading.common.convert;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.convert.TimeSpellings.Parts;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one column's dates and times, and writes them as ISO text. */
final class Times {
    private static final int LAST_YEAR = 9999;
    private static final int NANO_DIGITS = 9;
    private static final int MOST_KNOWN_DATES = 2048;
    private static final int LONGEST_KNOWN_DATE = 40;
    private static final int WIDEST_OFFSET_SECONDS = 14 * 3600;

    private final Column column;
    private final ZoneId zone;
    private final int finestNanos;

    /** A file's rows share few dates, and reading one is slow. */
    private final Map<String, Object> knownDates = new HashMap<>();

    Times(Column column, ZoneId zone, int fractionDigits) {
        this.column = column;
        this.zone = zone;
        this.finestNanos = BigInteger.TEN
                .pow(NANO_DIGITS - Math.min(fractionDigits, column.type().scale()))
                .intValueExact();
    }

    Object parse(String text) {
        if (column.type().kind() != ColumnType.Kind.DATE) {
            return read(text);
        }
        if (knownDates.size() > MOST_KNOWN_DATES) {
            knownDates.clear();
        }
        Object known = knownDates.get(text);
        return known != null
                ? known
                : text.length() > LONGEST_KNOWN_DATE ? read(text) : knownDates.computeIfAbsent(text, this::read);
    }

    private Object read(String text) {
        DateTimeFormatter format = column.format();
        try {
            Parts parts = format == null ? TimeSpellings.read(text) : formatted(format.parse(text));
            if (parts == null) {
                return TimeSpellings.hasDayAndMonthFirst(text)
                        ? ConversionError.AMBIGUOUS_DATE
                        : ConversionError.NOT_A_DATE;
            }
            return fit(parts);
        } catch (DateTimeException e) {
            return ConversionError.NOT_A_DATE;
        }
    }

    private static Parts formatted(TemporalAccessor read) {
        ZoneOffset offset = read.query(TemporalQueries.offset());
        return new Parts(
                read.query(TemporalQueries.localDate()),
                read.query(TemporalQueries.localTime()),
                offset != null ? offset : read.query(TemporalQueries.zoneId()));
    }

    private Object fit(Parts parts) {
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
            return exact.equals(LocalTime.MIDNIGHT) || column.format() != null
                    ? inRange(date, date.toString())
                    : ConversionError.TIME_IN_DATE;
        }
        return moment(date.atTime(time), parts.zone());
    }

    private Object moment(LocalDateTime local, @Nullable ZoneId given) {
        boolean keepsOffset = column.type().kind() == ColumnType.Kind.TIMESTAMPTZ;
        if (given == null && !keepsOffset) {
            return inRange(local.toLocalDate(), DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local));
        }
        List<ZoneOffset> offsets = requireNonNullElse(given, zone).getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            return ConversionError.UNCLEAR_LOCAL_TIME;
        }
        OffsetDateTime moment = local.atOffset(offsets.get(0));
        if (!keepsOffset) {
            return moment(moment.atZoneSameInstant(zone).toLocalDateTime(), null);
        }
        OffsetDateTime utc = moment.withOffsetSameInstant(ZoneOffset.UTC);
        int seconds = moment.getOffset().getTotalSeconds();
        // SQL Server takes offsets of whole minutes, up to 14 hours.
        OffsetDateTime kept = seconds % 60 == 0 && Math.abs(seconds) <= WIDEST_OFFSET_SECONDS ? moment : utc;
        Object text = inRange(
                kept.toLocalDate(),
                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(kept).replace("Z", "+00:00"));
        return inRange(utc.toLocalDate(), text);
    }

    private static Object inRange(LocalDate date, Object value) {
        return date.getYear() >= 1 && date.getYear() <= LAST_YEAR ? value : ConversionError.OUT_OF_RANGE;
    }
}
