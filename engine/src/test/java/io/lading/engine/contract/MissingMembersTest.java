package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What becomes of rows whose lookup misses. */
class MissingMembersTest extends LoadContract {
    private static final String SALES = """
        from: {files: inbox/*.csv}
        columns: {id: int, shop: varchar(5), remark: varchar(5)}
        lookups: {shop_key: {table: dw.shops, match: [shop]}}
        into: {table: dw.sales, mode: append}
        """;
    private static final String ROWS = "SELECT id, shop_key, remark FROM dw.sales ORDER BY id";

    @BeforeEach
    void createDimension() {
        warehouse.execute(
                "CREATE SCHEMA dw",
                "CREATE TABLE dw.shops (shop_key int «GENERATED ALWAYS AS |»IDENTITY PRIMARY KEY, shop varchar(5) NOT NULL UNIQUE, town varchar(10) NOT NULL)",
                "INSERT INTO dw.shops (shop, town) VALUES ('a', 'Ulm')");
    }

    @Test
    void theUnknownMemberIsAddedOnceAndSatisfiesAForeignKey() {
        warehouse.execute(
                "CREATE TABLE dw.sales (id int, shop varchar(5), remark varchar(5), shop_key int REFERENCES dw.shops (shop_key))");
        load(SALES.replace("[shop]", "[shop], missing: unknown"));
        deliver("id,shop,remark\n1,a,\n2,b,\n3,,\n");
        project.write("inbox/items.csv", "id,shop,remark\n4,c,\n");
        assertThat(run().succeeds().notes()).contains("Rows given the unknown member of dw.shops: 1.");
        assertThat(warehouse.rows(ROWS)).containsExactly("1|1|NULL", "2|-1|NULL", "3|NULL|NULL", "4|-1|NULL");
        assertThat(warehouse.rows("SELECT * FROM dw.shops ORDER BY shop_key"))
                .containsExactly("-1|?|Unknown", "1|a|Ulm");
    }

    @Test
    void aMemberIsInferredOnceForAllItsRows() {
        load(SALES.replace("[shop]", "[shop], missing: infer").replace("shop: varchar(5)", "shop: text")
                + "max_rejected: 2");
        assertThat(deliver("id,shop,remark\n1,b,\n2,b,\nx,c,\n4,too long,\n"))
                .isEqualTo("staged 4, rejected 2, inserted 2");
        assertThat(warehouse.rows("SELECT shop, town FROM dw.shops ORDER BY shop"))
                .containsExactly("a|Ulm", "b|Unknown");
    }

    @Test
    void rowsThatMissedAreTriedAgainUntilTheyMatchWithoutTheirFile() {
        load(SALES + "rejects: retry\nmax_rejected: 80%");
        assertThat(deliver("id,shop,remark\n1,a,\n2,b,\" x,\"\n3,c,\"\"\nx,b,\n"))
                .isEqualTo("staged 4, rejected 3, inserted 1");
        project.remove("inbox/items.csv");
        assertThat(run().succeeds().counts()).isEqualTo("staged 2, rejected 2");
        warehouse.execute("INSERT INTO dw.shops (shop, town) VALUES ('b', 'Hof')");
        assertThat(run().succeeds().counts()).isEqualTo("staged 2, rejected 1, inserted 1");
        assertThat(warehouse.row("SELECT source_file, source_line FROM etl.data_quality_log WHERE batch_id = 3"))
                .isEqualTo("inbox/items.csv|4");
        warehouse.execute("INSERT INTO dw.shops (shop, town) VALUES ('c', 'Aue')");
        run().succeeds();
        assertThat(run().succeeds().counts()).isEmpty();
        assertThat(warehouse.rows(ROWS)).containsExactly("1|1|NULL", "2|2| x,", "3|3|");
    }

    @Test
    void aRetriedRowNeverOverwritesANewerOne() {
        load(SALES.replace("append", "merge, key: [id]") + "rejects: retry\nmax_rejected: 100%");
        deliver("id,shop,remark\n1,b,old\n");
        assertThat(deliver("id,shop,remark\n1,a,new\n")).isEqualTo("staged 2, rejected 1, inserted 1");
        warehouse.execute("INSERT INTO dw.shops (shop, town) VALUES ('b', 'Hof')");
        assertThat(run().succeeds().counts()).isEmpty();
        assertThat(warehouse.rows(ROWS)).containsExactly("1|1|new");
    }

    @Test
    void rowsOfSeveralFilesAreTriedAgainTogether() {
        load(SALES + "rejects: retry\nmax_rejected: 100%");
        project.write("inbox/a.csv", "id,shop,remark\n1,b,\n");
        deliver("id,shop,remark\n2,b,\n");
        warehouse.execute("INSERT INTO dw.shops (shop, town) VALUES ('b', 'Hof')");

        assertThat(run().succeeds().counts()).isEqualTo("staged 2, inserted 2");
    }

    @Test
    void everyRowOfAMissingMemberIsRejectedThoughItsFirstWasRejectedAlready() {
        load(SALES + "max_rejected: 100%");
        assertThat(deliver("id,shop,remark\n1,a,\nx,b,\n3,a,\n4,b,\n5,b,\n"))
                .isEqualTo("staged 5, rejected 3, inserted 2");
    }

    @Test
    void aLookupThatAResumeAddsIsCheckedInAllRows() {
        String unchecked = SALES.replaceFirst("lookups.*\n", "") + "max_rejected: 0";
        load(unchecked);
        project.write("inbox/items.csv", "id,shop,remark\nx,a,\n2,b,\n3,a,\n");
        run().fails();
        load(SALES + "max_rejected: 2");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 3, rejected 2, inserted 1");
    }

    @Test
    void aLookupThatAResumeMovesToAnotherColumnIsCheckedInAllRows() {
        load(SALES + "max_rejected: 0");
        project.write("inbox/items.csv", "id,shop,remark\nx,a,a\n2,a,b\n3,a,a\n");
        run().fails();
        load(SALES.replace("[shop]", "{shop: remark}") + "max_rejected: 2");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 3, rejected 2, inserted 1");
    }

    @Test
    void aLoadThatACheckStopsInfersNoMember() {
        load(SALES.replace("[shop]", "[shop], missing: infer") + "checks: [COUNT(shop_key) > 1]");
        project.write("inbox/items.csv", "id,shop,remark\n1,b,\n");
        run().fails("does not hold");
        assertThat(warehouse.rows("SELECT shop FROM dw.shops")).containsExactly("a");
    }
}
