package io.lading.cli.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.lading.cli.support.Contract;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A load that several workers stage at once. */
class ShardsTest extends Contract {
    private static final String SHARD_ROWS =
            "SELECT rows_affected FROM etl.step_control WHERE step_name LIKE 'shard%' ORDER BY step_name";
    private static final String FILES =
            "{from: {files: inbox/*.csv}, columns: {id: int, words: varchar(3)}, shards: 3, max_rejected: 50%%, into: {table: dw.items, batch_rows: 2, %s}}";

    @Test
    void filesAreSharedOutAndJudgedAsOneDelivery() {
        load(FILES.formatted("mode: merge, key: [id]"));
        writeFiles();

        assertThat(run().succeeds().counts()).isEqualTo("staged 9, rejected 1, superseded 1, inserted 7");
        assertThat(warehouse.rows(SHARD_ROWS)).containsExactly("3", "3", "3");
        assertThat(warehouse.row("SELECT words FROM dw.items WHERE id = 1")).isEqualTo("new");
        assertThat(
                        warehouse.rows(
                                "SELECT source_file, source_line, outcome FROM etl.row_lineage WHERE source_key IN ('1', '5') ORDER BY 1"))
                .containsExactly("inbox/a.csv|2|SUPERSEDED", "inbox/b.csv|3|TOO_LONG", "inbox/c.csv|4|INSERTED");
        assertThat(run().succeeds().counts()).isEmpty();
    }

    @Test
    void reprocessingDoublesNothing() {
        warehouse.execute("CREATE SCHEMA dw", "CREATE TABLE dw.items (id int, words varchar(9))");
        load(FILES.formatted("mode: append"));
        writeFiles();
        run().succeeds();

        project.edit(PIPELINE, "id: int, words: varchar(3)", "id: {type: int}, words: varchar(9)");
        assertThat(project.lading("reprocess", "--json").succeeds().counts())
                .isEqualTo("staged 9, inserted 1, unchanged 8");
        assertThat(warehouse.row("SELECT COUNT(*), SUM(id) FROM dw.items")).isEqualTo("9|37");
    }

    @Test
    void anOpenLoadWhoseStagingIsLostGoesOnFromItsCheckpoint() {
        warehouse.execute(
                "CREATE SCHEMA dw",
                "CREATE TABLE dw.items (id int CONSTRAINT not_seven CHECK (id <> 7), words varchar(9))");
        load(FILES.formatted("mode: append"));
        writeFiles();
        run().fails("not_seven");
        assertThat(warehouse.row("SELECT COUNT(*) FROM dw.items")).isEqualTo("5");

        warehouse.execute("TRUNCATE TABLE staging.items_rows", "ALTER TABLE dw.items DROP CONSTRAINT not_seven");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 9, rejected 1, inserted 8");
        assertThat(warehouse.row("SELECT COUNT(*), SUM(id) FROM dw.items")).isEqualTo("8|32");
    }

    @Test
    void whileAShardIsOutNothingIsLoadedAndAResumeTakesTheCorrectedFile() {
        load(FILES.formatted("mode: append"));
        writeFiles();
        project.write("inbox/b.csv", "id,other\n4,d\n5,e\n6,f\n");
        run().fails("inbox/b.csv has no column 'words'");
        assertThat(steps()).contains("shard1_items|COMPLETED|1", "shard2_items|FAILED|1", "validate_items|BLOCKED|0");
        assertThat(warehouse.rows("SELECT * FROM etl.file_receipts")).isEmpty();

        project.remove("inbox/b.csv");
        project.write("inbox/b_corrected.csv", "id,words\n4,d\n");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 7, inserted 7");
        assertThat(project.lading("status").succeeds().out())
                .contains("The input has changed, so validate_items stages the whole load again.");
    }

    @Test
    void aShardWithoutAShareSaysWhy() {
        load(FILES.formatted("mode: append"));
        project.write("inbox/a.csv", "id,words\n1,a\n2,b\n");

        assertThat(run().succeeds().counts()).isEqualTo("staged 2, inserted 2");

        assertThat(warehouse.rows(SHARD_ROWS)).containsExactly("2", "NULL", "NULL");
        assertThat(project.lading("status").succeeds().out()).contains("did not split into this many shares");
    }

