package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import org.junit.jupiter.api.Test;

/** A source's position through readers, resumes, resets and kills. */
class PositionsTest extends Contract {
    private static final String IDS = "SELECT id FROM dw.items ORDER BY id";

    private void source(String stampType, String from, String into) {
        warehouse.execute("CREATE TABLE source (id int, stamp " + stampType + ")");
        load("from: {table: source, watermark: stamp" + from + "}\ninto: {table: dw.items, " + into + "}");
    }

    private String add(String rows) {
        warehouse.execute("INSERT INTO source VALUES " + rows);
        return run().succeeds().counts();
    }

    @Test
    void withoutATargetTiesAreOfferedOnceAndOnlyAReaderAcceptsThem() {
        warehouse.execute("CREATE TABLE source (id int, stamp int)", "CREATE TABLE taken (id int)");
        load("from: {table: source, watermark: stamp}");
        add("(5, 1), (5, 1)");
        assertThat(warehouse.rows("SELECT id FROM staging.items_valid")).containsExactly("5", "5");
        pipeline(
                "loads: {items: {from: {table: source, watermark: stamp}}}\nsteps: {own: {sql: INSERT INTO taken SELECT id FROM staging.items_valid}}");
        run().succeeds();
        assertThat(add("(2, 1), (5, 1), (7, 2)")).isEqualTo("staged 3, inserted 3");
        assertThat(run().succeeds().counts()).isEmpty();
        assertThat(warehouse.rows("SELECT id FROM taken ORDER BY id")).containsExactly("2", "5", "5", "5", "7");
    }

    @Test
    void itsBoundsAreKeptByAResumeAndItAdvancesOnlyWithTheTarget() {
        source("int", "", "mode: merge, key: [id], checks: [MIN(id) > 0]");
        warehouse.execute("INSERT INTO source VALUES (0, 1), (2, 2)");
        run().fails("The check 1 does not hold");
        assertThat(warehouse.rows("SELECT * FROM etl.source_positions")).isEmpty();
        warehouse.execute("UPDATE source SET id = 1 WHERE id = 0", "INSERT INTO source VALUES (3, 3)");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 2, inserted 2");
        assertThat(run().succeeds().counts()).contains("inserted 1");
        project.lading("checkpoint", "reset", "items", "--reason", "test").succeeds();
        assertThat(run().succeeds().counts()).isEqualTo("staged 3, unchanged 3");
    }

    @Test
    void anExtractWithoutAUniqueOrderStartsAgainAfterAKill() {
        source("int", "", "mode: append, batch_rows: 2");
        warehouse.execute("INSERT INTO source VALUES (1, 1), (2, 1), (3, 1), (4, 1), (5, 2)");
        project.lading("migrate").succeeds();
        killRunAt("stage_items", 2, "etl.lading_load", "rows_staged = 4");
        resume().succeeds();
        assertThat(warehouse.rows(IDS)).containsExactly("1", "2", "3", "4", "5");
    }
}
