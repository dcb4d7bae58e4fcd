package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import io.lading.engine.support.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Microsoft's Northwind sample as a star, held against the totals of its files. */
class NorthwindTest extends LoadContract {
    @Test
    void loadsIntoDimensionsAndFactsWithSurrogateKeys() {
        pipeline("""
            window: {from: 1996-01-01, to: 1999-01-01}
            loads:
              lines:
                from: {files: DATA/order_details.csv}
                columns:
                  order_id: int
                  product_id: {type: int, store: false}
                  unit_price: money not null
                  quantity: smallint not null
                  discount: decimal(4,2) not null
                derive: {net: "CAST(unit_price * quantity * (1 - discount) AS decimal(19,4))"}
                lookups:
                  order_key: {table: dw.fact_orders, match: [order_id]}
                  product_key: {table: dw.dim_product, match: [product_id]}
                into: {table: dw.fact_lines, mode: merge, key: [order_id, product_key], batch_rows: 1000}
              orders:
                from: {files: DATA/orders.csv, nulls: [NULL]}
                columns: {order_id: int, customer_id: {type: varchar(5), store: false}, order_date: date, shipped_date: timestamp, freight: money}
                lookups: {customer_key: {table: dw.dim_customer, match: [customer_id]}}
                into: {table: dw.fact_orders, mode: window, column: order_date, key: [order_id], surrogate: order_key}
              customers:
                from: {files: DATA/customers.csv, nulls: [NULL]}
                columns: {customer_id: varchar(5), company_name: varchar(40) not null, region: varchar(15), postal_code: varchar(10)}
                into: {table: dw.dim_customer, mode: merge, key: [customer_id], surrogate: customer_key}
              products:
                from: {files: DATA/products.csv}
                columns: {product_id: int, product_name: varchar(40), category_id: int, unit_price: money, discontinued: bit}
                lookups: {category_key: {table: dw.dim_category, match: [category_id]}}
                into: {table: dw.dim_product, mode: merge, key: [product_id], surrogate: product_key}
              categories:
                from: {files: DATA/categories.csv}
                columns: {category_id: int, category_name: varchar(15)}
                into: {table: dw.dim_category, mode: merge, key: [category_id], surrogate: category_key}
            """.replace("DATA", SharedData.folder("northwind").toString()));
        assertThat(run().succeeds().counts("lines")).isEqualTo("staged 2155, inserted 2155");
        assertThat(warehouse.row("SELECT COUNT(*), SUM(freight), COUNT(*) - COUNT(shipped_date) FROM dw.fact_orders"))
                .isEqualTo("830|64942.6900|21");
        assertThat(
                        warehouse.rows(
                                "SELECT COUNT(*) FROM dw.fact_orders GROUP BY «EXTRACT(YEAR FROM |YEAR(»order_date) ORDER BY MIN(order_date)"))
                .containsExactly("152", "408", "270");
        assertThat(warehouse.row("""
            SELECT COUNT(*), SUM(l.quantity), CAST(SUM(l.unit_price * l.quantity) AS decimal(19,4)), SUM(l.net) FROM dw.fact_lines l
            JOIN dw.dim_product p ON p.product_key = l.product_key JOIN dw.dim_category g ON g.category_key = p.category_key
            JOIN dw.fact_orders o ON o.order_key = l.order_key JOIN dw.dim_customer c ON c.customer_key = o.customer_key
            """)).isEqualTo("2155|51317|1354458.5900|1265793.0395");
        assertThat(warehouse.row("SELECT COUNT(*), SUM(unit_price) FROM dw.dim_product"))
                .isEqualTo("77|2222.7100");
        assertThat(warehouse.row(
                        "SELECT COUNT(*), COUNT(CASE WHEN postal_code LIKE '0%' THEN 1 END) FROM dw.dim_customer"))
                .isEqualTo("91|18");
        assertThat(
                        warehouse.rows(
                                "SELECT customer_id FROM dw.dim_customer WHERE customer_key NOT IN (SELECT customer_key FROM dw.fact_orders) ORDER BY 1"))
                .containsExactly("FISSA", "PARIS");
    }

    @Test
    void raggedRowsAreRejectedEachWithItsLine() throws IOException {
        Path orders = SharedData.folder("northwind-ragged").resolve("orders.csv");
        load("""
            from: {files: %s, nulls: [NULL]}
            columns: {order_id: int, freight: money, ship_country: varchar(15)}
            max_rejected: 25%%
            into: {table: dw.orders, mode: append}
            """.formatted(orders));
        assertThat(run().succeeds().counts()).isEqualTo("staged 830, rejected 176, inserted 654");
        assertThat(warehouse.row("SELECT SUM(freight) FROM dw.orders")).isEqualTo("54835.7700");
        List<String> lines = Files.readAllLines(orders);
        assertThat(warehouse.rows(
                        "SELECT source_line, error_type, raw_value FROM etl.data_quality_log ORDER BY source_line"))
                .hasSize(176)
                .isEqualTo(IntStream.range(0, lines.size())
                        .filter(i -> lines.get(i).split(",", -1).length
                                != lines.get(0).split(",", -1).length)
                        .mapToObj(i -> i + 1 + "|MALFORMED_ROW|" + lines.get(i))
                        .toList());
    }
}
