package io.lading.common.definition;

import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.stream.Stream;

/** How a column's dates and times are written. */
public sealed interface TimeFormat {
    /** Just as a pattern spells them. */
    record Letters(DateTimeFormatter formatter) implements TimeFormat {}

    /** In any usual spelling, with this order where the year comes last. */
    enum Order implements TimeFormat {
        DAY_FIRST,
        MONTH_FIRST
    }

    /** As a count: since 1970 in UTC, or of a spreadsheet's days. */
    enum Epoch implements TimeFormat {
        EPOCH_SECONDS,
        EPOCH_MILLIS,
        EPOCH_MICROS,
        EXCEL_DAYS
    }

    /** One of those that are a word and not a pattern. */
    static Optional<TimeFormat> named(String word) {
        return Stream.<TimeFormat>concat(Stream.of(Order.values()), Stream.of(Epoch.values()))
                .filter(format -> format.toString().equalsIgnoreCase(word))
                .findFirst();
    }
}
