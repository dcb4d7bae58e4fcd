package io.lading.cli.upgrade;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.engine.support.Io;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What the first release stored opens whole in this version. Commit 2daefbb wrote the fixtures, with these runs:
 *
 * <ol>
 *   <li>sales completed, and left receipts, rejects to retry, lineage, and watermarks with two rows at their edge.
 *   <li>catalog failed, one load on max_rejected and one on a check. Their rows are still staged.
 *   <li>modes completed, with an earlier items.csv: the ids 1 and 2 in February, and 3, 4, 9, 10 and 20 in March.
 *       The labels of 3 and 9 were "same", and the others "old".
 *   <li>modes was killed. Five loads are open after 5 of their 12 rows; the replace and the view are only checked.
 *   <li>extracts was killed while it staged a table, and shards of files and of a table.
 * </ol>
 *
 * A file's and a table's trigger are waiting. Only commands, documented views and targets are used, since the rest may change.
 */
class ReleasedStoreTest extends Contract {
    private static final String HERE = "/io/lading/cli/upgrade/";
    private static final List<String> STORES = List.of("control", "ledger");
    private static final String ORDERS = "SELECT o.order_id, c.code, o.ordered_on, o.amount FROM dw.orders o"
            + " JOIN dw.customers c ON c.customer_key = o.customer_key";
    private static final String TOTALS = "SELECT code, total FROM dw.totals";
    private static final String OLD_ORDERS = """
            101|A|2024-03-01|10.00 102|B|2024-03-02|20.50 104|A|2024-03-04|40.25
            106|C|2024-03-06|60.00 109|A|2024-03-09|90.00 110|B|2024-03-10|100.00
            """;

    @BeforeEach
    void restoreWhatTheReleaseLeft() {
        project.copy(
                Io.get(() -> Path.of(getClass().getResource(HERE + "project").toURI())));
        // A file's event is known by its time of change.
        Io.get(() -> Files.setLastModifiedTime(
                project.folder().resolve("inbox/go.txt"), FileTime.from(Instant.parse("2024-03-01T00:00:00Z"))));
        warehouse.execute("CREATE SCHEMA etl");
        STORES.forEach(store -> execute(firstMigration(store)));
        execute(HERE + "released." + engine.name() + ".sql");
    }

    // A test for each command, since one that migrates would clear the way for the next.
    @Test
    void planWorksBeforeMigration() {
        assertThat(project.lading("plan").succeeds().out())
                .contains("Load orders into dw.orders\n", "Load prices into dw.prices (to be created)");
    }

    @Test
    void filesWorksBeforeMigration() {
        assertOldFiles();
    }

    @Test
    void traceWorksBeforeMigration() {
        assertOldLineage();
    }

    @Test
    void theReleasedMigrationsAreUnchanged() {
        for (String store : STORES) {
            // As Flyway sums them. It compares the sums only when it has a later migration to apply.
            CRC32 sum = new CRC32();
            read(firstMigration(store)).lines().forEach(line -> sum.update(line.getBytes(StandardCharsets.UTF_8)));
            assertRows("SELECT checksum FROM etl.lading_" + store + "_history WHERE version = '1'", String.valueOf((int)
                    sum.getValue()));
        }
    }

    @Test
    void theOldRunsAreShownAfterMigration() {
        project.lading("migrate").succeeds();

        assertOldFiles();
        assertOldLineage();
        assertThat(lines(ask("report", "--since", "36500d").get("runs"), "batch_id pipeline status rejected loaded"))
                .containsExactlyInAnyOrder(
                        "1 sales COMPLETED 4 21",
                        "2 catalog FAILED 3 0",
                        "3 modes COMPLETED 0 49",
                        "4 modes RUNNING 14 30",
                        "5 extracts RUNNING 0 0");
        assertThat(project.lading("status", "1", "--json").succeeds().counts("orders"))
                .isEqualTo("staged 10, rejected 4, inserted 6");
        assertThat(project.lading("status", "2").out())
                .contains("3 of 3 rows were rejected", "The check fits does not hold");
        assertThat(lines(project.lading("status", "5", "--json").json().get("steps"), "step status"))
                .contains("shard1_parts COMPLETED", "shard2_parts RUNNING", "load_parts PENDING");
        assertThat(lines(ask("rejects", "1"), "source_file source_line source_key raw_value error_type"))
                .containsExactly(
                        "inbox/orders.csv 4 103 D UNKNOWN_KEY",
                        "inbox/orders.csv 6 105 31.02.2024 INVALID_DATE",
                        "inbox/orders.csv 8 107 -7.00 RULE_FAILED",
                        "inbox/orders.csv 9 108 E UNKNOWN_KEY");
        assertRows(
                "SELECT article, since, _source_line FROM staging.prices_raw",
                "1|13.01.2024|2 2|14.01.2024|3 3|15.01.2024|4");
        assertThat(lines(ask("checkpoint", "show"), "load state batch_id loaded_through position"))
                .containsExactlyInAnyOrder(
                        "appended open 4 5 null",
                        "keyed open 4 5 null",
                        "merged open 4 5 null",
                        "versioned open 4 5 null",
                        "windowed open 4 5 null",
                        "readings reached 1 null 2024-03-01T08:15:00.123456",
                        "recent reached 1 null 2024-03-01T08:15:00.123456",
                        "news reached 1 null 2024-03-01T08:15:00.123456");
    }

