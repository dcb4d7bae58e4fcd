package io.lading.benchmark;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;

/** The example, from the command's start to its exit, with everything embedded. */
final class Start {
    private Start() {}

    static void measure(Bench bench) throws Exception {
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
