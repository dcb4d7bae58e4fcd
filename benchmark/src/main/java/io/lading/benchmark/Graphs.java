package io.lading.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Recorded workflows, whose steps sleep, against the least time that 16 slots could take. */
final class Graphs {
    private static final Path FOLDER = Bench.CHECKOUT.resolveSibling("shared/data/workflow-dags");
    private static final List<String> NAMES = List.of("montage", "epigenomics", "rnaseq");
    private static final int SLOTS = 16;

    /** Sleeps are scaled so that the lower bound is each of these. */
    private static final List<Integer> BOUNDS_SECONDS = List.of(15, 60);

    private record Graph(String name, int boundSeconds) {
        String pipeline() {
            return name + boundSeconds;
        }
    }

    private record Task(double seconds, List<String> parents) {}

    private Graphs() {}

    static void measure(Bench bench) throws Exception {
        if (!Files.isDirectory(FOLDER)) {
            System.out.printf("%nThere is no %s, so the graphs are left out.%n", FOLDER);
            return;
        }
        Map<Graph, Integer> sizes = new LinkedHashMap<>();
        for (int bound : BOUNDS_SECONDS) {
            for (String name : NAMES) {
                Graph graph = new Graph(name, bound);
                sizes.put(graph, define(bench, graph));
            }
        }
        Dispatch.define(bench);
        Cluster cluster = Cluster.start(bench, bench.postgres()).addWorkers(1, Map.of());
        Dispatch.warmUp(cluster);
        Comparison comparison = bench.comparison("Graph", "% over the lower bound");
        sizes.forEach((graph, steps) -> comparison.add(graph.name() + " in " + graph.boundSeconds() + " s", () -> {
            Cluster.Run run = cluster.run(graph.pipeline());
            return new Comparison.Sample(
                    100 * (run.seconds() / graph.boundSeconds() - 1),
                    (steps - cluster.completedAttempts(run)) + " steps missing",
                    steps + " steps");
        }));
        comparison.print(1);
    }

    private static int define(Bench bench, Graph graph) throws IOException {
        Map<String, Task> tasks = new LinkedHashMap<>();
        Files.readAllLines(FOLDER.resolve(graph.name() + ".csv")).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .forEach(task -> tasks.put(
                        task[0], new Task(Double.parseDouble(task[1]), List.of(StringUtils.split(task[2], ';')))));
        Map<String, Double> ends = new HashMap<>();
        double bound = Math.max(
                tasks.keySet().stream()
                        .mapToDouble(task -> earliestEnd(task, tasks, ends))
                        .max()
                        .orElseThrow(),
                tasks.values().stream().mapToDouble(Task::seconds).sum() / SLOTS);
        StringBuilder yaml = new StringBuilder("pipeline: " + graph.pipeline() + "\nsteps:\n");
        tasks.forEach((step, task) -> yaml.append(String.format(
                Locale.ROOT,
                "  %s: {sql: SELECT pg_sleep(%.4f), after: %s}\n",
                step,
                task.seconds() * graph.boundSeconds() / bound,
                task.parents())));
        bench.write("pipelines/" + graph.pipeline() + ".yaml", yaml);
        return tasks.size();
    }

    private static double earliestEnd(String name, Map<String, Task> tasks, Map<String, Double> known) {
        Double end = known.get(name);
        if (end == null) {
            Task task = requireNonNull(tasks.get(name));
            end = task.seconds()
                    + task.parents().stream()
                            .mapToDouble(parent -> earliestEnd(parent, tasks, known))
                            .max()
                            .orElse(0);
            known.put(name, end);
        }
        return end;
    }
}
