package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lading.engine.support.Engine;
import io.lading.engine.support.LoadContract;
import io.lading.engine.support.RunResult;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Between two databases of one kind, every value that the source holds arrives. */
class ExtremeValuesTest extends LoadContract {
    /** Into a table that Lading makes, and into one like the source. */
    private void copies(String columns, String key, String rows, String shown) {
        warehouse.execute(
                "CREATE TABLE source (" + columns + ")",
                "CREATE TABLE twin (" + columns + ")",
                "INSERT INTO source VALUES " + rows);
        pipeline("""
            loads:
              made: {from: {table: source}, into: {table: made, mode: merge, key: [%s], batch_rows: 2}}
              twin: {from: {table: source}, into: {table: twin, mode: merge, key: [%1$s]}}
            """.formatted(key));
        RunResult first = run();
        assertThat(warehouse.rows("SELECT load_name, column_name, raw_value, detail FROM etl.data_quality_log"))
                .isEmpty();
        first.succeeds();
        List<String> original = warehouse.rows("SELECT " + shown + " FROM source t ORDER BY " + key);
        RunResult again = run().succeeds();
        for (String table : List.of("made", "twin")) {
            assertThat(warehouse.rows("SELECT " + shown + " FROM " + table + " t ORDER BY " + key))
                    .as(table)
                    .isEqualTo(original);
            assertThat(again.counts(table)).isEqualTo("staged %d, unchanged %1$d".formatted(original.size()));
        }
    }

    @Test
    void postgreSqlsTimes() {
        assumeFalse(engine.isSqlServer());
        copies("day date, moment timestamp, instant timestamptz, clock time", "day", """
            ('infinity', 'infinity', 'infinity', '24:00'), ('-infinity', '-infinity', '-infinity', '00:00'),
            ('0044-03-15 BC', '0044-03-15 10:00:00.5 BC', '0044-03-15 10:00Z BC', NULL),
            ('0001-02-29 BC', '0005-02-29 10:00 BC', '0005-02-29 12:00Z BC', NULL),
            ('5874897-12-31', '294276-12-31 23:59:59.999999', '10000-01-01 00:00Z', NULL),
            ('4713-01-01 BC', '1582-10-10', '1850-01-01 00:00Z', NULL)
            """, "CAST(t AS text)");
        load("{from: {table: source}, columns: {day: text}, into: {table: words, mode: replace}}");
        run().succeeds();
        assertThat(warehouse.rows("SELECT day FROM words")).contains("infinity", "-infinity");
        pipeline("loads: {made: {from: {table: source}, shards: 6, into: {table: parts, mode: merge, key: [day]}}}");
        assertThat(run().succeeds().counts()).isEqualTo("staged 6, inserted 6");
    }

    @Test
    void postgreSqlsNumbers() {
        assumeFalse(engine.isSqlServer());
        copies(
                "id int, free numeric, exact numeric(5,2), wide float8, narrow float4, cash money, hundreds numeric(2,-2), tiny numeric(2,5)",
                "id",
                """
            (1, 'NaN', 'NaN', 'NaN', 'NaN', 92233720368547758.07, 9900, 0.00099),
            (2, 'Infinity', 1, 'Infinity', 'Infinity', -92233720368547758.08, NULL, NULL),
            (3, '-Infinity', 1, '-Infinity', '-Infinity', 0, NULL, NULL),
            (4, 1e1000 + 1e-1000, 1, 5e-324, 3.4028235e38, 0, NULL, NULL),
            (5, 1.50, 1, '-0', 1e-45, 0, NULL, NULL)
            """,
                "CAST(ROW(free, exact, wide, CAST(narrow AS float4), CAST(cash AS numeric), hundreds, tiny) AS text)");
    }

    @Test
    void postgreSqlsTextAndOtherTypes() {
        assumeFalse(engine.isSqlServer());
        warehouse.execute("CREATE TYPE \"Mood\" AS ENUM ('glad')");
        copies(
                "id int, tag varchar(3), code char(2), bits bit(3), list int[], doc json, span interval, mood \"Mood\", net inet, bytes bytea",
                "id",
                """
            (1, 'ab😀', '😀😀', '101', '{1,NULL}', '{"a":  1}', '1 mon -2 days', 'glad', '10.0.0.1/8', ''),
            (2, '\\N', 'a', NULL, '{}', 'null', NULL, NULL, NULL, NULL)
            """,
                "id, tag, CAST(code AS char(2)), CAST(ROW(bits, list, doc, span, mood, net, bytes) AS text)");
    }

    @Test
    void sqlServersValues() {
        assumeTrue(engine.isSqlServer());
        copies(
                "id int, narrow real, old datetime, rough smalldatetime, cash money, small tinyint, tag nvarchar(4), bytes varbinary(2)",
                "id",
                """
            (1, 0.1234567, '1753-01-01T00:00:00.003', '2079-06-06T23:59:00', 922337203685477.5807, 255, N'ab😀', 0x00),
            (2, 16777216, '9999-12-31T23:59:59.997', '1900-01-01T00:00:00', -922337203685477.5807, 0, N'NULL', NULL),
            (3, -3.4028e38, '2026-01-31T10:00:00.007', NULL, 0, NULL, N'', NULL),
            (4, 1.0000001e-30, NULL, NULL, NULL, NULL, N' ', NULL),
            (5, 0, NULL, NULL, NULL, NULL, NULL, NULL)
            """,
                "CAST(narrow AS real), CAST(old AS datetime), CAST(rough AS smalldatetime), CAST(cash AS money), small, tag, bytes");
    }

    @Test
    void aRealStillRefusesDigitsThatItWouldLose() {
        warehouse.execute("CREATE TABLE items (id int, size real)");
        load(
                "{from: {files: inbox/*}, columns: {id: int, size: double}, max_rejected: 100%, into: {table: items, mode: append}}");
        assertThat(deliver("id,size\n1,0.1\n2,16777217\n3,0.123456789012\n"))
                .isEqualTo("staged 3, rejected 2, inserted 1");
    }

    @Test
    void aTargetWithoutInfinityRejectsItByItsName() {
        assumeTrue(engine.isSqlServer());
        connectErp(Engine.postgres())
                .execute("CREATE TABLE terms (day date, size float8)", "INSERT INTO terms VALUES ('infinity', 'NaN')");
        load("{from: {connection: erp, table: terms}, into: {table: terms, mode: append}}");
        run().fails("OUT_OF_RANGE");
        assertThat(warehouse.rows("SELECT raw_value FROM etl.data_quality_log"))
                .containsExactlyInAnyOrder("infinity", "NaN");
    }

    @Test
    void aVariantKeepsItsSecondsAndItsDigits() {
        assumeTrue(engine.isSqlServer());
        warehouse.execute(
                "CREATE TABLE source (id int, held sql_variant)",
                "INSERT INTO source VALUES (1, CAST('2026-01-02T03:04:05.120' AS datetime))",
                "INSERT INTO source VALUES (2, CAST(1.2345 AS money))",
                "INSERT INTO source VALUES (3, CAST(N'Oslo' AS nvarchar(9)))",
                "INSERT INTO source VALUES (4, CAST(1.2345678901 AS float))");
        load("{from: {table: source}, into: {table: items, mode: replace}}");
        run().succeeds();
        assertThat(warehouse.rows("SELECT held FROM items WHERE id < 4 ORDER BY id"))
                .containsExactly("2026-01-02 03:04:05.120", "1.2345", "Oslo");
        assertThat(Double.valueOf(warehouse.row("SELECT held FROM items WHERE id = 4")))
                .isEqualTo(1.2345678901);
    }
}