    @Test
    void aResumeFinishesEachModeFromItsCheckpoint() {
        project.lading("migrate").succeeds();

        Call resumed = project.lading("resume", "4", "--json").succeeds();

        assertThat(counts(resumed))
                .containsExactly(
                        "appended: staged 12, rejected 2, inserted 10",
                        "keyed: staged 12, rejected 2, inserted 5, unchanged 5",
                        "merged: staged 12, rejected 2, inserted 5, updated 3, unchanged 2, deleted 2",
                        "versioned: staged 12, rejected 2, inserted 5, updated 3, unchanged 2",
                        "windowed: staged 12, rejected 2, inserted 10, deleted 6",
                        "replaced: staged 12, rejected 2, inserted 10, deleted 7",
                        "offered: staged 12, rejected 2, inserted 10");
        // The release traced the unchanged row 3. Row 9 is unchanged too, and is now only counted.
        assertRows("SELECT source_key, outcome FROM etl.row_lineage WHERE batch_id = 4 AND load_name = 'merged'", """
                2|UPDATED 3|UNCHANGED 4|UPDATED 5|INVALID_DATE 6|INSERTED 7|INSERTED
                8|TOO_LONG 10|UPDATED 11|INSERTED 12|INSERTED 13|INSERTED
                """);
        assertThat(counts(run("modes").succeeds())).isEmpty();
        assertEachModeHasTheItemsOnce();
    }

    @Test
    void aLaterRunFinishesTheOpenLoadsUnderTheirStoredDefinitions() {
        // Nor is it migrated first: a run sees to that.
        Call later = run("modes").succeeds();

        assertThat(counts(later))
                .containsExactly(
                        "replaced: staged 12, rejected 2, inserted 10, deleted 7",
                        "offered: staged 12, rejected 2, inserted 10");
        assertEachModeHasTheItemsOnce();
    }

    @Test
    void halfStagedLoadsGoOnFromTheirStoredKeys() {
        project.lading("migrate").succeeds();
        // Only what is read from now on has this label. The rows at the watermarks are spared, for their fingerprints.
        warehouse.execute(
                "UPDATE erp.accounts SET label = 'new' WHERE version < 12",
                "UPDATE erp.tickets SET label = 'new' WHERE version < 18");

        assertThat(counts(project.lading("resume", "5", "--json").succeeds()))
                .containsExactly(
                        "parts: staged 18, inserted 18",
                        "accounts: staged 12, inserted 12",
                        "tickets: staged 18, inserted 18");
        assertThat(counts(run("extracts").succeeds())).isEmpty();

        assertRows("SELECT region, id, label FROM dw.accounts", """
                east|1|old east|2|old east|3|old east|4|old north|1|old north|2|old
                north|3|new north|4|new west|1|new west|2|new west|3|new west|4|old
                """);
        // A line for each shard: the first was done, and the others half way.
        assertRows("SELECT id, label FROM dw.tickets", """
                1|old 2|old 3|old 4|old 5|old 6|old
                7|old 8|old 9|old 10|new 11|new 12|new
                13|old 14|old 15|old 16|new 17|new 18|old
                """);
        assertRows("SELECT id, label FROM dw.parts", """
                1|a 2|a 3|a 4|a 5|a 6|a 7|b 8|b 9|b 10|b 11|b 12|b 13|c 14|c 15|c 16|c 17|c 18|c
                """);
        assertRows(
                "SELECT source_key, source_line FROM etl.row_lineage WHERE source_file = 'inbox/parts_b.csv'",
                "7|2 8|3 9|4 10|5 11|6 12|7");
    }

