package io.lading.common.definition;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One pipeline file.
 *
 * @param owner whom to ask when it fails: email, backup and runbook
 * @param parameters with their defaults; empty where a run has to give one
 * @param loads among them those of its table sets, once these have been listed
 */
public record Pipeline(
        String name,
        boolean enabled,
        Map<String, String> owner,
        ZoneId zone,
        @Nullable WindowRule window,
        Unattended unattended,
        Map<String, Optional<String>> parameters,
        List<TableName> ignoredTables,
        List<Load> loads,
        List<TableSet> tableSets,
        List<SqlStep> steps) {

    public Optional<Load> load(String loadName) {
        return loads.stream().filter(load -> load.name().equals(loadName)).findFirst();
    }

    /** Whether one of its loads fills the table, and masks a part of its key. */
    public boolean hasSensitiveKey(TableName table) {
        return loads.stream()
                .anyMatch(load -> load.target().table().identity().equals(table.identity()) && load.masksKey());
    }

    /** The connections that its enabled steps use. */
    public List<String> connections() {
        return Stream.of(
                        loads.stream().map(Load::options),
                        tableSets.stream().map(TableSet::options),
                        steps.stream().map(SqlStep::options))
                .flatMap(some -> some)
                .filter(StepOptions::enabled)
                .map(StepOptions::connection)
                .distinct()
                .toList();
    }

    /** The window of a run that starts at the moment: by the pipeline's rule, or else between its last two slots. */
    public Optional<Window> windowAt(Instant moment) {
        Cron schedule = unattended.schedule();
        if (window != null || schedule == null) {
            return Optional.ofNullable(window).map(rule -> rule.at(moment.atZone(zone)));
        }
        Instant slot = schedule.previous(moment.plusNanos(1));
        return Optional.of(new Window(schedule.previous(slot), slot));
    }

    /** When the day's first run starts, or else the moment itself. Empty on a day when it is not meant to run. */
    public Optional<Instant> firstRunOnDayOf(Instant moment) {
        LocalDate day = LocalDate.ofInstant(moment, zone);
        Cron schedule = unattended.schedule();
        return Optional.of(
                        schedule == null
                                ? moment
                                : schedule.next(
                                        day.atStartOfDay(zone).toInstant().minusSeconds(1)))
                .filter(start -> enabled && LocalDate.ofInstant(start, zone).equals(day));
    }

    /** The period that a date in a file's name stands for. */
    public WindowRule.Previous period() {
        return window instanceof WindowRule.Previous own ? own : WindowRule.Previous.PREVIOUS_DAY;
    }

    /** The params that have a default. */
    public Map<String, String> defaultParameters() {
        Map<String, String> defaults = new TreeMap<>();
        parameters.forEach((parameter, fallback) -> fallback.ifPresent(value -> defaults.put(parameter, value)));
        return defaults;
    }

    /** A moment as --from and --to take it. The offset is there only if the local time alone is ambiguous. */
    public String spell(Instant moment) {
        ZonedDateTime local = moment.atZone(zone);
        return zone.getRules().getValidOffsets(local.toLocalDateTime()).size() > 1
                ? local.toOffsetDateTime().toString()
                : local.toLocalDateTime().toString().replaceFirst("T00:00$", "");
    }

    public String spell(Window span) {
        return spell(span.start()) + " up to " + spell(span.end());
    }
}
