package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A run's kept text is converted again without its source, and nothing is doubled. */
class ReprocessTest extends Contract {
    private static final String PIPELINE_TEXT = """
        loads:
          items:
            from: {files: inbox/*.csv}
            columns: {id: int, day: {type: date, format: yyyy-MM-dd}, remark: varchar(3)}
            max_rejected: 50%
            into: {table: dw.items, mode: append, batch_rows: 2}
        steps:
          tally: {sql: INSERT INTO tallies SELECT COUNT(*) FROM dw.items, reads: [dw.items]}
          aside: {sql: INSERT INTO tallies VALUES (-1)}
        """;
    private static final String ROWS = "SELECT * FROM dw.items ORDER BY id";

    @BeforeEach
    void createTallies() {
        warehouse.execute("CREATE TABLE tallies (n int)");
        pipeline(PIPELINE_TEXT);
    }

    @Test
    void aFeedThatChangedItsDateFormatIsLoadedWithItsFileGone() {
        project.write("inbox/items.csv", "id,day,remark\n1,03/04/2026,\" a\"\n2,04/04/2026, b\n3,05/04/2026,\"\"\n");
        run().fails("3 of 3 rows were rejected");
        project.remove("inbox/items.csv");
        project.edit(PIPELINE, "yyyy-MM-dd", "dd-MM-yyyy");
        resume().fails("lading reprocess");
        project.lading("reprocess").fails("3 of 3 rows were rejected");
        project.edit(PIPELINE, "dd-MM-yyyy", "dd/MM/yyyy");
        assertThat(project.lading("reprocess", "--json").succeeds().counts()).isEqualTo("staged 3, inserted 3");
        assertThat(warehouse.rows(ROWS)).containsExactly("1|2026-04-03| a", "2|2026-04-04|b", "3|2026-04-05|");
        assertThat(faults()).isEmpty();
        assertThat(warehouse.row("SELECT batch_id, batch_status, rows_rejected, rows_loaded FROM etl.batch_control"))
                .isEqualTo("1|COMPLETED|0|3");
        assertThat(warehouse.row("SELECT source_file FROM etl.file_receipts")).isEqualTo("inbox/items.csv");
    }

    @Test
    void aCompletedAppendTakesOnlyWhatItHadRejectedAndItsDescendantsRunAgain() {
        assertThat(deliver("id,day,remark\n1,2026-04-01,a\n2,2026-04-02,four\n3,2026-04-03,a\n4,2026-04-04,fiver\n"))
                .isEqualTo("staged 4, rejected 2, inserted 2");
        warehouse.execute("ALTER TABLE dw.items ALTER COLUMN remark «TYPE varchar|nvarchar»(10)");
        project.edit(PIPELINE, "varchar(3)", "varchar(4)");
        assertThat(project.lading("reprocess", "--json").succeeds().counts())
                .isEqualTo("staged 4, rejected 1, inserted 1, unchanged 2");
        assertThat(faults()).containsExactly("5|TOO_LONG|remark");
        project.edit(PIPELINE, "varchar(4)", "varchar(5)");
        assertThat(project.lading("reprocess", "--json").succeeds().counts())
                .isEqualTo("staged 4, inserted 1, unchanged 3");
        assertThat(warehouse.rows("SELECT id FROM dw.items ORDER BY id")).containsExactly("1", "2", "3", "4");
        assertThat(warehouse.rows("SELECT n FROM tallies ORDER BY n")).containsExactly("-1", "2", "3", "4");
        project.lading("reprocess").isRefused("nothing to reprocess");
        assertThat(run().succeeds().counts()).isEmpty();
    }

    @Test
    void rowsThatAreLoadedAlreadyAreNotSilentlyReadAnotherWay() {
        project.edit(PIPELINE, "yyyy-MM-dd", "MM/dd/yyyy");
        deliver("id,day,remark\n1,03/04/2026,a\n2,25/04/2026,b\n");
        project.edit(PIPELINE, "MM/dd/yyyy", "dd/MM/yyyy");
        project.lading("reprocess").fails("would now have another day: 1", "reprocess --force");
        warehouse.execute("DELETE FROM dw.items");
        project.lading("reprocess", "--force").succeeds();
        assertThat(warehouse.rows(ROWS)).containsExactly("1|2026-04-03|a", "2|2026-04-25|b");
    }

    @Test
    void aLoadWithoutATargetIsAcceptedOnlyWhenItsReadersAreDone() {
        pipeline("""
            loads:
              items: {from: {files: inbox/*.csv}, columns: {id: int}, max_rejected: 1}
            steps:
              own: {sql: INSERT INTO broken SELECT id FROM staging.items_valid, reads: [staging.items_valid]}
            """);
        project.write("inbox/items.csv", "id\n1\nx\n2\n");
        run().fails("Blocked: accept_items");
        assertThat(warehouse.rows("SELECT * FROM etl.file_receipts")).isEmpty();
        project.edit(PIPELINE, "broken", "tallies");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 3, rejected 1, inserted 2");
        assertThat(run().succeeds().counts()).isEmpty();
        assertThat(warehouse.rows("SELECT n FROM tallies ORDER BY n")).containsExactly("1", "2");
    }

    @Test
    void aChunkMaySpanSeveralFiles() {
        project.write("inbox/a.csv", "id,day,remark\n1,2026-04-01,a\n");
        deliver("id,day,remark\n2,02.04.2026,b\n3,2026-04-03,c\n");
        project.edit(PIPELINE, "yyyy-MM-dd", "\"[yyyy-MM-dd][dd.MM.yyyy]\"");

        assertThat(project.lading("reprocess", "--json").succeeds().counts())
                .isEqualTo("staged 3, inserted 1, unchanged 2");
    }
}