    @Test
    void withNothingNewARunOnlyRetriesTheRejects() {
        project.lading("migrate").succeeds();
        assertThat(counts(run("sales").succeeds())).containsExactly("orders: staged 2, rejected 2");
    }

    @Test
    void onlyWhatIsNewIsLoadedWithTheRejectsThatNowMatch() {
        project.lading("migrate").succeeds();
        project.write("inbox/customers_2.csv", "code,name\nD,Dora\nE,Emil\n");
        warehouse.execute("INSERT INTO erp.readings VALUES (5, '2024-03-01T08:15:00.123456', 5.50, 'tied')");

        // The edge is read again: the tied rows 3 to 5, and with the overlap row 2. The view leaves out what it has
        // offered.
        assertThat(counts(run("sales").succeeds()))
                .containsExactly(
                        "customers: staged 2, inserted 2",
                        "orders: staged 2, inserted 2",
                        "readings: staged 3, inserted 1, unchanged 2",
                        "recent: staged 4, inserted 1, unchanged 3",
                        "news: staged 1, inserted 1");
        assertThat(counts(run("sales").succeeds())).isEmpty();

        assertThat(warehouse.rows("SELECT code, name FROM dw.customers ORDER BY code"))
                .containsExactly("A|Åsa Ek", "B|O'Brien", "C|Łukasz", "D|Dora", "E|Emil");
        assertRows(ORDERS, OLD_ORDERS + "103|D|2024-03-03|30.00 108|E|2024-03-08|80.00");
        assertRows(TOTALS, "A|140.25 B|120.50 C|60.00 D|30.00 E|80.00");
        Stream.of("readings", "recent", "news").forEach(table -> assertRows("SELECT id FROM dw." + table, "1 2 3 4 5"));
    }

    @Test
    void theFailedRunIsResumedAndOldTextIsReprocessedWithoutItsFiles() {
        project.lading("migrate").succeeds();
        warehouse.execute("UPDATE erp.depot SET capacity = 60");
        assertThat(counts(project.lading("resume", "2", "--json").fails("3 of 3 rows were rejected")))
                .containsExactly("prices: staged 3, rejected 3", "stock: staged 3, inserted 3");

        project.remove("inbox/prices.csv");
        project.edit("pipelines/catalog.yaml", "yyyy-MM-dd", "dd.MM.yyyy");
        assertThat(counts(project.lading("reprocess", "2", "--json").succeeds()))
                .containsExactly("prices: staged 3, inserted 3", "stock: staged 3, inserted 3");
        assertRows(
                "SELECT article, since, price FROM dw.prices", "1|2024-01-13|1.10 2|2024-01-14|2.20 3|2024-01-15|3.30");
        assertRows("SELECT article, quantity FROM dw.stock", "1|10 2|20 3|30");

        project.remove("inbox/orders.csv");
        project.edit("pipelines/sales.yaml", "amount > 0", "amount <> 0");
        assertThat(project.lading("reprocess", "1", "--json").succeeds().counts("orders"))
                .isEqualTo("staged 10, rejected 3, inserted 1, unchanged 6");
        assertRows(ORDERS, OLD_ORDERS + "107|B|2024-03-07|-7.00");
        assertRows(TOTALS, "A|140.25 B|113.50 C|60.00");
    }

    @Test
    void eachWaitingTriggerBecomesOneRun() {
        project.lading("migrate").succeeds();
        project.lading("unpause", "after_file").succeeds();
        // Nothing is applied, so these work from the stored versions and folder.
        project.serveHere("coordinator");
        project.serveHere("worker");

        awaitRows(
                "SELECT t.pipeline_name, t.trigger_status, b.batch_status FROM etl.trigger_log t"
                        + " LEFT JOIN etl.batch_control b ON b.batch_id = t.batch_id ORDER BY t.pipeline_name",
                "after_file|STARTED|COMPLETED",
                "after_orders|STARTED|COMPLETED");
        assertRows("SELECT pipeline FROM dw.started", "after_file after_orders");
        assertRows("SELECT pipeline_name FROM etl.batch_control WHERE batch_id > 5", "after_file after_orders");
    }

