package io.lading.server.api;

import static java.util.stream.Collectors.groupingBy;

import io.lading.common.control.ControlStore;
import io.lading.common.control.Overview;
import io.lading.common.control.Paging;
import io.lading.common.control.RunRow;
import io.lading.common.control.RunStatus;
import io.lading.common.control.UsualRows;
import io.lading.common.definition.Load;
import io.lading.common.definition.Pipeline;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pipeline's last runs, and its loads' rows in those that completed. All are oldest first. A set of tables counts as one load. */
record PipelineTrend(List<RunRow> runs, Map<String, List<LoadPoint>> loads) {
    private static final int RUNS = 100;

    /** Its band is by today's alert_row_change, and by the runs in the seven days before it. */
    record LoadPoint(long batchId, Instant completedAt, long staged, long rejected, UsualRows.@Nullable Band band) {}

    static PipelineTrend of(ControlStore store, Pipeline pipeline) {
        List<RunRow> runs = new ArrayList<>(store.lists()
                .runs(pipeline.name(), Set.of(RunStatus.COMPLETED, RunStatus.FAILED), Paging.first(RUNS))
                .items());
        Collections.reverse(runs);
        Map<String, List<LoadPoint>> loads = new LinkedHashMap<>();
        if (!runs.isEmpty()) {
            RunRow first = runs.get(0);
            Map<String, List<Overview.Staged>> staged =
                    store.overview().staged(pipeline.name(), first.submittedAt().minus(UsualRows.SPAN)).stream()
                            .collect(groupingBy(Overview.Staged::load));
            for (Load load : pipeline.loads()) {
                List<LoadPoint> points = points(load, staged.getOrDefault(load.name(), List.of()), first.batchId());
                loads.merge(load.set().orElse(load.name()), points, PipelineTrend::sum);
            }
        }
        return new PipelineTrend(runs, loads);
    }

    /** Each table has a band of its own, so their sum has none. */
    private static List<LoadPoint> sum(List<LoadPoint> some, List<LoadPoint> others) {
        Map<Long, LoadPoint> byRun = new TreeMap<>();
        Stream.concat(some.stream(), others.stream()).forEach(point -> {
            LoadPoint before = byRun.getOrDefault(
                    point.batchId(), new LoadPoint(point.batchId(), point.completedAt(), 0, 0, null));
            byRun.put(
                    point.batchId(),
                    new LoadPoint(
                            point.batchId(),
                            point.completedAt(),
                            before.staged() + point.staged(),
                            before.rejected() + point.rejected(),
                            null));
        });
        return List.copyOf(byRun.values());
    }

    private static List<LoadPoint> points(Load load, List<Overview.Staged> history, long firstShown) {
        List<LoadPoint> points = new ArrayList<>();
        Deque<Overview.Staged> earlier = new ArrayDeque<>();
        NavigableMap<Long, Integer> sizes = new TreeMap<>();
        long rows = 0;
        for (Overview.Staged run : history) {
            while (!earlier.isEmpty()
                    && earlier.getFirst().completedAt().plus(UsualRows.SPAN).isBefore(run.completedAt())) {
                long gone = earlier.removeFirst().rows();
                rows -= gone;
                sizes.computeIfPresent(gone, (size, times) -> times == 1 ? null : times - 1);
            }
            if (run.batchId() >= firstShown) {
                points.add(new LoadPoint(
                        run.batchId(),
                        run.completedAt(),
                        run.rows(),
                        run.rejected(),
                        UsualRows.of(earlier.size(), rows, sizes)
                                .band(load.alerts().rowChange())
                                .orElse(null)));
            }
            earlier.addLast(run);
            sizes.merge(run.rows(), 1, Integer::sum);
            rows += run.rows();
        }
        return points;
    }
}
