package io.lading.common.control;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How one pipeline has done over some runs. Durations and rows are of those that completed, oldest first.
 *
 * @param runs those that completed or failed
 */
public record Trend(String pipeline, int runs, int failed, List<Long> milliseconds, List<Long> rows) {

    /** By pipeline. */
    public static List<Trend> of(List<RunRow> oldestFirst) {
        return oldestFirst.stream()
                .filter(run -> run.status() == RunStatus.COMPLETED || run.status() == RunStatus.FAILED)
                .collect(groupingBy(RunRow::pipeline, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(pipeline -> {
                    List<RunRow> completed = pipeline.getValue().stream()
                            .filter(run -> run.status() == RunStatus.COMPLETED)
                            .toList();
                    return new Trend(
                            pipeline.getKey(),
                            pipeline.getValue().size(),
                            pipeline.getValue().size() - completed.size(),
                            completed.stream()
                                    .map(run -> Duration.between(
                                                    requireNonNull(run.startedAt()), requireNonNull(run.completedAt()))
                                            .toMillis())
                                    .toList(),
                            completed.stream().map(RunRow::loaded).toList());
                })
                .toList();
    }

    public double failureRate() {
        return (double) failed / runs;
    }

    public static Optional<Long> median(List<Long> values) {
        return values.stream().sorted().skip(values.size() / 2).findFirst();
    }

    public static Optional<Long> last(List<Long> values) {
        return values.stream().skip(Math.max(0, values.size() - 1)).findFirst();
    }
}
