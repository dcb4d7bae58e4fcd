package io.lading.cli.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Dry run, verify, statement and undo, as a person types them. */
class ProofCommandsTest extends Contract {
    private static final String SECRET = "4111222233334444";

    @BeforeEach
    void define() {
        warehouse.execute("CREATE TABLE totals (items int)");
        pipeline("""
            loads:
              items:
                from: {files: "inbox/*.csv"}
                columns: {id: int, word: varchar(5), card: {type: bigint, sensitive: true}}
                into: {table: items, mode: merge, key: [id]}
            steps:
              total: {sql: "DELETE FROM totals; INSERT INTO totals SELECT COUNT(*) FROM items"}
            """);
        project.write("inbox/a1.csv", "id,word,card\n1,one," + SECRET + "\n2,two,1\n");
        project.lading("run").succeeds();
    }

    private List<String> words() {
        return warehouse.rows("SELECT word FROM items ORDER BY id");
    }

    private static String table(String output) {
        return output.lines()
                .filter(line -> line.matches("(load|items) +(table|items) .*"))
                .collect(joining("\n"));
    }

    @Test
    void aBadNightIsPreviewedAndUndone() {
        project.write("inbox/a2.csv", "id,word,card\n1,BAD,2\n3,BAD,3\n");
        String dry = project.lading("run", "--dry-run").succeeds().out();
        assertThat(dry).contains("word 'one' -> 'BAD'", "Not run: total").doesNotContain(SECRET);
        assertThat(warehouse.rows("SELECT batch_id FROM etl.batch_control")).containsExactly("1");
        assertThat(table(project.lading("run").succeeds().out())).isNotEmpty().isEqualTo(table(dry));

        assertThat(project.lading("undo", "1", "--reason", "wrong one", "--yes").err())
                .contains("Undo first: run 2.", "Nothing was changed.");
        assertThat(project.lading("undo", "2", "--reason", "bad file")
                        .succeeds()
                        .out())
                .contains("inbox/a2.csv", "nightly/total", "add --yes");
        assertThat(words()).containsExactly("BAD", "two", "BAD");

        project.lading("undo", "2", "--file", "a2.csv", "--reason", "bad file", "--yes")
                .succeeds();
        assertThat(words()).containsExactly("one", "two");
        assertThat(warehouse.rows("SELECT card FROM items WHERE id = 1")).containsExactly(SECRET);
        assertThat(warehouse.rows("SELECT subject, detail FROM etl.audit_trail WHERE action_name = 'undo'"))
                .containsExactly("run 2|a2.csv: bad file");
        assertThat(warehouse.rows("SELECT kind FROM etl.alert_log")).isEmpty();
        assertThat(project.lading("files").succeeds().out()).containsPattern("a2.csv +UNDONE");
        assertThat(project.lading("statement", "a1.csv").succeeds().out())
                .containsPattern("rows +2 +2 +0 +0")
                .containsPattern("sum of card +\\*\\*\\*");
        assertThat(project.lading("undo", "2").err()).contains("nothing to undo");
    }

    @Test
    void verifyExitsOneUntilAMendHasCorrectedTheTable() {
        project.lading("verify").succeeds();
        warehouse.execute("UPDATE items SET card = 5 WHERE id = 1");

        Call differing = project.lading("verify", "--json");
        assertThat(differing.status()).isOne();
        assertThat(differing.out())
                .contains("\"different\":1", "changed in the target by something else")
                .doesNotContain(SECRET);

        assertThat(project.lading("verify", "--mend").succeeds().out()).contains("have to be run again: nightly/total");
        assertThat(warehouse.rows("SELECT card FROM items WHERE id = 1")).containsExactly(SECRET);
        assertThat(warehouse.rows("SELECT rows_updated FROM etl.load_accounts WHERE batch_id = 2"))
                .containsExactly("1");
        assertThat(warehouse.rows("SELECT load_name FROM etl.verifications WHERE proven_at IS NOT NULL"))
                .containsExactly("items");
    }

    @Test
    void aDryApplyShowsTheDifferenceAndStoresNothing() {
        List<String> applied = warehouse.rows("SELECT version_hash FROM etl.pipeline_control");
        project.edit(PIPELINE, "varchar(5)", "varchar(9)");

        assertThat(project.lading("apply", "--dry-run").succeeds().out())
                .contains("would be changed")
                .containsPattern("\\+.*varchar\\(9\\)");
        assertThat(warehouse.rows("SELECT version_hash FROM etl.pipeline_control"))
                .isEqualTo(applied);
    }

    @Test
    void aFailedCheckPublishesNothingAndAWarningOnlyTells() {
        project.edit(PIPELINE, "FROM items\"}", """
            FROM items", checks: {
                few: {sql: "SELECT 1 FROM totals WHERE items > 2", warn: true}, bounded: "(SELECT MAX(items) FROM totals) < 4"}}""");
        project.write("inbox/a2.csv", "id,word,card\n3,three,3\n");
        assertThat(project.lading("run").succeeds().err()).contains("The check few does not hold");
        awaitRows("SELECT step_name FROM etl.alert_log WHERE kind = 'CHECK_WARNING'", "total");

        project.write("inbox/a3.csv", "id,word,card\n4,four,4\n");
        project.lading("run").fails("The check bounded does not hold");
        assertThat(warehouse.rows("SELECT items FROM totals")).containsExactly("3");
    }
}
