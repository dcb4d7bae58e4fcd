package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A member's version arrives after facts of its time. */
class LateVersionsTest extends LoadContract {
    private static final String TOWNS =
            "SELECT o.id, c.town FROM dw.orders o JOIN dw.customers c ON c.customer_key = o.customer_key ORDER BY o.id";

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, false"})
    void theNextRunCorrectsTheirKeys(boolean storesMember, boolean bringsOrders) {
        loadOrdersAndThenAMove(storesMember, true);
        if (bringsOrders) {
            project.write("orders/b.csv", "id,code,day\n4,b,2026-12-22\n");
        }
        assertThat(run().succeeds().notes()).contains("since a version of their member came late: 1.");
        assertThat(warehouse.rows(TOWNS))
                .startsWith("1|Oslo", "2|Rome", "3|Bern")
                .hasSize(bringsOrders ? 4 : 3);
        assertThat(run().succeeds().notes()).doesNotContain("came late");
    }

    @Test
    void aTargetThatLacksTheTimeGetsAWarningWithTheMembers() {
        loadOrdersAndThenAMove(true, false);
        assertThat(run().succeeds().notes()).contains("may have: a. dw.orders does not store day");
        assertThat(warehouse.rows(TOWNS)).containsExactly("1|Oslo", "2|Oslo", "3|Bern");
        assertThat(run().succeeds().notes()).doesNotContain("does not store");
    }

    private void loadOrdersAndThenAMove(boolean storesMember, boolean storesTime) {
        pipeline("""
                loads:
                  customers:
                    from: {files: customers/*.csv}
                    columns: {code: varchar(5), town: varchar(9), since: date}
                    into: {table: dw.customers, mode: history, key: [code], surrogate: customer_key, effective: since}
                  orders:
                    from: {files: orders/*.csv}
                    columns: {id: int, code: {type: varchar(5), store: %s}, day: {type: date, store: %s}}
                    lookups: {customer_key: {table: dw.customers, match: [code], as_of: day}}
                    into: {table: dw.orders, mode: append}
                """.formatted(storesMember, storesTime));
        project.write("customers/a.csv", "code,town,since\na,Oslo,2026-01-01\nb,Bern,2026-01-01\n");
        project.write("orders/a.csv", "id,code,day\n1,a,2026-12-19\n2,a,2026-12-21\n3,b,2026-12-21\n");
        run().succeeds();
        project.write("customers/b.csv", "code,town,since\na,Rome,2026-12-20\n");
    }
}
