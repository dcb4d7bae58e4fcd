package io.lading.common.definition;

import io.lading.common.error.UsageException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** The half-open span of time that a run loads. */
public record Window(Instant start, Instant end) {
    public Window {
        if (!start.isBefore(end)) {
            throw new UsageException(
                    "the window must end after it starts; its end is not part of it, so one day is from that day to the next");
        }
    }

    /** Reads a date, or a date and time, in the zone. */
    public static Instant parseEdge(String written, ZoneId zone) {
        if (written.matches("[+-]\\d.*")) {
            throw new UsageException("'" + written + "' is not in the years 0 to 9999");
        }
        try {
            if (!written.contains(":")) {
                return LocalDate.parse(written).atStartOfDay(zone).toInstant();
            }
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    written.replace(' ', 'T'), ZonedDateTime::from, LocalDateTime::from);
            return (time instanceof LocalDateTime local ? local.atZone(zone) : (ZonedDateTime) time).toInstant();
        } catch (DateTimeParseException e) {
            throw new UsageException(
                    "'" + written + "' is not a date or time; write it like 2026-01-31 or 2026-01-31T06:00");
        }
    }

    public static @Nullable Window orNull(@Nullable Instant start, @Nullable Instant end) {
        return start == null || end == null ? null : new Window(start, end);
    }

    public static @Nullable Instant startOf(@Nullable Window window) {
        return window == null ? null : window.start();
    }

    public static @Nullable Instant endOf(@Nullable Window window) {
        return window == null ? null : window.end();
    }
}
