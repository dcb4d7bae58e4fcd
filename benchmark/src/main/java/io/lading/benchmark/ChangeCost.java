package io.lading.benchmark;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Whether the cost follows the change: in time, as the target grows, and in what Lading keeps, as the nights go by. */
final class ChangeCost {
    private static final int CHANGED = 100;
    private static final int NIGHTS = 365;

    private ChangeCost() {}

    static void ofTargets(Bench bench) throws Exception {
        Server server = bench.postgres();
        Server source = server.addSource(bench);
        List<String> modes = List.of("append", "merge", "history");
        Map<String, Integer> sizes = new TreeMap<>(Map.of("large", 10_000_000, "small", 100_000));
        for (String size : sizes.keySet()) {
            source.createMembers(size, requireNonNull(sizes.get(size)), 1);
            source.execute("CREATE INDEX ON " + size + " (modified_at)");
            for (String mode : modes) {
                bench.write("pipelines/" + mode + "_" + size + ".yaml", """
                        pipeline: %1$s_%2$s
                        loads: {%1$s_%2$s: {from: {connection: erp, table: %2$s, watermark: modified_at}, into: {table: %1$s_%2$s, mode: %1$s, key: [id]}}}
                        """.formatted(mode, size));
            }
        }
        Cluster cluster = Cluster.start(bench, server);
        for (String mode : modes) {
            Comparison comparison = bench.comparison("100 rows, half of them new, by " + mode, "s");
            for (Map.Entry<String, Integer> size : sizes.entrySet()) {
                String load = mode + "_" + size.getKey();
                cluster.runOnWhatIsNew(load);
                cluster.awaitEmptyStaging();
                server.execute("ANALYZE " + load, "CHECKPOINT");
                comparison.add(String.format(Locale.ROOT, "Into %,d rows", size.getValue()), () -> {
                    change(source, size.getKey(), size.getValue(), CHANGED / 2);
                    Cluster.Run run = cluster.runOnWhatIsNew(load);
                    return new Comparison.Sample(
                            run.seconds(),
                            server.text("SELECT rows_staged FROM etl.load_accounts WHERE batch_id = " + run.id()));
                });
            }
            comparison.print(2);
        }
    }

    /** No retention is set, and no undo's time runs out. */
    static void ofAYear() throws Exception {
        System.out.printf(
                "%n| Kept, KB, with 10 rows changed each night | After the first | Nights 2 to 183 | Nights 184 to 365 |%n|---|--:|--:|--:|%n");
        for (int rows : List.of(1000, 20_000)) {
            try (Bench own = new Bench(1)) {
                Server server = own.postgres();
                Server source = server.addSource(own);
                source.createMembers("members", rows, 2);
                own.write("pipelines/night.yaml", """
                        pipeline: night
                        loads:
                          whole: {from: {connection: erp, table: members}, into: {table: whole, mode: merge, key: [id]}}
                          versions: {from: {connection: erp, table: members, watermark: modified_at}, into: {table: versions, mode: history, key: [id]}}
                        """);
                Cluster cluster = Cluster.start(own, server);
                List<Long> kept = new ArrayList<>();
                for (int night = 1; night <= NIGHTS; night++) {
                    change(source, "members", rows, 5);
                    cluster.runOnWhatIsNew("night");
                    if (night % (NIGHTS / 2) == 1) {
                        kept.add(TableCopy.bytesKept(server) / 1000);
                    }
                }
                System.out.printf(
                        Locale.ROOT,
                        "| A table of %,d rows | %,d | %,d | %,d |%n",
                        rows,
                        kept.get(0),
                        kept.get(1) - kept.get(0),
                        kept.get(2) - kept.get(1));
            }
        }
    }

    /** It updates so many rows, evenly spread, and adds as many. */
    private static void change(Server source, String table, int size, int rows) {
        source.execute(
                "UPDATE " + table
                        + " SET balance = balance + 1, modified_at = clock_timestamp() WHERE id = ANY (ARRAY(SELECT n * "
                        + size / rows + " FROM generate_series(1, " + rows + ") n))",
                "INSERT INTO " + table + " SELECT (SELECT MAX(id) FROM " + table
                        + ") + n, 'New', 'City', 0, clock_timestamp() FROM generate_series(1, " + rows + ") n");
    }
}
