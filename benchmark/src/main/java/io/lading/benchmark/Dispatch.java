package io.lading.benchmark;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/** Empty steps on 8 slots. */
final class Dispatch {
    static final Shape CHAIN = Shape.chain(100);
    static final Shape FAN = Shape.fan(1000);

    private Dispatch() {}

    static void define(Bench bench) throws IOException {
        CHAIN.define(bench, "SELECT 1");
        FAN.define(bench, "SELECT 1");
    }

    static void compare(Bench bench) throws Exception {
        Server server = bench.postgres();
        define(bench);
        Cluster cluster = Cluster.start(bench, server);
        DbSchedulerSteps scheduler = bench.keep(new DbSchedulerSteps(server));
        TemporalSteps temporal = Bench.isInstalled("temporal") ? new TemporalSteps(bench) : null;
        warmUp(cluster);

        for (Shape shape : List.of(FAN, CHAIN)) {
            Comparison comparison = bench.comparison(title(shape), shape.unit())
                    .add("Lading", () -> run(cluster, shape))
                    .add("db-scheduler", () -> scheduler.run(shape));
            if (temporal != null) {
                comparison.add("Temporal", () -> temporal.run(shape));
            }
            comparison.print(8);
        }
    }

    static void compareAtADistance(Bench bench) throws Exception {
        Server server = bench.postgres();
        define(bench);
        SlowLink link = bench.keep(new SlowLink(server.login().url()));
        Cluster cluster = new Cluster(bench, server, link.url()).addWorkers(1, Map.of());
        DbSchedulerSteps scheduler = bench.keep(new DbSchedulerSteps(bench.keep(server.at(link.url()))));

        for (Shape shape : List.of(FAN, CHAIN)) {
            bench.comparison(title(shape) + ", 1 ms added to each round trip to the database", shape.unit())
                    .add("Lading", () -> counted(server, link, shape, () -> run(cluster, shape)))
                    .add("db-scheduler", () -> counted(server, link, shape, () -> scheduler.run(shape)))
                    .print(2);
        }
    }

    /** Until the processes' compilers have done their work, which on few cores takes as long as the steps. */
    static void warmUp(Cluster cluster) throws Exception {
        for (int i = 0; i < 20; i++) {
            cluster.run(FAN.name());
            // A fan-out's steps share events, so it leaves Kafka's code cold.
            for (int chain = 0; chain < 7; chain++) {
                cluster.run(CHAIN.name());
            }
        }
    }

    static Comparison.Sample run(Cluster cluster, Shape shape) throws Exception {
        Cluster.Run run = cluster.run(shape.name());
        return shape.sample(run.seconds(), cluster.completedAttempts(run), "");
    }

    private static String title(Shape shape) {
        return shape.equals(CHAIN) ? "A chain of 100" : "A fan-out of 1,000";
    }

    private static Comparison.Sample counted(
            Server server, SlowLink link, Shape shape, Callable<Comparison.Sample> contender) throws Exception {
        long commits = -server.number("SELECT txid_current()");
        long trips = -link.roundTrips();
        Comparison.Sample sample = contender.call();
        trips += link.roundTrips();
        commits += server.number("SELECT txid_current()");
        return new Comparison.Sample(
                sample.figure(),
                sample.result(),
                String.format(
                        Locale.ROOT,
                        "%.1f round trips and %.1f commits a step",
                        (double) trips / shape.steps(),
                        (double) commits / shape.steps()));
    }
}