    @Test
    void aTableIsSplitByItsKeyAndItsPositionWaitsForEveryShard() {
        warehouse.execute(
                "CREATE TABLE erp (code varchar(5), version int)",
                IntStream.rangeClosed(10, 29)
                        .mapToObj(n -> "('k%d', %1$d)".formatted(n))
                        .collect(joining(", ", "INSERT INTO erp VALUES (NULL, 1), ", "")));
        load(
                "{from: {table: erp, watermark: version}, shards: 4, into: {table: dw.items, mode: merge, key: [code], batch_rows: 2}}");

        run("--only", "shard1_items,shard2_items,shard4_items").succeeds();
        assertThat(warehouse.rows(SHARD_ROWS)).containsExactly("6", "5", "NULL", "5");
        assertThat(warehouse.rows("SELECT reached FROM etl.source_positions")).isEmpty();

        assertThat(run().succeeds().counts()).isEqualTo("staged 21, rejected 1, inserted 20");
        assertThat(warehouse.row("SELECT reached FROM etl.source_positions")).isEqualTo("29");

        warehouse.execute("UPDATE erp SET version = 30 WHERE code = 'k12'");
        // The row without a key is still outstanding.
        assertThat(run().succeeds().counts()).isEqualTo("staged 2, rejected 1, updated 1");
    }

    @Test
    void aShardThatHasFailedHalfWayGoesOnOrStartsOverByWhetherItsKeyIsUnique() {
        assumeFalse(engine.isSqlServer(), "its bulk copy checks no constraint");
        warehouse.execute(
                "CREATE TABLE erp (id int, amount int)",
                "INSERT INTO erp SELECT a.n * 1000 + b.n * 100 + c.n * 10 + d.n, 1 FROM %s a (n), %1$s b (n), %1$s c (n), %1$s d (n)"
                        .formatted("(VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9))"),
                "INSERT INTO erp VALUES (3, 1)");
        load(
                "{from: {table: erp}, shards: 2, duplicates: last, into: {table: dw.items, mode: merge, key: [id], batch_rows: 2000}}");
        run("--only", "stage_items").succeeds();
        warehouse.execute(
                "TRUNCATE TABLE staging.items_rows",
                "ALTER TABLE staging.items_rows ADD CONSTRAINT not_these CHECK (value_0 NOT IN (2500, 7500))");

        run().fails("not_these");
        assertThat(warehouse.rows("SELECT rows_staged FROM etl.lading_shard WHERE done = 0"))
                .containsExactly("2000", "2000");

        warehouse.execute("ALTER TABLE staging.items_rows DROP CONSTRAINT not_these");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 10001, superseded 1, inserted 10000");
        assertThat(warehouse.rows(
                        "SELECT attempts FROM etl.step_control WHERE batch_id = 2 AND step_name LIKE 'shard%'"))
                .containsExactly("2", "2");
    }

    @Test
    void aShardOfASourceWithoutAnOrderStartsOver() {
        assumeFalse(engine.isSqlServer(), "its bulk copy checks no constraint");
        warehouse.execute("CREATE TABLE erp AS SELECT n AS id FROM generate_series(1, 6) n");
        load(
                "{from: {table: erp}, derive: {twice: id * 2}, shards: 2, into: {table: dw.items, mode: merge, key: [twice], batch_rows: 2}}");
        run("--only", "stage_items").succeeds();
        warehouse.execute(
                "TRUNCATE TABLE staging.items_rows",
                "ALTER TABLE staging.items_rows ADD CONSTRAINT not_four CHECK (value_0 <> 4)");
        run().fails("not_four");

        // The update moves the row to the table's end.
        warehouse.execute(
                "ALTER TABLE staging.items_rows DROP CONSTRAINT not_four", "UPDATE erp SET id = 1 WHERE id = 1");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 6, inserted 6");
    }

    @Test
    void whatFollowsTheStageStepWaitsForItsShardsAndSkippingOneSkipsTheLoad() {
        pipeline("loads: {items: " + FILES.formatted("mode: append")
                + "}\nsteps: {purge: {sql: SELECT 1, after: [stage_items]}}");
        writeFiles();
        project.write("inbox/b.csv", "id,other\n4,d\n5,e\n6,f\n");
        run("--only", "load_items,purge").fails("inbox/b.csv");
        assertThat(steps()).contains("shard1_items|COMPLETED|1", "shard2_items|FAILED|1", "purge|BLOCKED|0");

        assertThat(project.lading("skip", "shard2_items", "--reason", "test")
                        .succeeds()
                        .out())
                .contains("load_items, shard2_items, validate_items");
    }

    private void writeFiles() {
        project.write("inbox/a.csv", "id,words\n1,old\n2,b\n3,c\n");
        project.write("inbox/b.csv", "id,words\n4,d\n5,long\n6,f\n");
        project.write("inbox/c.csv", "id,words\n7,g\n8,h\n1,new\n");
    }
}
