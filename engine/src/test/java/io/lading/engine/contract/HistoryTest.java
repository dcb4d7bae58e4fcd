package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Type 2 dimensions, and the lookups that read them. */
class HistoryTest extends LoadContract {
    private static final String SHOPS = """
        from: {files: inbox/items.csv}
        columns: {shop: int, region: varchar(10), phone: varchar(10)}
        into: {table: dw.shops, mode: history, key: [shop], surrogate: shop_key, track: [region], batch_rows: 1}
        """;
    private static final String DATED =
            SHOPS.replace("shop: int", "shop: int, since: date").replace("track:", "effective: since, track:");
    private static final String VERSIONS =
            "SELECT region, phone, valid_from, valid_to, is_current FROM dw.shops ORDER BY shop, valid_from";

    @Test
    void aChangeToOrFromNullMakesAVersionAndARerunNone() {
        load(SHOPS);
        assertThat(deliver("shop,region,phone\n8,,1\n9,East,1\n")).isEqualTo("staged 2, inserted 2");
        assertThat(deliver("shop,region,phone\n8,West,1\n9,East,2\n")).isEqualTo("staged 2, updated 2");
        assertThat(deliver("shop,region,phone\n8,,1\n9,East,2\n")).isEqualTo("staged 2, updated 1, unchanged 1");
        assertThat(run("--force").succeeds().counts()).isEqualTo("staged 2, unchanged 2");
        assertThat(warehouse.rows("SELECT shop, region, phone, is_current FROM dw.shops ORDER BY shop, valid_from"))
                .containsExactly("8|NULL|1|false", "8|West|1|false", "8|NULL|1|true", "9|East|2|true");
        assertThat(warehouse.row("SELECT MIN(valid_from) FROM dw.shops")).isEqualTo("0001-01-01T00:00");
        assertThat(
                        warehouse.row(
                                "SELECT COUNT(*) FROM dw.shops a JOIN dw.shops b ON a.shop = b.shop AND a.valid_to = b.valid_from"))
                .isEqualTo("2");
    }

    @Test
    void aDeletedKeyIsClosedAndMayComeBack() {
        load(SHOPS + "deletes: remove");
        deliver("shop,region,phone\n1,a,1\n2,b,1\n");
        assertThat(deliver("shop,region,phone\n1,a,1\n")).isEqualTo("staged 1, unchanged 1, deleted 1");
        assertThat(deliver("shop,region,phone\n1,a,1\n2,b,1\n")).isEqualTo("staged 2, updated 1, unchanged 1");
        assertThat(warehouse.rows("SELECT is_current FROM dw.shops WHERE shop = 2 ORDER BY valid_from"))
                .containsExactly("false", "true");
    }

    @Test
    void oneDeliveryMayBringSeveralVersionsLateOrAgain() {
        load(DATED);
        assertThat(
                        deliver(
                                "shop,since,region,phone\n1,2025-05-01,c,1\n1,2025-01-01,a,1\n1,2025-06-01,c,2\n1,2025-02-01,a,1\n"))
                .isEqualTo("staged 4, inserted 2, updated 1, unchanged 1");
        assertThat(warehouse.rows(VERSIONS))
                .containsExactly("a|1|0001-01-01|2025-05-01|false", "c|2|2025-05-01|NULL|true");
        assertThat(run("--force").succeeds().counts()).isEqualTo("staged 4, unchanged 4");
        assertThat(
                        deliver(
                                "shop,since,region,phone\n1,2025-03-01,b,1\n1,2024-01-01,z,1\n1,2025-05-01,C,2\n1,2025-07-01,d,3\n"))
                .isEqualTo("staged 4, updated 4");
        assertThat(warehouse.rows(VERSIONS))
                .containsExactly(
                        "z|1|0001-01-01|2025-01-01|false",
                        "a|1|2025-01-01|2025-03-01|false",
                        "b|1|2025-03-01|2025-05-01|false",
                        "C|2|2025-05-01|2025-06-01|false",
                        "c|2|2025-06-01|2025-07-01|false",
                        "d|3|2025-07-01|NULL|true");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anInferredMemberIsFilledInAndKeepsItsSurrogate(boolean dated) {
        pipeline("loads:\n  items:\n" + (dated ? DATED : SHOPS).indent(4) + """
              sales:
                from: {files: inbox/sales.csv}
                columns: {id: int, shop: int, day: date}
                lookups: {shop_key: {table: dw.shops, match: [shop], as_of: day, missing: infer}}
                into: {table: dw.sales, mode: append}
            """);
        project.write("inbox/sales.csv", "id,shop,day\n1,7,2020-01-01\n2,7,2025-01-01\n3,,2025-01-01\n");
        deliver("shop,since,region,phone\n1,2025-01-01,a,1\n");
        assertThat(warehouse.row("SELECT region, is_inferred, is_current FROM dw.shops WHERE shop = 7"))
                .isEqualTo("NULL|true|true");
        assertThat(deliver("shop,since,region,phone\n7,2024-01-01,b,1\n")).isEqualTo("staged 1, updated 1");
        assertThat(
                        warehouse.rows(
                                "SELECT s.id, d.region, d.is_inferred FROM dw.sales s LEFT JOIN dw.shops d ON d.shop_key = s.shop_key ORDER BY s.id"))
                .containsExactly("1|b|false", "2|b|false", "3|NULL|NULL");
    }

    @Test
    void aLookupTakesTheCurrentVersionOrTheOneOfItsDay() {
        pipeline("loads:\n  items:\n" + DATED.indent(4) + """
              sales:
                from: {files: inbox/sales.csv}
                columns: {shop: int, day: date}
                lookups:
                  region_then: {table: dw.shops, match: [shop], as_of: day, take: region}
                  region_now: {table: dw.shops, match: [shop], take: region}
                into: {table: dw.sales, mode: append}
            """);
        project.write("inbox/sales.csv", "shop,day\n1,1999-01-01\n1,2025-04-30\n1,2025-05-01\n");
        deliver("shop,since,region,phone\n1,2025-01-01,a,1\n1,2025-05-01,b,1\n");
        assertThat(warehouse.rows("SELECT region_then, region_now FROM dw.sales ORDER BY day"))
                .containsExactly("a|b", "a|b", "b|b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"01a 03a 02b", "01a,03a 02b", "03a 01a 02b", "01a,02a,03a 02b", "01a,03a,04a 02b"})
    void aHistoryIsTheSameInAnyOrderOfArrival(String deliveries) {
        load(DATED);
        for (String delivery : deliveries.split(" ", -1)) {
            deliver("shop,since,region,phone\n"
                    + delivery.replaceAll("(\\d\\d)(\\w),?", "1;2025-$1-01;$2;1\n")
                            .replace(';', ','));
        }
        assertThat(warehouse.rows(VERSIONS))
                .containsExactly(
                        "a|1|0001-01-01|2025-02-01|false",
                        "b|1|2025-02-01|2025-03-01|false",
                        "a|1|2025-03-01|NULL|true");
    }

    @Test
    void aVersionNeverBeginsBeforeTheOneThatItCloses() {
        load(SHOPS);
        deliver("shop,region,phone\n1,a,1\n");
        // As when the clocks have gone back.
        warehouse.execute("UPDATE dw.shops SET valid_from = '2999-01-01T02:45:00'");
        deliver("shop,region,phone\n1,b,1\n");
        assertThat(warehouse.rows(VERSIONS))
                .containsExactlyInAnyOrder(
                        "a|1|2999-01-01T02:45|2999-01-01T02:45|false", "b|1|2999-01-01T02:45|NULL|true");
    }
}
