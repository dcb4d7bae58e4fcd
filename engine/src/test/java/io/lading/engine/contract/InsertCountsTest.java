package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.lading.engine.support.LoadContract;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** On PostgreSQL, a chunk counts just the rows that it inserted itself. */
class InsertCountsTest extends LoadContract {
    private static final String ITEMS = "CREATE TABLE items (id int, shop_key int)";
    private static final String IDS = "SELECT id FROM items ORDER BY id";

    @BeforeEach
    void deliverThreeChunks() {
        assumeFalse(engine.isSqlServer(), "it has @@ROWCOUNT");
        warehouse.execute(
                "CREATE TABLE shops (shop_key int, shop varchar(9))", "INSERT INTO shops VALUES (1, 'a'), (2, 'b')");
        load("""
            from: {files: items.csv}
            columns: {id: int, shop: {type: varchar(9), store: false}}
            lookups: {shop_key: {table: shops, match: [shop]}}
            into: {table: items, mode: append, batch_rows: 2}
            """);
        project.write("items.csv", "id,shop\n1,a\n2,a\n3,a\n4,a\n5,a\n6,b\n");
    }

    @Test
    void aPlainTableIsCounted() {
        warehouse.execute(ITEMS);

        assertAllAreCounted();
    }

    @Test
    void aMemberThatGoesDuringTheLoadUnbalancesItsChunk() {
        warehouse.execute(
                ITEMS,
                "CREATE FUNCTION closes() RETURNS boolean LANGUAGE sql AS 'DELETE FROM shops WHERE shop_key = 2; SELECT true'",
                "ALTER TABLE items ADD CHECK (CASE WHEN id = 1 THEN closes() END)");

        run().fails("do not balance after row 4");

        assertThat(warehouse.rows(IDS)).containsExactly("1", "2", "3", "4");
    }

    @Test
    void aTriggersOwnInsertsAreNotCounted() {
        warehouse.execute(
                ITEMS,
                "CREATE FUNCTION mirror() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO items VALUES (-NEW.id); RETURN NEW; END'",
                "CREATE TRIGGER mirror AFTER INSERT ON items FOR EACH ROW WHEN (NEW.id = 1) EXECUTE FUNCTION mirror()");

        assertAllAreCounted();

        assertThat(warehouse.rows(IDS)).hasSize(7);
    }

    @Test
    void partitionsAreCounted() {
        warehouse.execute(ITEMS + " PARTITION BY RANGE (id)", "CREATE TABLE all_items PARTITION OF items DEFAULT");

        assertAllAreCounted();
    }

    @Test
    void theServerNeedKeepNoStatistics() {
        warehouse.execute(ITEMS, "ALTER DATABASE \"" + warehouse.name() + "\" SET track_counts = off");

        assertAllAreCounted();
    }

    private void assertAllAreCounted() {
        assertThat(run().succeeds().counts()).isEqualTo("staged 6, inserted 6");
    }
}
