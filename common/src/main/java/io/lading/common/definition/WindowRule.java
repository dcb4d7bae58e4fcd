package io.lading.common.definition;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;

/** Gives a run its window. */
public sealed interface WindowRule {
    Window at(ZonedDateTime moment);

    /** The same window every time. */
    record Fixed(Window window) implements WindowRule {
        @Override
        public Window at(ZonedDateTime moment) {
            return window;
        }
    }

    /** The last whole period before the run. Weeks start on Monday. */
    enum Previous implements WindowRule {
        PREVIOUS_HOUR,
        PREVIOUS_DAY,
        PREVIOUS_WEEK,
        PREVIOUS_MONTH;

        @Override
        public Window at(ZonedDateTime moment) {
            LocalDate today = moment.toLocalDate();
            return switch (this) {
                case PREVIOUS_HOUR -> {
                    Instant end = moment.truncatedTo(ChronoUnit.HOURS).toInstant();
                    yield new Window(end.minus(Duration.ofHours(1)), end);
                }
                case PREVIOUS_DAY -> before(today, ChronoUnit.DAYS, moment.getZone());
                case PREVIOUS_WEEK -> before(today.with(DayOfWeek.MONDAY), ChronoUnit.WEEKS, moment.getZone());
                case PREVIOUS_MONTH -> before(today.withDayOfMonth(1), ChronoUnit.MONTHS, moment.getZone());
            };
        }

        /** The end of the period that the moment is in. */
        public Instant endOfPeriod(ZonedDateTime moment) {
            ZonedDateTime start = at(moment).end().atZone(moment.getZone());
            return at(switch (this) {
                        case PREVIOUS_HOUR -> start.plusMinutes(90);
                        case PREVIOUS_DAY -> start.plusDays(1);
                        case PREVIOUS_WEEK -> start.plusWeeks(1);
                        case PREVIOUS_MONTH -> start.plusMonths(1);
                    })
                    .end();
        }

        private static Window before(LocalDate end, ChronoUnit period, ZoneId zone) {
            return new Window(
                    end.minus(1, period).atStartOfDay(zone).toInstant(),
                    end.atStartOfDay(zone).toInstant());
        }
    }
}
