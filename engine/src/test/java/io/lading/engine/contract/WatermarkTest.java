package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each change arrives, and arrives once. */
class WatermarkTest extends LoadContract {
    private static final String IDS = "SELECT id FROM dw.items ORDER BY id";

    private void source(String stampType, String from, String into) {
        warehouse.execute("CREATE TABLE source (id int, stamp " + stampType + ")");
        load("from: {table: source, watermark: stamp" + from + "}\ninto: {table: dw.items, " + into + "}");
    }

    private String add(String rows) {
        warehouse.execute("INSERT INTO source VALUES " + rows);
        return run().succeeds().counts();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode: merge, key: [id]", "mode: append"})
    void aRowThatTiesWithTheWatermarkArrivesOnce(String into) {
        source("«timestamp|datetime2»", "", into);
        add("(5, '2026-01-01T08:15:00')");
        assertThat(add("(2, '2026-01-01T08:15:00')")).isEqualTo("staged 2, inserted 1, unchanged 1");
        assertThat(run().succeeds().notes()).contains("Nothing has changed");
        assertThat(add("(3, '2026-01-01T08:15:01')")).isEqualTo("staged 1, inserted 1");
        assertThat(warehouse.rows(IDS)).containsExactly("2", "3", "5");
    }

    @Test
    void aLateCommitWithinTheOverlapArrives() {
        source("«timestamp|datetime2»", ", overlap: 10s", "mode: append, key: [id]");
        add("(9, '2026-01-01T08:00:00'), (2, '2026-01-01T09:00:04')");
        assertThat(add("(1, '2026-01-01T09:00:01')")).isEqualTo("staged 2, inserted 1, unchanged 1");
        assertThat(run().succeeds().counts()).isEmpty();
        assertThat(warehouse.rows(IDS)).containsExactly("1", "2", "9");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theLastDigitCountsAndNothingIsSentForEver(boolean finest) {
        String digits = !finest ? ".00" : engine.isRealSqlServer() ? ".500000" : ".50000";
        source(finest ? "«timestamp|datetime2»" : "«timestamp(3)|datetime»", "", "mode: append");
        add("(1, '2026-01-01T07:00:00" + digits + "3')");
        assertThat(add("(2, '2026-01-01T07:00:00" + digits + "7')")).isEqualTo("staged 1, inserted 1");
        assertThat(run().succeeds().counts()).isEmpty();
        assertThat(warehouse.row("SELECT reached FROM etl.source_positions"))
                .isEqualTo("2026-01-01T07:00:00" + digits + "7");
    }

    @Test
    void itNeverPassesTheSourcesClockAndReportsRowsWithoutOne() {
        source("«timestamptz|datetimeoffset»", "", "mode: merge, key: [id]");
        warehouse.execute(
                "INSERT INTO source VALUES (1, '2026-01-01T00:00:00+01:00'), (2, '2999-01-01T00:00:00+00:00'), (3, NULL)");
        assertThat(run().succeeds().notes()).contains("stamp is NULL: 1.", "after the source's clock in UTC: 1.");
        assertThat(add("(4, '2026-01-02T00:00:00+01:00')")).isEqualTo("staged 1, inserted 1");
    }
}
