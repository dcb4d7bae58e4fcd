package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.api.LoadAdmin;
import io.lading.engine.support.LoadContract;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Staged rows and checkpoints hold only while the facts do that they rest on. */
class ChangedFactsTest extends LoadContract {
    private static final String CREATE = "CREATE TABLE items (id int, amount decimal(9,4))";
    private static final String ALL = "1 2 3 4 5";

    @ParameterizedTest
    @ValueSource(strings = {"TRUNCATE TABLE items", "DROP TABLE items", "DROP TABLE items; " + CREATE})
    void anOpenLoadWhoseRowsAreGoneBeginsAgain(String statements) {
        failInTheSecondChunk();
        warehouse.execute(statements.split("; ", -1));
        assertThat(resume().succeeds().counts()).isEqualTo("staged 5, inserted 5");
        assertThat(ids()).isEqualTo(ALL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM items WHERE id = 1",
                "DROP TABLE items; " + CREATE + "; INSERT INTO items VALUES (8, 0), (9, 0)"
            })
    void oneThatHasLostSomeStops(String statements) {
        failInTheSecondChunk();
        warehouse.execute(statements.split("; ", -1));
        resume().fails("has been replaced, or has lost", "If you empty it");
        warehouse.execute("DELETE FROM items");
        resume().succeeds();
        assertThat(ids()).isEqualTo(ALL);
    }

    @Test
    void aTargetThatIsTruncatedBetweenChunksGetsAllItsRows() {
        betweenChunks("TRUNCATE TABLE items");
        assertThat(run().succeeds().counts()).isEqualTo("staged 5, inserted 5");
        assertThat(ids()).isEqualTo(ALL);
    }

    @Test
    void aColumnMayBeWidenedBetweenChunks() {
        betweenChunks("ALTER TABLE items ALTER COLUMN amount «TYPE |»decimal(12,5)");
        assertThat(run().succeeds().counts()).isEqualTo("staged 5, inserted 5");
    }

    @Test
    void aColumnThatIsNarrowedBetweenChunksRoundsNothing() {
        betweenChunks("ALTER TABLE items ALTER COLUMN amount «TYPE |»decimal(9,0)");
        run().fails("has been altered during the load", "amount");
        assertThat(ids()).isEqualTo("1 2");
    }

    @Test
    void aLandingTableThatItsOwnerTruncatesKeepsItsReceipts() {
        files();
        run().succeeds();
        warehouse.execute("TRUNCATE TABLE items");
        assertThat(run().succeeds().counts()).isEmpty();
    }

    @Test
    void anOpenLoadIntoANameWithADotIsFinished() {
        files();
        project.edit(PIPELINE, "table: items", "table: 'dw.[a.b]'");
        project.stopAfter((load, chunk) -> chunk == 3);
        assertThat(run().succeeds().counts()).isEqualTo("staged 5, inserted 5");
        assertThat(project.stopped()).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStagedIncrementIsReadAgainForANewTargetOrAfterAReset(boolean dropped) {
        warehouse.execute("CREATE TABLE source (id int)", "INSERT INTO source VALUES (1), (2)");
        load(
                "{from: {table: source, watermark: id}, checks: [MAX(id) < 3], into: {table: items, mode: merge, key: [id]}}");
        run().succeeds();
        warehouse.execute("INSERT INTO source VALUES (3)");
        run().fails("does not hold");
        if (dropped) {
            warehouse.execute("DROP TABLE items");
        } else {
            assertThat(project.forgetPosition("items")).isTrue();
        }
        project.edit(PIPELINE, "< 3", "< 9");
        assertThat(resume().succeeds().counts()).startsWith("staged 3");
        assertThat(ids()).isEqualTo("1 2 3");
    }

    @Test
    void rowsThatWereReadWithAnotherParameterAreReadAgain() {
        warehouse.execute(
                "CREATE TABLE source (id int, region varchar(1))", "INSERT INTO source VALUES (1, 'b'), (2, 'a')");
        pipeline(
                "params: {region: a}\nloads: {items: {from: {query: 'SELECT id FROM source WHERE region = :region'}, rules: {broken: nothing > 0}, into: {table: items, mode: merge, key: [id]}}}");
        run().fails("rule broken");
        project.edit(PIPELINE, "nothing > 0", "id > 0");
        project.edit(PIPELINE, "region: a", "region: b");
        resume().succeeds();
        assertThat(ids()).isEqualTo("1");
    }

    private void files() {
        warehouse.execute(CREATE);
        load(
                "{from: {files: items.csv}, columns: {id: int, amount: 'decimal(9,4)'}, into: {table: items, mode: append, batch_rows: 2}}");
        project.write("items.csv", "id,amount\n1,1\n2,2\n3,3.4567\n4,4\n5,5\n");
    }

    private void failInTheSecondChunk() {
        files();
        warehouse.execute("ALTER TABLE items ADD CONSTRAINT not_three CHECK (id <> 3)");
        run().fails("not_three");
        warehouse.execute("ALTER TABLE items DROP CONSTRAINT not_three");
    }

    /** The first two gaps are in staging. */
    private void betweenChunks(String statement) {
        files();
        project.stopAfter((load, chunk) -> {
            if (chunk == 3) {
                warehouse.execute(statement);
            }
            return false;
        });
    }

    private String ids() {
        return String.join(" ", warehouse.rows("SELECT id FROM items ORDER BY id"));
    }

    @Test
    void anAppendWithoutAKeyStopsAfterAResetUntilItsTargetIsEmpty() {
        warehouse.execute("CREATE TABLE log (id int)", "INSERT INTO log VALUES (1), (2)");
        load("{from: {table: log, watermark: id}, into: {table: dw.items, mode: append}}");
        run().succeeds();
        project.forgetPosition("items");
        run().fails("has no position", "Empty the table and resume");
        warehouse.execute("DELETE FROM dw.items");
        resume().succeeds();
        assertThat(warehouse.rows("SELECT id FROM dw.items ORDER BY id")).containsExactly("1", "2");
    }

    @Test
    void anAbandonedAppendWithoutAKeyIsNotAddedAgainUnasked() {
        warehouse.execute("CREATE TABLE items (id int CHECK (id < 3))");
        load("{from: {files: a.csv}, columns: {id: int}, into: {table: items, mode: append, batch_rows: 2}}");
        project.write("a.csv", "id\n1\n2\n3\n");
        assertThat(run().errors()).hasSize(1);
        warehouse.database().call(session -> new LoadAdmin(session)
                .abandon(new LoadAdmin(session).openLoads().get(0)));
        project.write("a.csv", "id\n1\n2\n0\n");
        run().fails("was abandoned with the first 2 rows", "run --force");
        assertThat(warehouse.rows("SELECT id FROM items ORDER BY id")).containsExactly("1", "2");
    }
}
