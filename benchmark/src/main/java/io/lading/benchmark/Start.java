package io.lading.benchmark;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;

/** What a cold command costs before it does much work. */
final class Start {
    private Start() {}

    static void ofSmallCommands(Bench bench) throws Exception {
        Server server = bench.postgres();
        Shape.chain(3).define(bench, "SELECT 1");
        Commands lading = new Commands(bench, server);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        bench.comparison("From start to exit", "ms")
                .add("A run of three empty steps", () -> new Comparison.Sample(1000 * lading.seconds("run"), ""))
                .add("`lading status`", () -> new Comparison.Sample(1000 * lading.seconds("status"), ""))
                .add(
                        "`java -version`",
                        () -> new Comparison.Sample(
                                1000 * Comparison.seconds(() -> bench.run(Map.of(), java, "-version")), ""))
                .print(1);
    }

    /** Its control store is new each time, so that no earlier run tells how long the steps take. */
    static void ofFirstFanOut(Bench bench) throws Exception {
        Server server = bench.postgres();
        Shape fan = Shape.fan(5000);
        fan.define(bench, "SELECT 1");
        Commands lading = new Commands(bench, server);
        bench.comparison("A fan-out of 5,000, a first run", fan.unit())
                .add("`lading run`", () -> {
                    server.execute("DROP SCHEMA IF EXISTS etl CASCADE");
                    double whole = lading.seconds("run");
                    return fan.sample(
                            lading.lastRun().seconds(),
                            server.number("SELECT COUNT(*) FROM etl.step_attempts WHERE outcome = 'COMPLETED'"),
                            String.format(Locale.ROOT, "the command %.1f s", whole));
                })
                .print(0);
    }

    static void ofExample(Bench bench) throws Exception {
        Path project = bench.folder().resolve("orders");
        Callable<Comparison.Sample> run = () -> new Comparison.Sample(
                Comparison.seconds(
                        () -> bench.run(Map.of(), Cluster.LADING, "run", "--force", "-C", project.toString())),
                "completed");
        bench.comparison("`lading run` of the example", "s")
                .add("In a new project, which creates the database", () -> {
                    FileUtils.deleteDirectory(project.toFile());
                    FileUtils.copyDirectory(
                            Bench.CHECKOUT.resolve("examples/orders").toFile(),
                            project.toFile(),
                            file -> !file.getName().equals(".lading"));
                    return run.call();
                })
                .add("Again, with `--force`", run)
                .print(1);
    }
}
