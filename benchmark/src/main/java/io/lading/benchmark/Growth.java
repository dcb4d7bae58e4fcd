package io.lading.benchmark;

import io.lading.common.connection.Dialects;
import io.lading.common.database.SqlFile;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What becomes of the time as rows, steps, history and workers grow. */
final class Growth {
    private static final Duration IDLE = Duration.ofSeconds(20);

    private Growth() {}

    static void ofRows(Bench bench) throws Exception {
        Server server = bench.postgres();
        Orders.createTables(server);
        server.execute("ALTER TABLE dw.fact_orders SET (autovacuum_enabled = false)", "ANALYZE");
        List<Integer> sizes = List.of(2, 20);
        for (int millions : sizes) {
            Orders.define(bench, "orders" + millions, Orders.write(bench, millions * 1_000_000), "");
        }
        Commands lading = new Commands(bench, server).inSmallHeap();
        Comparison comparison = bench.comparison("Orders, in a heap of 256 MB", "s");
        sizes.forEach(millions -> comparison.add(millions + ",000,000", () -> {
            server.execute("TRUNCATE dw.fact_orders", "CHECKPOINT");
            return lading.load(
                    "orders" + millions,
                    () -> (millions * 1_000_000L - server.number("SELECT COUNT(*) FROM dw.fact_orders"))
                            + " rows missing");
        }));
        comparison.print(0);
    }

    static void ofSteps(Bench bench) throws Exception {
        Server server = bench.postgres();
        List<Shape> fans = List.of(Shape.fan(2000), Shape.fan(20_000));
        for (Shape shape : List.of(Dispatch.FAN, Dispatch.CHAIN, fans.get(0), fans.get(1))) {
            shape.define(bench, "SELECT 1");
        }
        Cluster cluster = Cluster.start(bench, server);
        Dispatch.warmUp(cluster);
        measureAgainstHistory(bench, cluster, "With little history");
        addHistory(server);
        measureAgainstHistory(bench, cluster, "With 1,000,000 step rows of history");
        for (Shape fan : fans) {
            bench.comparison("A fan-out of " + fan.steps(), fan.unit())
                    .add("Lading", () -> Dispatch.run(cluster, fan))
                    .print(0);
        }
    }

    static void ofIdling(Bench bench) throws Exception {
        Shape.chain(3).define(bench, "SELECT 1");
        Cluster cluster = Cluster.start(bench, bench.postgres());
        cluster.run(Shape.chain(3).name());
        bench.comparison("Idle", "% of a core")
                .add("A coordinator, its broker and a worker", () -> {
                    Duration before = cluster.cpuTime();
                    Thread.sleep(IDLE.toMillis());
                    return new Comparison.Sample(
                            100.0 * cluster.cpuTime().minus(before).toMillis() / IDLE.toMillis(), "");
                })
                .print(1);
    }

    static void ofWorkers(Bench bench) throws Exception {
        Server server = bench.postgres();
        List<Integer> counts = List.of(1, 2, 4, 8);
        Function<Integer, Shape> work = workers -> Shape.fan(workers * 8 * 4);
        for (int workers : counts) {
            work.apply(workers).define(bench, "SELECT pg_sleep(1)");
        }
        Cluster cluster = new Cluster(bench, server, server.login().url());
        int started = 0;
        for (int workers : counts) {
            cluster.addWorkers(workers - started, Map.of());
            started = workers;
            Shape shape = work.apply(workers);
            bench.comparison("32 sleeps of a second for each worker, between two more: 6 s at best", "s")
                    .add("Workers: " + workers, () -> {
                        Cluster.Run run = cluster.run(shape.name());
                        return new Comparison.Sample(run.seconds(), cluster.completedAttempts(run) + " steps");
                    })
                    .print(1);
        }
    }

    private static void measureAgainstHistory(Bench bench, Cluster cluster, String title) throws Exception {
        for (Shape shape : List.of(Dispatch.FAN, Dispatch.CHAIN)) {
            bench.comparison(title, shape.unit())
                    .add(shape.name(), () -> Dispatch.run(cluster, shape))
                    .print(1);
        }
        bench.comparison(title, "s")
                .add(
                        "`lading status`",
                        () -> new Comparison.Sample(Comparison.seconds(() -> cluster.lading("status")), ""))
                .print(0);
    }

    /** A thousand copies of the first run, which has a thousand steps. */
    private static void addHistory(Server server) {
        server.execute(
                SqlFile.of(
                                Growth.class,
                                "history",
                                Dialects.forLogin(server.login()).name())
                        .get("copy-first-run")
                        .render(),
                "VACUUM ANALYZE",
                "CHECKPOINT");
    }
}
