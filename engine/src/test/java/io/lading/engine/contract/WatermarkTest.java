package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.engine.support.LoadContract;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
        assertThat(add("(2, '2026-01-01T08:15:00')")).isEqualTo("staged 1, inserted 1");
        assertThat(run().succeeds().notes()).contains("Nothing has changed");
        assertThat(add("(3, '2026-01-01T08:15:01')")).isEqualTo("staged 1, inserted 1");
        assertThat(warehouse.rows(IDS)).containsExactly("2", "3", "5");
    }

    @Test
    void aLateCommitWithinTheOverlapArrives() {
        source("«timestamp|datetime2»", ", overlap: 10s", "mode: append, key: [id]");
        add("(9, '2026-01-01T08:00:00'), (2, '2026-01-01T09:00:04')");
        assertThat(add("(1, '2026-01-01T09:00:01')")).isEqualTo("staged 1, inserted 1");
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
    void itNeverPassesTheSourcesClock() {
        source("«timestamptz|datetimeoffset»", "", "mode: merge, key: [id]");
        warehouse.execute(
                "INSERT INTO source VALUES (1, '2026-01-01T00:00:00+01:00'), (2, '2999-01-01T00:00:00+00:00'), (3, NULL)");
        assertThat(run().succeeds().notes()).contains("after the source's clock in UTC: 1.");
        assertThat(add("(4, '2026-01-02T00:00:00+01:00')")).isEqualTo("staged 1, inserted 1");
    }

    @ParameterizedTest
    @CsvSource({
        "int, 1, 2, mode: append",
        "«timestamp|datetime2», 2026-01-01T08:00:00, 2026-01-01T08:00:01, 'mode: merge, key: [id]'"
    })
    void aLateCommitArrivesOnce(String type, String early, String late, String into) {
        source(type, "", into);
        try (Session open = warehouse.database().session()) {
            open.transaction(() -> {
                open.execute(Sql.text("INSERT INTO source VALUES (1, '" + early + "')"));
                // Under locking, the run would wait for this very thread.
                assumeFalse(engine.isRealSqlServer());
                assertThat(add("(2, '" + late + "')")).isEqualTo("staged 1, inserted 1");
                assertThat(run().succeeds().counts()).isEmpty();
            });
        }
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
        assertThat(run().succeeds().notes()).contains("Nothing has changed");
        assertThat(warehouse.rows(IDS)).containsExactly("1", "2");
    }

    @Test
    void tooManyRowsToListWaitForAnOpenTransaction() {
        assumeFalse(
                engine.isSqlServer(), "it needs the list of open transactions, and a reader that they do not block");
        source("int", "", "mode: append");
        add("(0, 0)");
        try (Session open = warehouse.database().session()) {
            open.transaction(() -> {
                open.execute(Sql.text("INSERT INTO source VALUES (1, 1)"));
                warehouse.execute("INSERT INTO source SELECT n, n FROM generate_series(2, 100002) n");
                assertThat(run().succeeds().notes())
                        .contains("Rows that wait for the open transaction of process", ": 100001.");
            });
        }
        assertThat(run().succeeds().counts()).isEqualTo("staged 100002, inserted 100002");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode: merge, key: [id]", "mode: append"})
    void aRowWithoutAStampArrivesOnceThoughItGetsOne(String into) {
        source("int", "", into);
        assertThat(add("(1, NULL)")).isEqualTo("staged 1, inserted 1");
        assertThat(add("(2, NULL), (3, 5)")).isEqualTo("staged 2, inserted 2");
        assertThat(run().succeeds().notes()).contains("Nothing has changed");
        warehouse.execute("UPDATE source SET stamp = 6 WHERE id = 1");
        run().succeeds();
        assertThat(warehouse.rows(IDS)).containsExactly("1", "2", "3");
    }
}
