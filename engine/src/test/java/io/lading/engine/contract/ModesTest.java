package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import org.junit.jupiter.api.Test;

/** What append, merge and window do to a target, and how their rows are counted. */
class ModesTest extends LoadContract {
    private static final String MERGE = """
        from: {files: inbox/*.csv}
        columns: {shop: int, region: varchar(10)}
        into: {table: dw.shops, mode: merge, key: [shop], surrogate: shop_key, batch_rows: 2}
        """;
    private static final String WINDOW = """
        from: {files: inbox/*.csv}
        columns: {id: int, day: date, amount: int}
        max_rejected: 100%
        into: {table: dw.facts, mode: window, column: day, key: [id], batch_rows: 2}
        """;
    private static final String[] JUNE = {"--from", "2025-06-01", "--to", "2025-07-01"};
    private static final String FACTS = "SELECT id, day, amount FROM dw.facts ORDER BY id";

    @Test
    void appendTakesEachContentOnce() {
        load("""
            from: {files: inbox/*.csv}
            columns: {id: int}
            into: {table: dw.items, mode: append}
            """);
        assertThat(deliver("id\n1\n1\n")).isEqualTo("staged 2, inserted 2");
        project.write("inbox/same_again.csv", "id\n1\n1\n");
        assertThat(run("--force").succeeds().counts()).isEmpty();
        project.write("inbox/next.csv", "id\n2\n");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
        assertThat(warehouse.rows("SELECT id FROM dw.items ORDER BY id")).containsExactly("1", "1", "2");
        assertThat(warehouse.rows("SELECT batch_id, source_file FROM etl.file_receipts ORDER BY batch_id"))
                .containsExactly("1|inbox/items.csv", "3|inbox/next.csv");
    }

    @Test
    void aNewRowMayTakeTheUniqueValueThatAnUpdateFrees() {
        warehouse.execute("CREATE SCHEMA dw", "CREATE TABLE dw.shops (shop int, region varchar(10) UNIQUE)");
        load(MERGE.replace("surrogate: shop_key, ", "") + "lineage: false");
        deliver("shop,region\n1,East\n");

        assertThat(deliver("shop,region\n2,East\n1,West\n")).isEqualTo("staged 2, inserted 1, updated 1");
    }

    @Test
    void acrossFilesTheLaterNameWins() {
        load(MERGE);
        project.write("inbox/b.csv", "shop,region\n1,Later\n");
        project.write("inbox/a.csv", "shop,region\n1,Earlier\n2,Only\n");
        assertThat(run().succeeds().counts()).isEqualTo("staged 3, superseded 1, inserted 2");
        assertThat(warehouse.rows("SELECT region FROM dw.shops ORDER BY shop")).containsExactly("Later", "Only");
    }

    @Test
    void aDayThatTheSourceHasEmptiedIsEmptied() {
        load(WINDOW);
        deliver(
                "id,day,amount\n4,2025-06-04,1\n5,2025-06-05,1\n6,2025-06-06,1\n7,2025-06-07,1\n8,2025-06-08,1\n",
                JUNE);
        assertThat(deliver(
                        "id,day,amount\n5,2025-06-05,2\n7,2025-06-07,2\n",
                        "--from",
                        "2025-06-05",
                        "--to",
                        "2025-06-08"))
                .isEqualTo("staged 2, inserted 2, deleted 3");
        assertThat(warehouse.rows(FACTS))
                .containsExactly("4|2025-06-04|1", "5|2025-06-05|2", "7|2025-06-07|2", "8|2025-06-08|1");
    }

