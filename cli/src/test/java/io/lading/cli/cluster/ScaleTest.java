package io.lading.cli.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import io.lading.common.settings.Settings;
import io.lading.engine.support.Ports;
import io.lading.engine.support.SharedData;
import io.lading.engine.support.Waits;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** A wide graph and a long file, on real processes. */
@Isolated
class ScaleTest extends Contract {

    private static final int ROWS = 2_000_000;

    @Test
    void aWorkflowRunsEachStepOnceAndInOrderWithEveryEventDoubled() throws IOException {
        // In T-SQL each step gets a new connection, which costs Babelfish a second of warming its parser.
        boolean small = engine.isSqlServer() && !engine.isRealSqlServer();
        int steps = small ? 197 : 2122;
        Map<String, List<String>> parents = new LinkedHashMap<>();
        Files.readAllLines(SharedData.folder("workflow-dags").resolve(small ? "rnaseq.csv" : "montage.csv")).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .forEach(task -> parents.put(task[0], task[2].isEmpty() ? List.of() : List.of(task[2].split(";"))));
        warehouse.execute("CREATE TABLE ran (step varchar(100), place int «GENERATED ALWAYS AS IDENTITY|IDENTITY»)");
        pipeline(parents.keySet().stream()
                .map(step -> "  %s: {sql: \"INSERT INTO ran (step) VALUES ('%1$s')\", after: %s}"
                        .formatted(step, parents.get(step)))
                .collect(joining("\n", "steps:\n", "\n")));
        project.lading("apply").succeeds();
        // A broker of its own, so that the other tests need not read through these events.
        int port = Ports.free();
        project.set(Settings.KAFKA_SERVERS, "")
                .set("LADING_EMBEDDED_KAFKA_PORT", String.valueOf(port))
                .serve("coordinator");
        project.set(Settings.KAFKA_SERVERS, "127.0.0.1:" + port);
        Stream.generate(() -> project.start("worker"))
                .limit(3)
                .toList()
                .forEach(worker -> worker.awaitSaying("is ready."));

        try (Echo echo = new Echo("127.0.0.1:" + port)) {
            run().succeeds();
            Waits.patiently().until(() -> echo.repeatedAttempts() == 2 * steps);
        }
        List<String> order = warehouse.rows("SELECT step FROM ran ORDER BY place");
        assertThat(order).hasSize(steps).doesNotHaveDuplicates();
        Set<String> done = new HashSet<>();
        for (String step : order) {
            assertThat(done.containsAll(parents.get(step)))
                    .as("%s ran after its parents", step)
                    .isTrue();
            done.add(step);
        }
        assertThat(warehouse.row("SELECT COUNT(*), COUNT(DISTINCT worker) FROM etl.step_attempts"))
                .isEqualTo(steps + "|3");
    }

    @Test
    void twoMillionRowsLoadInAHeapOf256Megabytes() throws IOException {
        // The text alone is larger than the heap.
        String remark = "x".repeat(120);
        try (Writer file = Files.newBufferedWriter(project.write("inbox/items.csv", ""))) {
            file.write("id,day,amount,remark\n");
            for (int id = 1; id <= ROWS; id++) {
                file.write(id + ",2025-06-" + (10 + id % 20) + "," + id + ".25," + remark + "\n");
            }
        }
        load("""
            from: {files: inbox/*.csv}
            columns: {id: bigint, day: date, amount: "decimal(18,2)", remark: varchar(120)}
            into: {table: dw.items, mode: append, batch_rows: 250000}
            """);
        project.lading("apply").succeeds();
        project.serve("coordinator");
        project.serve("worker");
        assertThat(run().succeeds().counts()).isEqualTo("staged 2000000, inserted 2000000");
        assertThat(warehouse.row("SELECT COUNT(DISTINCT id), SUM(amount) FROM dw.items"))
                .isEqualTo("2000000|2000001500000.00");
        if (!engine.isSqlServer() || engine.isRealSqlServer()) {
            // PostgreSQL writes two chunks at once. Of four pairs, none has half of the log.
            assertThat(
                            warehouse.row(
                                    "SELECT COUNT(*) FROM etl.step_attempts WHERE step_name = 'load_items' AND largest_transaction_log_bytes > 0 AND 2 * largest_transaction_log_bytes < log_bytes"))
                    .isEqualTo("1");
        }
    }
}
