package io.lading.common.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lading.common.error.UsageException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        20 2 * * *      | Europe/Berlin       | 2027-03-27T00:00:00Z | 03-27T01:20 03-28T01:00 03-29T00:20
        20 2 * * *      | Europe/Berlin       | 2027-10-30T00:00:00Z | 10-30T00:20 10-31T00:20 11-01T01:20
        20 * * * *      | Europe/Berlin       | 2027-10-30T23:00:00Z | 10-30T23:20 10-31T00:20 10-31T01:20 10-31T02:20
        0,30 * * * *    | Europe/Berlin       | 2027-03-28T00:10:00Z | 03-28T00:30 03-28T01:00 03-28T01:30
        0,30 2 * * *    | Europe/Berlin       | 2027-03-28T00:00:00Z | 03-28T01:00 03-29T00:00 03-29T00:30
        0 * * * *       | Asia/Kathmandu      | 2027-01-01T00:00:00Z | 01-01T00:15 01-01T01:15 01-01T02:15
        15 2 * * *      | Australia/Lord_Howe | 2027-10-01T00:00:00Z | 10-01T15:45 10-02T15:30 10-03T15:15
        0 0 * * *       | America/Santiago    | 2027-09-04T00:00:00Z | 09-04T04:00 09-05T04:00 09-06T03:00
        0 6 * * MON-FRI | UTC                 | 2027-01-01T06:00:00Z | 01-04T06:00 01-05T06:00
        0 0 13 * 5      | UTC                 | 2027-01-07T00:00:00Z | 01-08T00:00 01-13T00:00 01-15T00:00
        0 0 * * 0       | UTC                 | 2027-01-01T00:00:00Z | 01-03T00:00 01-10T00:00
        0 0 * * 7       | UTC                 | 2027-01-01T00:00:00Z | 01-03T00:00 01-10T00:00
        0 0 31 * *      | UTC                 | 2027-01-31T00:00:00Z | 03-31T00:00 05-31T00:00
            0 0 * * SUN-TUE | UTC                 | 2027-01-01T00:00:00Z | 01-03T00:00 01-04T00:00 01-05T00:00 01-10T00:00
            0 0 * * sun-sat | UTC                 | 2027-01-01T00:00:00Z | 01-02T00:00 01-03T00:00 01-04T00:00
            0 0 * * FRI-SUN | UTC                 | 2027-01-01T00:00:00Z | 01-02T00:00 01-03T00:00 01-08T00:00
            0 0 L * *       | UTC                 | 2027-01-01T00:00:00Z | 01-31T00:00 02-28T00:00 03-31T00:00 04-30T00:00
            0 0 15,L * *    | UTC                 | 2027-01-01T00:00:00Z | 01-15T00:00 01-31T00:00 02-15T00:00 02-28T00:00
            0 0 * * 5L      | UTC                 | 2027-01-01T00:00:00Z | 01-29T00:00 02-26T00:00 03-26T00:00
            0 0 * * MON#1   | UTC                 | 2027-01-01T00:00:00Z | 01-04T00:00 02-01T00:00 03-01T00:00 04-05T00:00
            0 0 * * SUN#2   | UTC                 | 2027-01-01T00:00:00Z | 01-10T00:00 02-14T00:00 03-14T00:00
            0 0 * * 5#5     | UTC                 | 2027-01-01T00:00:00Z | 01-29T00:00 04-30T00:00 07-30T00:00 10-29T00:00
            0 0 * * 0L      | UTC                 | 2027-01-01T00:00:00Z | 01-31T00:00 02-28T00:00 03-28T00:00
            @daily          | Europe/Berlin       | 2027-01-01T00:00:00Z | 01-01T23:00 01-02T23:00
        """)
    void slotsInUtc(String text, ZoneId zone, Instant after, String expected) {
        Cron cron = new Cron(text, zone);
        List<Instant> slots = Stream.of(expected.split(" "))
                .map(slot -> Instant.parse("2027-" + slot + ":00Z"))
                .toList();
        assertThat(Stream.iterate(cron.next(after), cron::next).limit(slots.size()))
                .containsExactlyElementsOf(slots);
        assertThat(slots.stream().skip(1).map(cron::previous))
                .containsExactlyElementsOf(slots.subList(0, slots.size() - 1));
    }

    @Test
    void aDailyScheduleFiresOnceADayAndAnHourlyOneKeepsItsPaceInEveryZone() {
        Instant start = Instant.parse("2027-01-01T00:00:00Z");
        ZoneId.getAvailableZoneIds().stream()
                .sorted()
                .map(ZoneId::of)
                .collect(Collectors.toMap(
                        zone -> List.of(
                                zone.getRules().getOffset(start),
                                String.valueOf(zone.getRules().nextTransition(start))),
                        zone -> zone,
                        (first, same) -> first))
                .values()
                .forEach(zone -> {
                    Cron daily = new Cron("30 2 * * *", zone);
                    List<LocalDate> days = Stream.iterate(daily.next(start), daily::next)
                            .limit(365)
                            .map(slot -> LocalDate.ofInstant(slot, zone))
                            .toList();
                    assertThat(days)
                            .as("%s", zone)
                            .isEqualTo(days.get(0)
                                    .datesUntil(days.get(0).plusDays(365))
                                    .toList());
                    Optional.ofNullable(zone.getRules().nextTransition(start))
                            .map(first -> zone.getRules().nextTransition(first.getInstant()))
                            .ifPresent(change -> {
                                Cron quarterly = new Cron("*/15 * * * *", zone);
                                Instant before = change.getInstant().minus(Duration.ofHours(4));
                                assertThat(Stream.iterate(before, quarterly::next)
                                                .limit(32))
                                        .as("%s", zone)
                                        .containsExactlyElementsOf(Stream.iterate(before, slot -> slot.plusSeconds(900))
                                                .limit(32)
                                                .toList());
                            });
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0 2 * *", "0 0 2 * * *", "61 * * * *", "0 0 30 2 *", "nightly", "*/0 * * * *"})
    void refusesWhatIsNoSchedule(String text) {
        assertThatThrownBy(() -> new Cron(text, ZoneOffset.UTC)).isInstanceOf(UsageException.class);
    }
}
