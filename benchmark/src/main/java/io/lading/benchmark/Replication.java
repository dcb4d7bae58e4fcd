package io.lading.benchmark;

import io.lading.common.concurrent.Background;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Replicating a database: a night on which nothing has changed, and finding a few deletes. Each run is a cold command. */
final class Replication {
    private static final int TABLES = 300;
    private static final int ROWS = 2_000_000;
    private static final int DELETED = 10;

    private final Bench bench;
    private final Server server;
    private final Server source;
    private final Map<String, String> settings = new HashMap<>();

    Replication(Bench bench) throws IOException {
        this.bench = bench;
        this.server = bench.postgres();
        this.source = server.addSource(bench);
        settings.putAll(server.settings());
    }

    void ofQuietTables() throws Exception {
        IntStream.range(0, TABLES).forEach(table -> create("t" + table, 200));
        bench.write("pipelines/erp.yaml", """
                pipeline: erp
                loads:
                  erp:
                    from: {connection: erp, tables: ["*"], watermark: [modified_at]}
                    into: {table: "raw.{table}", deletes: remove}
                """);
        double first = run("erp");
        bench.comparison("A night on which none of 300 tables has changed", "s")
                .add("`lading run`", () -> {
                    AtomicLong most = new AtomicLong();
                    ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
                    Background.every(
                            Duration.ofMillis(200),
                            watcher,
                            "Counting sessions",
                            () -> most.accumulateAndGet(
                                    server.number(
                                            "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = 'erp' AND application_name LIKE 'lading%'"),
                                    Math::max));
                    try {
                        return new Comparison.Sample(
                                run("erp"),
                                server.text("SELECT COUNT(*) FROM raw.t299"),
                                String.format(
                                        Locale.ROOT,
                                        "%d source connections at most; the first load took %.0f s",
                                        most.get(),
                                        first));
                    } finally {
                        watcher.shutdownNow();
                    }
                })
                .print(0);
    }

    void ofDeletes() throws Exception {
        create("members", ROWS);
        settings.put("JAVA_OPTS", "-Xmx256m");
        Map<String, String> sources = new TreeMap<>(Map.of("keys", ", watermark: modified_at", "whole", ""));
        for (Map.Entry<String, String> each : sources.entrySet()) {
            bench.write("pipelines/" + each.getKey() + ".yaml", """
                    pipeline: %1$s
                    loads: {%1$s: {from: {connection: erp, table: members%2$s}, into: {table: raw.%1$s, mode: merge, key: [id], deletes: remove}}}
                    """.formatted(each.getKey(), each.getValue()));
        }
        for (String pipeline : sources.keySet()) {
            run(pipeline);
        }
        source.execute("DELETE FROM members WHERE id % " + ROWS / DELETED + " = 7");
        bench.comparison("10 of 2,000,000 rows deleted, in a heap of 256 MB", "s")
                .add("Comparing keys", () -> deletes("keys"))
                .add("A full merge", () -> deletes("whole"))
                .print(0);
    }

    private Comparison.Sample deletes(String pipeline) throws Exception {
        server.execute(
                "INSERT INTO raw." + pipeline + " (id) SELECT generate_series(7, " + ROWS + ", " + ROWS / DELETED
                        + ") ON CONFLICT DO NOTHING",
                "VACUUM ANALYZE raw." + pipeline,
                "CHECKPOINT");
        double seconds = run(pipeline);
        return new Comparison.Sample(
                seconds,
                server.text("SELECT COUNT(*) AS n, SUM(id) FROM raw." + pipeline),
                String.format(
                        Locale.ROOT,
                        "its steps took %.1f s",
                        server.seconds(
                                "SELECT MIN(started_at), MAX(completed_at) FROM etl.step_attempts WHERE batch_id = (SELECT MAX(batch_id) FROM etl.lading_run)")));
    }

    private void create(String table, int rows) {
        source.createMembers(table, rows, 1);
        source.execute("CREATE INDEX ON " + table + " (modified_at)");
    }

    private double run(String pipeline) throws Exception {
        return Comparison.seconds(() -> bench.run(settings, Cluster.LADING, "run", pipeline));
    }
}