    private void assertOldFiles() {
        assertThat(lines(ask("files", "sales"), "file state batch_id"))
                .containsExactly("inbox/customers.csv ACCEPTED 1", "inbox/orders.csv ACCEPTED 1");
        assertThat(lines(ask("files", "catalog"), "file state"))
                .containsExactly("inbox/prices.csv ARRIVED", "inbox/stock.csv ARRIVED");
    }

    private void assertOldLineage() {
        // On PostgreSQL the orders' lineage is ranges of ids, and the others' is arrays of texts and of numbers.
        assertThat(trace("--table", "dw.totals", "B"))
                .containsExactlyInAnyOrder(
                        "1 dw.orders null 102 LINKED",
                        "1 inbox/orders.csv 3 102 INSERTED",
                        "1 dw.orders null 110 LINKED",
                        "1 inbox/orders.csv 11 110 INSERTED");
        assertThat(trace("--load", "customers", "C")).containsExactly("1 inbox/customers.csv 4 C INSERTED");
        assertThat(trace("--load", "merged", "4"))
                .containsExactlyInAnyOrder("3 inbox/items.csv 5 4 INSERTED", "4 inbox/items.csv 4 4 UPDATED");
        assertThat(lines(ask("trace", "--table", "dw.totals"), "from step")).contains("dw.orders totals");
    }

    private void assertEachModeHasTheItemsOnce() {
        String first = "1|2024-02-27|old ";
        String absent = "20|2024-03-20|old ";
        String before = "2|2024-02-28|old 4|2024-03-04|old 10|2024-03-10|old ";
        String after = "2|2024-03-02|new 4|2024-03-04|new 10|2024-03-10|new ";
        String same = "3|2024-03-03|same 9|2024-03-09|same ";
        String added = IntStream.of(6, 7, 11, 12, 13)
                .mapToObj(id -> "%d|2024-03-%1$02d|new ".formatted(id))
                .collect(joining());
        String earlier = first + absent + before + same;
        String delivered = after + same + added;
        String items = "SELECT id, sold_on, label FROM dw.";

        assertRows(items + "appended", earlier + delivered);
        assertRows(items + "keyed", earlier + added);
        assertRows(items + "merged", delivered);
        assertRows(items + "versioned WHERE is_current = '1' AND valid_to IS NULL", first + absent + delivered);
        assertRows(items + "versioned WHERE is_current = '0' OR valid_to IS NOT NULL", before);
        assertRows(items + "windowed", first + delivered);
        assertRows(items + "replaced", delivered);
        assertRows(items + "offered", earlier + delivered);
        assertThat(lines(ask("checkpoint", "show"), "state")).containsOnly("reached");
    }

    /** @param rows with white space between them, in any order */
    private void assertRows(String query, String rows) {
        assertThat(warehouse.rows(query))
                .as(query)
                .containsExactlyInAnyOrder(rows.strip().split("\\s+"));
    }

    private JsonNode ask(String... command) {
        return project.lading(
                        Stream.concat(Stream.of(command), Stream.of("--json")).toArray(String[]::new))
                .succeeds()
                .json();
    }

    private List<String> trace(String option, String name, String key) {
        return lines(ask("trace", option, name, "--key", key), "batch_id source line source_key outcome");
    }

    /** Of the loads that have any. */
    private static List<String> counts(Call call) {
        return lines(call.json().get("loads"), "load").stream()
                .filter(load -> !call.counts(load).isEmpty())
                .map(load -> load + ": " + call.counts(load))
                .toList();
    }

    private static List<String> lines(JsonNode rows, String fields) {
        return rows.valueStream()
                .map(row -> Stream.of(fields.split(" "))
                        .map(field -> row.get(field).asText())
                        .collect(joining(" ")))
                .toList();
    }

    private String firstMigration(String store) {
        return "/io/lading/common/migration/%s/%s/V1__%1$s.sql".formatted(store, engine.name());
    }

    private static String read(String resource) {
        return Io.get(() -> IOUtils.resourceToString(resource, StandardCharsets.UTF_8));
    }

    private void execute(String resource) {
        String script = read(resource)
                .replace("${etl}", "etl")
                .replace("${project}", project.folder().toString().replace("'", "''"));
        Stream.of(script.split("(?m)^GO$")).filter(batch -> !batch.isBlank()).forEach(warehouse::execute);
    }
}
