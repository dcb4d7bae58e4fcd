package io.lading.common.definition;

import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import io.lading.common.error.UsageException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneRules;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A schedule's slots. The expression is matched against local times, and this class alone maps those to instants.
 *
 * <p>A time that the clocks skip fires when they jump. A time that they repeat fires the first time only, unless the
 * schedule has every hour, and so keeps its pace through both.
 */
public final class Cron {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.defineCron()
            .withMinutes()
            .withValidRange(0, 59)
            .withStrictRange()
            .and()
            .withHours()
            .withValidRange(0, 23)
            .withStrictRange()
            .and()
            .withDayOfMonth()
            .withValidRange(1, 31)
            .supportsL()
            .withStrictRange()
            .and()
            .withMonth()
            .withValidRange(1, 12)
            .withStrictRange()
            .and()
            .withDayOfWeek()
            .withValidRange(0, 7)
            .withMondayDoWValue(1)
            .withIntMapping(7, 0)
            .supportsL()
            .supportsHash()
            .withStrictRange()
            .and()
            .instance());
    private static final Map<String, String> NICKNAMES = Map.of(
            "@hourly",
            "0 * * * *",
            "@daily",
            "0 0 * * *",
            "@midnight",
            "0 0 * * *",
            "@weekly",
            "0 0 * * 0",
            "@monthly",
            "0 0 1 * *",
            "@yearly",
            "0 0 1 1 *",
            "@annually",
            "0 0 1 1 *");
    private static final int HOURS = 24;

    private final String text;
    private final ZoneId zone;
    private final List<ExecutionTime> times;
    private final boolean everyHour;

    public Cron(String written, ZoneId zone) {
        this.text = written.strip().replaceAll("\\s+", " ");
        this.zone = zone;
        // To the library, SUN is 7, and no range may fall.
        String fields =
                NICKNAMES.getOrDefault(text.toLowerCase(Locale.ROOT), text).replaceAll("(?i)(?<=[ ,])SUN-", "0-");
        try {
            this.times = byDay(fields)
                    .map(each -> ExecutionTime.forCron(PARSER.parse(each).validate()))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new UsageException(
                    "'" + written
                            + "' is not a schedule; write minute (0-59), hour (0-23), day (1-31), month (1-12) and weekday (0-7 or MON), as in \"0 2 * * *\"");
        }
        ZonedDateTime someDay = Instant.EPOCH.atZone(ZoneOffset.UTC);
        if (following(someDay).isEmpty()) {
            throw new UsageException("'" + written + "' names a day that never comes");
        }
        ExecutionTime hours = ExecutionTime.forCron(PARSER.parse("0 " + fields.split(" ", -1)[1] + " * * *"));
        this.everyHour = IntStream.range(0, HOURS).allMatch(hour -> hours.isMatch(someDay.withHour(hour)));
    }

    /** The first slot after the moment. */
    public Instant next(Instant after) {
        ZoneRules rules = zone.getRules();
        // If the clocks are about to go back, later instants have earlier local times.
        LocalDateTime local = Collections.min(List.of(
                LocalDateTime.ofInstant(after, zone),
                LocalDateTime.ofInstant(after, rules.getOffset(after.plus(Duration.ofHours(2))))));
        Instant best = Instant.MAX;
        while (true) {
            local = following(local.truncatedTo(ChronoUnit.MINUTES).atZone(ZoneOffset.UTC))
                    .orElseThrow()
                    .toLocalDateTime();
            List<Instant> instants = instantsOf(local, rules);
            for (Instant instant : instants) {
                best = instant.isAfter(after) && instant.isBefore(best) ? instant : best;
            }
            if (!instants.get(0).isBefore(best)) {
                return best;
            }
        }
    }

    /** The last slot before the moment. */
    public Instant previous(Instant before) {
        Duration reach = Duration.ofMinutes(1);
        while (!next(before.minus(reach)).isBefore(before)) {
            reach = reach.multipliedBy(2);
        }
        return Stream.iterate(next(before.minus(reach)), slot -> slot.isBefore(before), this::next)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cron cron && cron.text.equals(text) && cron.zone.equals(zone);
    }

    @Override
    public int hashCode() {
        return Objects.hash(text, zone);
    }

    @Override
    public String toString() {
        return text + " " + zone;
    }

    /** The library passes over an L in a list of days, so each of those gets an expression of its own. */
    private static Stream<String> byDay(String expression) {
        Matcher fields = Pattern.compile("(?i)(\\S+ \\S+ )(\\S*L\\S*)( .*)").matcher(expression);
        return fields.matches()
                ? Stream.of(fields.group(2).split(",", -1)).map(day -> fields.group(1) + day + fields.group(3))
                : Stream.of(expression);
    }

    private Optional<ZonedDateTime> following(ZonedDateTime after) {
        return times.stream()
                .flatMap(each -> each.nextExecution(after).stream())
                .min(Comparator.naturalOrder());
    }

    private List<Instant> instantsOf(LocalDateTime local, ZoneRules rules) {
        List<ZoneOffset> offsets = rules.getValidOffsets(local);
        return offsets.isEmpty()
                ? List.of(rules.getTransition(local).getInstant())
                : offsets.stream()
                        .map(local::toInstant)
                        .sorted()
                        .limit(everyHour ? 2 : 1)
                        .toList();
    }
}
