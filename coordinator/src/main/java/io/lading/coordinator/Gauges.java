package io.lading.coordinator;

import io.lading.common.concurrent.Background;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Nodes;
import io.lading.common.control.Overview;
import io.lading.common.control.StepStatus;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The cluster's state as gauges. Every coordinator reports the same, read from the store when it is asked. */
final class Gauges {
    private final ControlStore store;
    private final Map<String, MultiGauge> gauges = new HashMap<>();

    Gauges(ControlStore store, MeterRegistry meters) {
        this.store = store;
        Stream.of("steps", "pool.size", "pool.used", "workers", "slots", "problems")
                .forEach(name ->
                        gauges.put(name, MultiGauge.builder("lading." + name).register(meters)));
    }

    /** While the store cannot be read they are absent, rather than stale. */
    synchronized void refresh() {
        Map<String, Map<Tags, Long>> values = new HashMap<>();
        Background.attempt("Measuring", () -> values.putAll(read()));
        gauges.forEach((name, gauge) -> gauge.register(
                values.getOrDefault(name, Map.of()).entrySet().stream()
                        .<MultiGauge.Row<?>>map(value -> MultiGauge.Row.of(value.getKey(), value.getValue()))
                        .toList(),
                true));
    }

    private Map<String, Map<Tags, Long>> read() {
        Map<Tags, Long> steps = new HashMap<>();
        Map<Tags, Long> sizes = new HashMap<>();
        Map<Tags, Long> used = new HashMap<>();
        Map<Tags, Long> problems =
                new HashMap<>(Map.of(tag("problem", "UNSENT_ALERT"), 0L, tag("problem", "STALE_RUN"), 0L));
        Stream.of(StepStatus.PENDING, StepStatus.READY, StepStatus.RUNNING)
                .forEach(status -> steps.put(tag("status", status), 0L));
        store.pipelines()
                .applied()
                .forEach(applied -> applied.definition().resources().pools().forEach((pool, size) -> {
                    sizes.put(Tags.of("pool", pool), size.longValue());
                    used.put(Tags.of("pool", pool), 0L);
                }));
        for (Overview.StepCount some : store.overview().unendedSteps()) {
            steps.merge(tag("status", some.status()), some.count(), Long::sum);
            store.versions()
                    .get(some.versionHash())
                    .dag()
                    .node(some.step())
                    .map(node -> node.options().pool())
                    .filter(pool -> some.status().isInFlight())
                    .ifPresent(pool -> used.merge(Tags.of("pool", pool), some.count(), Long::sum));
        }
        store.overview()
                .problems()
                .forEach(problem -> problems.merge(tag("problem", problem.problem()), 1L, Long::sum));
        List<Nodes.Member> workers = store.nodes().alive().stream()
                .filter(member -> member.holder().isCluster() && !member.isCoordinator())
                .toList();
        return Map.of(
                "steps",
                steps,
                "pool.size",
                sizes,
                "pool.used",
                used,
                "problems",
                problems,
                "workers",
                Map.of(Tags.empty(), (long) workers.size()),
                "slots",
                Map.of(
                        Tags.empty(),
                        workers.stream().mapToLong(Nodes.Member::slots).sum()));
    }

    private static Tags tag(String name, Object constant) {
        return Tags.of(name, constant.toString().toLowerCase(Locale.ROOT));
    }
}
