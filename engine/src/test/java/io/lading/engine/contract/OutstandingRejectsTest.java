package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lading.engine.support.LoadContract;
import io.lading.engine.support.RunResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A position passes a rejected row, but the row stays outstanding. */
class OutstandingRejectsTest extends LoadContract {
    private static final String MERGE = "mode: merge, key: [id]";
    private static final String OUTSTANDING = "SELECT raw_value, error_type FROM etl.outstanding_rejects";

    @ParameterizedTest
    @ValueSource(strings = {MERGE, "mode: append"})
    void itLoadsOnceTheTargetIsWidenedAndNeverCountsAgain(String into) {
        rejectOne(into);
        project.edit(PIPELINE, "max_rejected: 1", "max_rejected: 0");
        warehouse.execute("INSERT INTO source VALUES (4, 4, 4)");
        RunResult next = run().succeeds();
        assertThat(next.loads().get("items").outstanding()).isOne();
        assertThat(next.notes()).contains("still outstanding: 1.");
        assertThat(warehouse.rows(OUTSTANDING)).containsExactly("9.9999|OUT_OF_RANGE");

        warehouse.execute("ALTER TABLE items ALTER COLUMN amount «TYPE |»decimal(9,4)");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
        assertThat(warehouse.rows("SELECT id, amount FROM items ORDER BY id"))
                .containsExactly("1|1.0000", "2|9.9999", "3|3.0000", "4|4.0000");
        assertThat(warehouse.rows(OUTSTANDING)).isEmpty();
        assertThat(run().succeeds().counts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "'UPDATE source SET amount = 5, stamp = 9 WHERE id = 2', 5.00",
        "UPDATE source SET amount = 5 WHERE id = 2, 5.00",
        "DELETE FROM source WHERE id = 2, ''"
    })
    void itEndsWhenItsRowIsCorrectedOrLeavesTheSource(String statement, String amount) {
        rejectOne(MERGE);
        warehouse.execute(statement);
        run().succeeds();
        assertThat(warehouse.rows(OUTSTANDING)).isEmpty();
        warehouse.execute("ALTER TABLE items ALTER COLUMN amount «TYPE |»decimal(9,4)");
        assertThat(run().succeeds().counts()).isEmpty();
        assertThat(String.join("", warehouse.rows("SELECT CAST(amount AS decimal(9,2)) FROM items WHERE id = 2")))
                .isEqualTo(amount);
    }

    @Test
    void aQuietDayIsNotJudgedByTheChecks() {
        rejectOne(MERGE + "}, checks: {some: COUNT(*) > 0");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, rejected 1");
    }

    @Test
    void aWindowCannotRetryItsRejects() {
        load(
                "{from: {files: a.csv}, columns: {day: date}, lookups: {k: {table: d, match: [day]}}, rejects: retry, into: {table: items, mode: window, column: day}}");
        assertThatThrownBy(this::run).hasMessageContainingAll("rejects", "window");
    }

    @ParameterizedTest
    @CsvSource({
        "2, UPDATE source SET amount = 5 WHERE id = 2, 1 2 3",
        "4, UPDATE source SET amount = 5 WHERE id = 2, 1 2 3",
        "3, DELETE FROM source WHERE id = 2, 1 3"
    })
    void withoutAKeyItIsKnownByItsWatermark(int stamp, String statement, String ids) {
        rejectOne("mode: append", stamp);
        warehouse.execute(statement);
        run().succeeds();
        run().succeeds();
        assertThat(warehouse.rows(OUTSTANDING)).isEmpty();
        assertThat(String.join(" ", warehouse.rows("SELECT id FROM items ORDER BY id")))
                .isEqualTo(ids);
    }

    private void rejectOne(String into) {
        rejectOne(into, 2);
    }

    private void rejectOne(String into, int stamp) {
        warehouse.execute(
                "CREATE TABLE source (id int, amount decimal(9,4), stamp int)",
                "CREATE TABLE items (id int, amount decimal(9,2), stamp int)",
                "INSERT INTO source VALUES (1, 1, 1), (2, 9.9999, " + stamp + "), (3, 3, 3)");
        load("{from: {table: source, watermark: stamp}, max_rejected: 1, into: {table: items, " + into + "}}");
        assertThat(run().succeeds().counts()).isEqualTo("staged 3, rejected 1, inserted 2");
    }
}