    @Test
    void theLastInstantOfAWindowIsNeverRoundedIntoTheNext() {
        // Babelfish's datetime2 keeps six digits, as PostgreSQL does, but does not say so.
        boolean sevenDigits = engine.isRealSqlServer();
        load("""
            from: {files: inbox/*.csv}
            columns: {id: int, at_time: {type: TYPE, round: true}}
            max_rejected: 100%
            into: {table: dw.facts, mode: window, column: at_time}
            """.replace("TYPE", sevenDigits ? "timestamp" : "«timestamp|datetime2(6)»"));
        assertThat(deliver(
                        "id,at_time\n1,2025-04-30 23:59:59.9999996\n2,2025-05-01T00:00:00\n",
                        "--from",
                        "2025-04-01",
                        "--to",
                        "2025-05-01"))
                .isEqualTo("staged 2, rejected 1, inserted 1");
        assertThat(run("--from", "2025-05-01", "--to", "2025-06-01").succeeds().counts())
                .isEqualTo("staged 2, rejected 1, inserted 1");
        assertThat(warehouse.rows("SELECT id, at_time FROM dw.facts ORDER BY id"))
                .containsExactly("1|2025-04-30T23:59:59.999999" + (sevenDigits ? "600" : ""), "2|2025-05-01T00:00");
    }

    @Test
    void aWindowMeetsInstantsAndDateKeysInThePipelinesZone() {
        pipeline("""
            zone: Europe/Berlin
            window: {from: 2025-06-01, to: 2025-06-02}
            defaults: {max_rejected: 100%}
            loads:
              instants:
                from: {files: inbox/items.csv}
                columns: {id: int, at_time: timestamptz}
                into: {table: dw.instants, mode: window, column: at_time}
              days:
                from: {files: inbox/items.csv}
                columns: {id: int, date_key: int}
                into: {table: dw.days, mode: window, column: date_key}
            """);
        deliver("id,at_time,date_key\n1,2025-05-31T22:00:00Z,20250531\n2,2025-06-01T22:00:00Z,20250601\n");
        assertThat(warehouse.row("SELECT id FROM dw.instants")).isEqualTo("1");
        assertThat(warehouse.row("SELECT id FROM dw.days")).isEqualTo("2");
    }

    @Test
    void everyLoadFillsADroppedTargetAgain() {
        pipeline("""
            loads:
              north: {from: {files: inbox/north.csv}, columns: {id: int}, into: {table: dw.items, mode: append}}
              south: {from: {files: inbox/south.csv}, columns: {id: int}, into: {table: dw.items, mode: append}, after: [north]}
            """);
        project.write("inbox/north.csv", "id\n1\n");
        project.write("inbox/south.csv", "id\n2\n");
        run().succeeds();
        warehouse.execute("DROP TABLE dw.items");
        run().succeeds();
        assertThat(warehouse.rows("SELECT id FROM dw.items ORDER BY id")).containsExactly("1", "2");
    }

    @Test
    void aTargetWithAKeyTwiceDoesNotBalance() {
        warehouse.execute(
                "CREATE SCHEMA dw",
                "CREATE TABLE dw.shops (shop int, region varchar(10))",
                "INSERT INTO dw.shops VALUES (1, 'a'), (1, 'b')");
        load(MERGE.replace(", surrogate: shop_key", ""));
        project.write("inbox/items.csv", "shop,region\n1,c\n");
        run().fails("do not balance");
        assertThat(warehouse.rows("SELECT region FROM dw.shops ORDER BY region"))
                .containsExactly("a", "b");
    }

    @Test
    void mergeMeetsItsRowsWhetherAChunksIdsAreCloseOrFarApart() {
        load("""
            from: {files: inbox/*.csv}
            columns: {id: bigint, amount: "decimal(12,5)"}
            into: {table: dw.items, mode: merge, key: [id], batch_rows: 3}
            """);
        deliver("id,amount\n-1,0\n1,10000\n2,2\n3,3\n9000000000,9\n");
        assertThat(deliver("id,amount\n3,-0.00003\n1,10000\n4,4\n9000000000,1234567.00089\n-1,0\n05,5\n2,2\n"))
                .isEqualTo("staged 7, inserted 2, updated 2, unchanged 3");
        assertThat(warehouse.rows(
                        "SELECT id FROM dw.items WHERE amount IN (-0.00003, 10000, 1234567.00089) ORDER BY id"))
                .containsExactly("1", "3", "9000000000");
        assertThat(
                        warehouse.rows(
                                "SELECT source_key, target_key, outcome FROM etl.row_lineage WHERE batch_id = 2 ORDER BY source_line"))
                .containsExactly("3|3|UPDATED", "4|4|INSERTED", "9000000000|9000000000|UPDATED", "05|5|INSERTED");
    }
}
