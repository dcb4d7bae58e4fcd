package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import org.junit.jupiter.api.Test;

/** Values arrive exactly as they were written, or not at all. */
class TypesTest extends LoadContract {
    @Test
    void everyTypeKeepsItsExtremes() {
        load("""
            from: {files: inbox/*.csv}
            columns:
              id: int
              big: bigint
              exact: decimal(38,10)
              approximate: double
              flag: boolean
              day: date
              clock: time
              moment: timestamp
              instant: timestamptz
              guid: uuid
              bytes: binary
              words: text
            into: {table: dw.items, mode: merge, key: [id]}
            """);
        String csv = """
            id,big,exact,approximate,flag,day,clock,moment,instant,guid,bytes,words
            -2147483648,-9223372036854775808,-9999999999999999999999999999.9999999999,-1.7976931348623157E308,0,1600-01-01,00:00,2025-03-09 02:40:00,2025-01-01T00:00:00+05:45,0F8FAD5B-D9CB-469F-A165-70867728950E,0x00FF,"a\\b\tc
            ไทย עברית 😀"
            0,,,,,,,,,,,
            2147483647,9223372036854775807,0.0000000001,0.1,yes,9999-12-31,23:59:59.999999,9999-12-31T23:59:59.999999,2025-10-26 01:30:00Z,{00000000-0000-0000-0000-000000000001},ab,""
            """;
        assertThat(deliver(csv)).isEqualTo("staged 3, inserted 3");
        assertThat(warehouse.rows("SELECT * FROM dw.items ORDER BY id"))
                .containsExactly(
                        "-2147483648|-9223372036854775808|-9999999999999999999999999999.9999999999|-1.7976931348623157E308|false|1600-01-01|00:00"
                                + "|2025-03-09T02:40|2024-12-31T18:15:00Z|0f8fad5b-d9cb-469f-a165-70867728950e|00ff|a\\b\tc\nไทย עברית 😀",
                        "0" + "|NULL".repeat(11),
                        "2147483647|9223372036854775807|0.0000000001|0.1|true|9999-12-31|23:59:59.999999|9999-12-31T23:59:59.999999"
                                + "|2025-10-26T01:30:00Z|00000000-0000-0000-0000-000000000001|ab|");
        assertThat(run("--force").succeeds().counts()).isEqualTo("staged 3, unchanged 3");
    }

    @Test
    void decimalsAreExactInAnyOrderAndBlanksAreAlikeInEveryChunk() {
        load("""
            from: {files: inbox/*.csv}
            columns: {id: int, amount: "decimal(12,4)", price: money, remark: varchar(5)}
            into: {table: dw.items, mode: append, batch_rows: 2}
            """);
        deliver("id,amount,price,remark\n1,7.5,412873.57,\n2,2.0625,0.3049,\n3,2.0625,0.3049,x\n4,7.5,412873.57,\n");
        assertThat(warehouse.rows("SELECT amount, price, remark FROM dw.items ORDER BY id"))
                .containsExactly(
                        "7.5000|412873.5700|NULL", "2.0625|0.3049|NULL", "2.0625|0.3049|x", "7.5000|412873.5700|NULL");
    }

    @Test
    void valuesThatAnExistingTargetWouldAlterAreRejected() {
        warehouse.execute(
                "CREATE SCHEMA dw",
                "CREATE TABLE dw.items (id smallint NOT NULL, code varchar(3) NOT NULL, amount decimal(5,2), at_time «timestamp|datetime2»(0))");
        load("""
            from: {files: inbox/*.csv}
            columns: {id: int, code: text, amount: "decimal(12,4)", at_time: timestamp}
            max_rejected: 100%
            into: {table: dw.items, mode: append}
            """);
        assertThat(deliver("""
            id,code,amount,at_time
            1,abc,999.99,2025-01-01 10:00:00
            32768,abc,1,
            3,abcd,1,
            4,,1,
            5,abc,1000,
            6,abc,1.005,
            7,abc,1,2025-01-01 23:59:59.6
            """)).isEqualTo("staged 7, rejected 6, inserted 1");
        assertThat(faults())
                .containsExactly(
                        "3|OUT_OF_RANGE|id",
                        "4|TOO_LONG|code",
                        "5|MISSING_VALUE|code",
                        "6|OUT_OF_RANGE|amount",
                        "7|OUT_OF_RANGE|amount",
                        "8|OUT_OF_RANGE|at_time");
    }

    @Test
    void aTargetThatCannotHoldAColumnIsRefusedUntouched() {
        warehouse.execute("CREATE SCHEMA dw", "CREATE TABLE dw.items (id int, day date)");
        load("""
            from: {files: inbox/*.csv}
            columns: {id: int, day: timestamp}
            into: {table: dw.items, mode: append}
            """);
        project.write("inbox/items.csv", "id,day\n1,2025-01-01 10:00\n");
        run().fails("dw.items.day is date");
        assertThat(warehouse.rows("SELECT * FROM dw.items")).isEmpty();
    }
}
