package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lading.cli.support.Contract;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only SQL Server itself can run. */
class RealSqlServerTest extends Contract {
    private static final String COPY = "SELECT id, town FROM dw.shops ORDER BY id";
    private static final String SOURCE = "SELECT id, town FROM shops ORDER BY id";

    @BeforeEach
    void createSource() {
        assumeTrue(engine.isRealSqlServer(), "It needs a real SQL Server");
        warehouse.execute(
                "CREATE TABLE shops (id int PRIMARY KEY, town varchar(10), version rowversion)",
                "INSERT INTO shops (id, town) VALUES (1, 'Ulm'), (2, 'Hof')");
    }

    @Test
    void changeTracking() {
        warehouse.execute(
                "ALTER DATABASE CURRENT SET CHANGE_TRACKING = ON",
                "ALTER DATABASE CURRENT SET ALLOW_SNAPSHOT_ISOLATION ON",
                "ALTER TABLE shops ENABLE CHANGE_TRACKING");
        load(
                "{from: {table: shops, change_tracking: true}, into: {table: dw.shops, mode: merge, key: [id], deletes: remove}}");
        run().succeeds();
        change();
        assertThat(run().succeeds().counts()).isEqualTo("staged 3, inserted 1, updated 1, deleted 1");
        assertThat(warehouse.rows(COPY)).isEqualTo(warehouse.rows(SOURCE));
        warehouse.execute("INSERT INTO shops (id) VALUES (9)", "TRUNCATE TABLE shops");
        run().fails("checkpoint reset items");
    }

    @Test
    void cdc() {
        warehouse.execute(
                "EXEC sys.sp_cdc_enable_db",
                "EXEC sys.sp_cdc_enable_table @source_schema = 'dbo', @source_name = 'shops', @role_name = NULL",
                "UPDATE shops SET town = 'Aue' WHERE id = 2");
        awaitRows("SELECT COUNT(*) FROM cdc.dbo_shops_CT", "2");
        load(
                "{from: {table: shops, cdc: dbo_shops}, columns: {id: int, town: varchar(10)}, into: {table: dw.shops, mode: merge, key: [id], deletes: remove}}");
        run().succeeds();
        change();
        awaitRows("SELECT COUNT(*) FROM cdc.dbo_shops_CT", "6");
        assertThat(run().succeeds().counts()).isEqualTo("staged 3, inserted 1, updated 1, deleted 1");
        assertThat(warehouse.rows(COPY)).isEqualTo(warehouse.rows(SOURCE));
        warehouse.execute("EXEC sys.sp_cdc_disable_db");
    }

    @Test
    void aRowversionMissesNoLateCommit() {
        warehouse.execute("CREATE TABLE slow (version rowversion, id int)");
        load("{from: {table: shops, watermark: version}, into: {table: dw.shops, mode: append}}");
        try (Session open = warehouse.database().session()) {
            open.transaction(() -> {
                open.execute(Sql.text("INSERT INTO slow (id) VALUES (1)"));
                warehouse.execute("INSERT INTO shops (id, town) VALUES (3, 'Aue')");
                assertThat(run().succeeds().counts()).isEqualTo("staged 2, inserted 2");
            });
        }
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE INDEX by_id ON facts (id) INCLUDE (amount)",
                "CREATE CLUSTERED COLUMNSTORE INDEX columns ON facts",
                "ALTER TABLE facts ADD PRIMARY KEY (day, id) WITH (DATA_COMPRESSION = PAGE)"
            })
    void anAlignedWindowIsSwitchedIn(String index) {
        warehouse.execute(
                "CREATE PARTITION FUNCTION months (date) AS RANGE RIGHT FOR VALUES ('2025-06-01', '2025-07-01')",
                "CREATE PARTITION SCHEME months AS PARTITION months ALL TO ([PRIMARY])",
                "CREATE TABLE facts (id int NOT NULL, day date NOT NULL, amount int) ON months (day)",
                index,
                "INSERT INTO facts VALUES (1, '2025-05-31', 1), (2, '2025-06-01', 1), (3, '2025-07-01', 1)");
        load(
                "{from: {files: inbox/*.csv}, columns: {id: int, day: date, amount: int}, into: {table: facts, mode: window, column: day, atomic: true}}");
        assertThat(project.lading("plan", "--from", "2025-06-01", "--to", "2025-07-01")
                        .succeeds()
                        .out())
                .contains("by partition switch");
        assertThat(deliver("id,day,amount\n4,2025-06-30,2\n", "--from", "2025-06-01", "--to", "2025-07-01"))
                .isEqualTo("staged 1, inserted 1, deleted 1");
        assertThat(warehouse.rows("SELECT id FROM facts ORDER BY id")).containsExactly("1", "3", "4");
    }

    @Test
    void sevenDigitsAndOffsetsCrossExactly() {
        warehouse.execute(
                "CREATE TABLE times (clock time, moment datetime2, instant datetimeoffset)",
                "INSERT INTO times VALUES ('23:59:59.9999999', '0001-01-01T00:00:00.0000001', '2025-03-09T02:40:00.1234567+05:45')");
        load("{from: {table: times}, into: {table: dw.times, mode: replace}}");
        run().succeeds();
        assertThat(warehouse.row("SELECT CONCAT(clock, '|', moment, '|', instant) FROM dw.times"))
                .isEqualTo("23:59:59.9999999|0001-01-01 00:00:00.0000001|2025-03-09 02:40:00.1234567 +05:45");
    }

    @Test
    void anAgentJob() {
        String job = "lading-test-" + UUID.randomUUID();
        warehouse.execute(
                "EXEC msdb.dbo.sp_add_job @job_name = '" + job + "'",
                "EXEC msdb.dbo.sp_add_jobserver @job_name = '" + job + "'",
                "EXEC msdb.dbo.sp_add_jobstep @job_name = '" + job
                        + "', @step_name = 'clear', @command = 'DELETE FROM shops', @database_name = '"
                        + warehouse.row("SELECT DB_NAME()") + "'");
        try {
            pipeline("steps: {night: {agent_job: " + job + "}}");
            run().succeeds();
            assertThat(warehouse.rows(SOURCE)).isEmpty();
        } finally {
            warehouse.execute("EXEC msdb.dbo.sp_delete_job @job_name = '" + job + "'");
        }
    }

    private void change() {
        warehouse.execute(
                "UPDATE shops SET town = 'Bonn' WHERE id = 1",
                "DELETE FROM shops WHERE id = 2",
                "INSERT INTO shops (id, town) VALUES (3, 'Kiel')");
    }
}
