package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A load that is partly in its target is finished as it began, or given up by a person. */
class OpenLoadsTest extends Contract {
    private static final String IDS = "SELECT id FROM dw.items ORDER BY id";

    @BeforeEach
    void failInTheSecondChunk() {
        warehouse.execute("CREATE SCHEMA dw", "CREATE TABLE dw.items (id int CONSTRAINT not_three CHECK (id <> 3))");
        load("""
            from: {files: inbox/*.csv}
            columns: {id: int}
            into: {table: dw.items, mode: append, batch_rows: 2}
            """);
        project.write("inbox/items.csv", "id\n1\n2\n3\n4\n5\n");
        run().fails("not_three");
        assertThat(warehouse.rows(IDS)).containsExactly("1", "2");
        warehouse.execute("ALTER TABLE dw.items DROP CONSTRAINT not_three");
    }

    @Test
    void aResumeGoesOnFromTheCheckpointUnderTheOldDefinition() {
        assertThat(project.lading("plan").succeeds().out())
                .contains("A run now first finishes the load that run 1 left open");
        project.write("inbox/z_copy.csv", "id\n1\n2\n3\n4\n5\n");
        assertThat(project.lading("files").succeeds().out())
                .containsPattern("items.csv +ARRIVED")
                .containsPattern("z_copy.csv +DUPLICATE");
        project.remove("inbox/items.csv");
        project.edit(PIPELINE, "columns:", "rules: {none: id < 0}\n    columns:");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 5, inserted 5");
        assertThat(warehouse.rows(IDS)).containsExactly("1", "2", "3", "4", "5");
    }

    @Test
    void aLaterRunFinishesItFirstAndStagesAgainWhatWasLost() {
        warehouse.execute("TRUNCATE TABLE staging.items_rows");
        project.write("inbox/more.csv", "id\n6\n");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
        assertThat(warehouse.rows(IDS)).containsExactly("1", "2", "3", "4", "5", "6");
        assertThat(warehouse.rows("SELECT rows_loaded FROM etl.batch_control ORDER BY batch_id"))
                .containsExactly("5", "1");
    }

    @Test
    void aStepThatWritesItsTableFinishesItFirst() {
        project.write(
                "pipelines/tidy.yaml",
                "pipeline: tidy\nsteps: {odd: {sql: DELETE FROM dw.items WHERE id % 2 = 1, writes: [dw.items]}}");
        run("tidy").succeeds();
        assertThat(warehouse.rows(IDS)).containsExactly("2", "4");
    }

    @Test
    void withItsStagingLostAndItsFileChangedOnlyAbandoningClosesIt() {
        warehouse.execute("TRUNCATE TABLE staging.items_rows");
        project.write("inbox/items.csv", "id\n7\n8\n9\n10\n11\n");
        run().fails("has changed", "checkpoint abandon items");
        assertThat(project.lading("checkpoint", "show").succeeds().out()).containsPattern("items +dw.items +1 +5 +2");
        project.lading("checkpoint", "abandon", "items", "--reason", "file replaced")
                .succeeds();
        resume().fails("would add them again", "run --force --only items");
        run("--force", "--only", "items").succeeds();
        assertThat(warehouse.rows(IDS)).containsExactly("1", "2", "7", "8", "9", "10", "11");
    }
}
