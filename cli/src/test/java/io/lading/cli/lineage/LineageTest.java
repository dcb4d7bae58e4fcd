package io.lading.cli.lineage;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Project;
import io.lading.common.database.Sql;
import io.lading.engine.support.Warehouse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineageTest extends Contract {
    private static final String COUNTS =
            "SELECT rows_staged, rows_loaded, rows_rejected FROM etl.batch_control ORDER BY batch_id";
    private static final String TOTALS = "SELECT customer_id, total FROM dw.customer_totals ORDER BY customer_id";
    private static final String ROW = "batch_id step source line source_key outcome target_key";

    /** Babelfish has no text for the procedures of a database whose name needs quotes. */
    @Override
    protected String databasePrefix() {
        return "dw_";
    }

    @Test
    void theExampleTracesATotalBackAndASaleForward() {
        project.copy(Project.CHECKOUT.resolve("examples/lineage"));
        run().succeeds();
        assertThat(warehouse.rows(TOTALS)).containsExactly("7|50.00", "8|12.50");
        project.edit("inbox/sales.csv", "104,,", "104,9,");
        run().succeeds();
        assertThat(warehouse.rows(COUNTS)).containsExactly("5|3|2", "5|4|1");
        assertThat(warehouse.rows(TOTALS)).containsExactly("7|50.00", "8|12.50", "9|9.00");

        assertThat(trace(ROW, "--table", "dw.customer_totals", "--key", "7"))
                .containsExactly(
                        "2 totals dw.sales null 101 LINKED 7", "1 load_sales inbox/sales.csv 2 101 INSERTED 101",
                        "2 totals dw.sales null 102 LINKED 7", "1 load_sales inbox/sales.csv 3 102 INSERTED 102");
        assertThat(trace(ROW, "--table", "dw.sales", "--key", "101", "--run", "1"))
                .containsExactly("1 load_sales inbox/sales.csv 2 101 INSERTED 101");
        assertThat(trace(ROW, "--load", "sales", "--key", "104"))
                .containsExactly(
                        "1 load_sales inbox/sales.csv 5 104 MISSING_VALUE null",
                        "2 load_sales inbox/sales.csv 5 104 INSERTED 104",
                        "2 totals dw.sales null 104 LINKED 9");
        assertThat(trace("direction from to", "--table", "DW.Sales"))
                .containsExactly("upstream inbox/sales*.csv dw.sales", "downstream dw.sales dw.customer_totals");
        assertThat(trace("distance from", "--table", "dw.customer_totals", "--column", "total"))
                .containsExactly("1 dw.sales [amount]", "2 inbox/sales*.csv [amount]");
        assertThat(
                        warehouse.rows(
                                "SELECT step_name, access, table_name FROM etl.table_lineage WHERE batch_id = 1 ORDER BY step_name, access"))
                .containsExactly(
                        "load_sales|READ|inbox/sales*.csv",
                        "load_sales|WRITTEN|dw.sales",
                        "totals|READ|dw.sales",
                        "totals|WRITTEN|dw.customer_totals");
        project.lading("trace", "--table", "dw.sale").isRefused("did you mean 'dw.sales'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mode: append",
                "mode: merge",
                "mode: replace",
                "mode: history",
                "mode: history, effective: day",
                "mode: window, column: day"
            })
    void everyStagedRowHasTheOutcomeThatItsLoadCounted(String mode) {
        pipeline("""
                window: {from: 2026-01-01, to: 2026-02-01}
                loads:
                  items:
                    from: {files: inbox/*.csv}
                    columns: {id: int, words: varchar(5), day: date}
                    into: {table: dw.items, key: [id], batch_rows: 2, duplicates: last, max_rejected: 50%%, %s}
                """.formatted(mode));
        deliver("id,words,day\n1,a,2026-01-01\n2,b,2026-01-01\n");
        deliver(
                "id,words,day\n1,a,2026-01-01\n002,new,2026-01-02\n3,c,2026-01-02\n3,d,2026-01-02\n4,too long,2026-01-02\n");
        String counted = Stream.of("INSERTED", "UPDATED", "UNCHANGED", "SUPERSEDED", "TOO_LONG")
                .map(outcome -> "SUM(CASE WHEN outcome = '" + outcome + "' THEN 1 ELSE 0 END)")
                .collect(joining(", "));
        assertThat(warehouse.rows(
                        "SELECT COUNT(*), " + counted + " FROM etl.row_lineage GROUP BY batch_id ORDER BY batch_id"))
                .isEqualTo(
                        warehouse.rows(
                                "SELECT rows_staged - rows_unchanged, rows_inserted, rows_updated, 0, rows_superseded, rows_rejected FROM etl.load_accounts ORDER BY batch_id"));
        assertThat(warehouse.rows(
                        "SELECT source_key, target_key FROM etl.row_lineage WHERE batch_id = 2 AND source_line = 3"))
                .isEqualTo(mode.equals("mode: append") ? List.of() : List.of("002|2"));
    }

    @Test
    void aSensitiveKeyIsMaskedAndLineageCanBeSwitchedOffAndPruned() {
        project.write("lading.yaml", "retention: {lineage: 1d}");
        load(
                "{from: {files: inbox/*.csv}, columns: {card: {type: varchar(20), sensitive: true}, n: int}, into: {table: dw.items, mode: append, key: [n, card]}}");
        deliver("card,n\n4111,1\n");
        project.edit(PIPELINE, "into:", "lineage: false, into:");
        deliver("card,n\n4222,2\n");
        assertThat(warehouse.rows("SELECT source_key, target_key FROM etl.row_lineage"))
                .containsExactly("1|***|1|***");
        warehouse
                .database()
                .execute(Sql.of(
                        "UPDATE etl.lading_load SET changed_at = {}",
                        Instant.now().minus(Duration.ofDays(2))));
        project.lading("prune").succeeds();
        assertThat(warehouse.rows("SELECT source_key FROM etl.row_lineage")).isEmpty();
    }

    @Test
    void proceduresAreOrderedThroughViewsAndCallsAndNoInferredEdgeIsAnError() {
        warehouse.execute(
                "CREATE TABLE a (n int)",
                "CREATE TABLE b (n int)",
                "CREATE TABLE c (n int)",
                "CREATE VIEW of_a AS SELECT n FROM a");
        procedure("fill_b", "INSERT INTO b SELECT n + 1 FROM of_a;");
        procedure("outer_b", "«CALL fill_b()|EXEC fill_b»;");
        procedure("vague", "«EXECUTE 'SELECT 1'|EXEC ('SELECT 1')»;");
        pipeline("""
                steps:
                  second: {procedure: outer_b, after: [first]}
                  first: {sql: "INSERT INTO a SELECT COUNT(*) + 1 FROM c"}
                  third: {sql: INSERT INTO c SELECT n + 1 FROM b}
                  early: {sql: SELECT * FROM c, reads: []}
                  vague: {procedure: vague}
                """);
        assertThat(project.lading("plan").succeeds().out())
                .contains(
                        "Inferred: third waits for second, which writes b.",
                        "Dropped, as it would close a cycle: first reads c",
                        "Could not tell, in vague: dynamic SQL")
                .doesNotContain("early waits");
        run().succeeds();
        assertThat(warehouse.rows("SELECT n FROM c")).containsExactly("3");
        assertThat(trace("from", "--table", "b", "--column", "n")).contains("a [n]");
    }

    @Test
    void aHundredAndFiftyProceduresThatShareALogAndReadWhatTheyUpdate() {
        warehouse.execute(
                "CREATE TABLE run_log (step int, done int)", "CREATE TABLE t0 (n int)", "INSERT INTO t0 VALUES (0)");
        // Ten chains, listed backwards.
        StringBuilder steps = new StringBuilder("steps:\n");
        for (int i = 150; i >= 1; i--) {
            warehouse.execute("CREATE TABLE t" + i + " (n int)");
            steps.append("  p%d: {procedure: p%1$d}\n".formatted(i));
        }
        for (int i = 1; i <= 150; i++) {
            procedure("p" + i, """
                    INSERT INTO run_log SELECT %d, COUNT(*) FROM run_log WHERE step = %1$d;
                    INSERT INTO t%1$d SELECT n FROM t%d WHERE n NOT IN (SELECT n FROM t%1$d);
                    UPDATE t%1$d SET n = n + 1;
                    UPDATE run_log SET done = 1 WHERE step = %1$d;""".formatted(i, Math.max(0, i - 10)));
        }
        pipeline(steps.toString());
        JsonNode inferred = project.lading("plan", "--json").succeeds().json().at("/0/inferred");
        assertThat(List.of(
                        inferred.get("edges").size(),
                        inferred.get("dropped").size(),
                        inferred.get("sharedTables").size()))
                .containsExactly(140, 0, 1);
        run().succeeds();
        assertThat(warehouse.rows("SELECT n FROM t141 UNION ALL SELECT n FROM t150"))
                .containsExactly("15", "15");
    }

    @Test
    void anUpdateWaitsForTheLoadThatFillsItsTableAndAnOutageAtApplyKeepsThatOrder() {
        Warehouse erp = connectErp(engine);
        erp.execute(
                "CREATE PROCEDURE twice«() LANGUAGE plpgsql|» AS «$$ DECLARE c int;|» BEGIN «SELECT COUNT(*) INTO c FROM items;|» UPDATE items SET n = n * 2; END «$$|»");
        project.write("inbox/items.csv", "n\n2\n");
        pipeline("""
    defaults: {connection: erp}
    steps: {twice: {procedure: twice}}
    loads: {items: {from: {files: inbox/*.csv}, columns: {n: int}, into: {table: items, mode: append}}}
    """);
        run().succeeds();
        assertThat(erp.rows("SELECT n FROM items")).containsExactly("4");
        assertThat(warehouse.rows("SELECT DISTINCT table_name FROM etl.table_lineage WHERE step_name = 'twice'"))
                .containsExactly("items");

        assertThat(project.set("ERP_PASSWORD", "").lading("apply").succeeds().out())
                .contains("unchanged");
    }

    @Test
    void reprocessingKeepsWhatMadeEachRowAndLinksNoRowTwice() {
        project.copy(Project.CHECKOUT.resolve("examples/lineage"));
        run().succeeds();
        project.lading("reprocess").succeeds();

        assertThat(trace("source_key outcome", "--table", "dw.customer_totals", "--key", "8"))
                .containsExactly("103 LINKED", "103 INSERTED");
        assertThat(warehouse.row("SELECT COUNT(*) FROM etl.step_lineage")).isEqualTo("3");
    }

    @Test
    void aLoadWithoutATargetHasLineageAndALinkMasksASensitiveKey() {
        project.write("inbox/items.csv", "card,n\n4111,1\n4222,x\n");
        pipeline("""
    loads:
      cards: {from: {files: inbox/*.csv}, columns: {card: {type: int, sensitive: true}}, into: {table: cards, mode: append, key: [card]}}
      items: {from: {files: inbox/*.csv}, columns: {card: int, n: int}, key: [card], max_rejected: 1}
    steps:
      take:
        sql: SELECT * FROM staging.items_valid, cards
        lineage: {from: cards, to: others, keys: "SELECT card AS source_key, 1 AS target_key FROM cards WHERE card = 4111"}
    """);
        run().succeeds();

        assertThat(
                        warehouse.rows(
                                "SELECT source_key, outcome FROM etl.row_lineage WHERE load_name = 'items' ORDER BY source_line"))
                .containsExactly("4111|INSERTED", "4222|INVALID_NUMBER");
        assertThat(warehouse.rows("SELECT source_key, target_key FROM etl.step_lineage"))
                .containsExactly("***|1");
    }

    private void procedure(String name, String body) {
        warehouse.execute("CREATE PROCEDURE " + name + "«() LANGUAGE plpgsql|» AS «$$|» BEGIN " + body + " END «$$|»");
    }

    private List<String> trace(String fields, String... arguments) {
        return project.lading(Stream.concat(Stream.of("trace", "--json"), Stream.of(arguments))
                        .toArray(String[]::new))
                .succeeds()
                .json()
                .valueStream()
                .map(row -> Stream.of(fields.split(" "))
                        .map(field -> row.get(field).asText())
                        .collect(joining(" ")))
                .toList();
    }

    @Test
    void aNumericKeyIsKeptAsTheSourceSpelledItAndAsTheTargetHasIt() {
        load(
                "{from: {files: inbox/*.csv}, columns: {id: int, outcome: int}, max_rejected: 1, into: {table: dw.items, mode: merge, key: [id]}}");
        deliver("id,outcome\n7,1\n8,1\n");
        deliver("id,outcome\n007,2\n8,1\nx,1\n+9,1\n");

        assertThat(
                        warehouse.rows(
                                "SELECT source_key, outcome, target_key FROM etl.row_lineage WHERE batch_id = 2 ORDER BY source_line"))
                .containsExactly("007|UPDATED|7", "x|INVALID_NUMBER|NULL", "+9|INSERTED|9");
    }

    @Test
    void aTotalThatItsStepNoLongerMakesIsGoneUnlessTheStepListsOnlyItsNewRows() {
        warehouse.execute(
                "CREATE TABLE totals (code varchar(5)«| COLLATE Latin1_General_CS_AS», n int)",
                "CREATE TABLE seen (n int)",
                "CREATE TABLE items (code varchar(5)«| COLLATE Latin1_General_CS_AS», n int)");
        pipeline("""
                loads: {items: {from: {files: inbox/*.csv}, columns: {code: varchar(5), n: int}, into: {table: items, mode: replace, key: [code]}}}
                steps:
                  totals:
                    sql: DELETE FROM totals; INSERT INTO totals SELECT 'all', SUM(n) FROM items UNION ALL SELECT code, n FROM items
                    lineage: {from: items, to: totals, keys: "SELECT code AS source_key, 'all' AS target_key FROM items UNION ALL SELECT code, code FROM items"}
                  seen:
                    sql: INSERT INTO seen SELECT n FROM items
                    lineage: {from: items, to: seen, keys: "SELECT code AS source_key, n AS target_key FROM items"}
                """);
        deliver("code,n\na,1\nA,2\n");
        deliver("code,n\nA,3\n");

        String hop = "batch_id outcome target_key";
        assertThat(trace(hop, "--table", "totals", "--key", "a"))
                .containsExactly("2 DELETED a", "1 LINKED a", "1 INSERTED a");
        assertThat(trace(hop, "--table", "totals", "--key", "a", "--run", "1"))
                .containsExactly("1 LINKED a", "1 INSERTED a");
        assertThat(trace(hop, "--table", "seen", "--key", "1")).containsExactly("1 LINKED 1", "1 INSERTED a");
        assertThat(trace("source_key line", "--table", "totals", "--key", "all", "--run", "1"))
                .containsSequence("a null", "a 2")
                .containsSequence("A null", "A 3");
    }
}
