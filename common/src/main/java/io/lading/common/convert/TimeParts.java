package io.lading.common.convert;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import org.jspecify.annotations.Nullable;

/** The parts of a time that a text gives. */
record TimeParts(
        @Nullable LocalDate date,
        @Nullable LocalTime time,
        @Nullable ZoneId zone) {
    static TimeParts of(TemporalAccessor read) {
        ZoneOffset offset = read.query(TemporalQueries.offset());
        return new TimeParts(
                read.query(TemporalQueries.localDate()),
                read.query(TemporalQueries.localTime()),
                offset != null ? offset : read.query(TemporalQueries.zoneId()));
    }
}
