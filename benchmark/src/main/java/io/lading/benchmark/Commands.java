package io.lading.benchmark;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Lading as a person runs it: each run is a cold command with default settings, which starts a broker of its own. */
record Commands(Bench bench, Server server, Map<String, String> settings) {
    Commands(Bench bench, Server server) {
        this(bench, server, server.settings());
    }

    Commands inSmallHeap() {
        Map<String, String> small = new HashMap<>(settings);
        small.put("JAVA_OPTS", "-Xmx256m");
        return new Commands(bench, server, small);
    }

    /** From its start to its exit. */
    double seconds(String... arguments) throws Exception {
        return Comparison.seconds(() -> bench.run(
                settings,
                Stream.concat(Stream.of(Cluster.LADING), Stream.of(arguments)).toArray(String[]::new)));
    }

    /** The figure is the run's own time, from its submission to its end. */
    Comparison.Sample load(String pipeline, Callable<String> result) throws Exception {
        double whole = seconds("run", pipeline, "--force");
        Cluster.Run run = lastRun();
        return new Comparison.Sample(
                run.seconds(),
                result.call(),
                String.format(
                        Locale.ROOT, "the command %.1f s; %s", whole, Cluster.describeLoad(server, run, pipeline)));
    }

    Cluster.Run lastRun() {
        long id = server.number("SELECT MAX(batch_id) FROM etl.lading_run");
        return new Cluster.Run(
                id, server.seconds("SELECT submitted_at, completed_at FROM etl.lading_run WHERE batch_id = " + id));
    }
}
