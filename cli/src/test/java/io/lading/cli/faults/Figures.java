package io.lading.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** How often each fault struck, and how long its run then took to end. */
final class Figures {
    private final Map<Fault, Integer> planned = new EnumMap<>(Fault.class);
    private final Map<Fault, List<Duration>> recoveries = new EnumMap<>(Fault.class);
    private int seeds;
    private int held;
    private int undosKilled;

    synchronized void seed(boolean allHeld) {
        seeds++;
        held += allHeld ? 1 : 0;
    }

    synchronized void undoKilled() {
        undosKilled++;
    }

    /** @param struck null if it found no chance */
    synchronized void fault(Fault fault, Instant struck, Instant runEnded) {
        planned.merge(fault, 1, Integer::sum);
        List<Duration> times = recoveries.computeIfAbsent(fault, none -> new ArrayList<>());
        if (struck != null) {
            times.add(Collections.max(List.of(Duration.ZERO, Duration.between(struck, runEnded))));
        }
    }

    /** A fault may find no chance now and then, but a harness whose faults mostly miss proves nothing. */
    synchronized void assertThatFaultsStruck() {
        planned.forEach((fault, count) ->
                assertThat(recoveries.get(fault)).as("strikes of %s", fault).hasSizeGreaterThanOrEqualTo(count / 2));
        assertThat(recoveries.values().stream().mapToInt(List::size).sum())
                .as("strikes")
                .isGreaterThanOrEqualTo(2 * seeds);
        assertThat(undosKilled).as("undos that lost a worker").isGreaterThanOrEqualTo(seeds / 2);
    }

    @Override
    public synchronized String toString() {
        StringBuilder table = new StringBuilder(
                "Seeds: " + seeds + ", of which " + held + " held. Undos that lost a worker: " + undosKilled
                        + "\n| Fault | Planned | Struck | Median, s | Longest, s |\n|---|--:|--:|--:|--:|\n");
        planned.forEach((fault, count) -> {
            double[] seconds = recoveries.get(fault).stream()
                    .mapToDouble(time -> time.toMillis() / 1000.0)
                    .sorted()
                    .toArray();
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %d | %d | %.1f | %.1f |%n",
                    StringUtils.capitalize(fault.name().toLowerCase(Locale.ROOT).replace('_', ' ')),
                    count,
                    seconds.length,
                    seconds.length == 0 ? Double.NaN : seconds[seconds.length / 2],
                    seconds.length == 0 ? Double.NaN : seconds[seconds.length - 1]));
        });
        return table.toString();
    }
}
