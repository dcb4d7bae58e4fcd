package io.lading.common.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

/** The quick ways agree with the JDK's formatters and with the patterns. */
class IsoTimesTest {
    @Property(seed = "1", tries = 500)
    void aTimeIsWrittenAsTheJdkWritesItAndReadBack(
            @ForAll @LongRange(min = -70_000_000_000L, max = 260_000_000_000L) long second,
            @ForAll @IntRange(max = 999_999_999) int nanos,
            @ForAll @IntRange(max = 9) int dropped,
            @ForAll @IntRange(min = -56, max = 56) int quarters) {
        OffsetDateTime time = Instant.ofEpochSecond(second, nanos - nanos % (int) Math.pow(10, dropped))
                .atOffset(ZoneOffset.ofTotalSeconds(quarters * 900));
        assertThat(IsoTimes.write(time))
                .isEqualTo(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time).replace("Z", "+00:00"));
        assertThat(IsoTimes.instant(IsoTimes.write(time))).isEqualTo(time.toInstant());
        assertThat(IsoTimes.instant(IsoTimes.write(time.toLocalDateTime())))
                .isEqualTo(time.toLocalDateTime().toInstant(ZoneOffset.UTC));
    }

    @Test
    void noSlipOfOneCharacterIsReadOtherwiseThanByThePatterns() {
        String sound = "2026-03-21T14:25:26.120+05:30";
        for (int end = 1; end <= sound.length(); end++) {
            for (int at = 0; at < end; at++) {
                for (char slip : "0139-+:.,TZ x".toCharArray()) {
                    String text = sound.substring(0, at) + slip + sound.substring(at + 1, end);
                    assertThat(outcome(() -> TimeSpellings.read(text, null)))
                            .as(text)
                            .isEqualTo(outcome(() -> TimeSpellings.matched(text, null)));
                }
            }
        }
    }

    private static String outcome(Supplier<TimeParts> reading) {
        try {
            return String.valueOf(reading.get());
        } catch (DateTimeException e) {
            return "no date";
        }
    }
}
