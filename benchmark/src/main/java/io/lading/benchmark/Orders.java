package io.lading.benchmark;

import io.lading.common.database.Slices;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** The orders that every contender loads, and their tables. The SQL is the same on both databases. */
final class Orders {
    static final String HEADER = "order_id,order_date,customer_code,product_code,quantity,amount,discount,status";
    static final String FACT_COLUMNS =
            "order_id, order_date, customer_key, product_key, quantity, amount, discount, status";
    static final String TOTALS =
            "SELECT COUNT(*) AS n, SUM(amount) AS amount, SUM(CAST(customer_key AS bigint)) AS customers, SUM(CAST(product_key AS bigint)) AS products FROM ";

    private static final int CUSTOMERS = 50_000;
    private static final int PRODUCTS = 2000;
    private static final List<String> STATUSES = List.of("OPEN", "PAID", "SHIPPED", "RETURNED");
    private static final String PIPELINE = """
     pipeline: NAME
     window: {from: 2025-01-01, to: 2026-01-01}
     loads:
       NAME:
         from: {FROM}
         columns:
           order_id: bigint not null
           order_date: date not null
           customer_code: {type: varchar(20) not null, store: false}
           product_code: {type: varchar(20) not null, store: false}
           quantity: int not null
           amount: decimal(12,2) not null
           discount: decimal(5,2)
           status: varchar(20)
         lookups:
           customer_key: {table: dw.dim_customer, match: [customer_code]}
           product_key: {table: dw.dim_product, match: [product_code]}
         into: {table: dw.fact_orders, mode: window, column: order_date, key: [order_id]}
     """;

    private Orders() {}

    static Path write(Bench bench, int rows) throws IOException {
        return write(bench, rows, 1);
    }

    /** Uniformly random, and all valid. Their ids go up by the step. */
    static Path write(Bench bench, int rows, long step) throws IOException {
        Path file = bench.write("orders_" + rows + "_by_" + step + ".csv", "");
        Random random = new Random(1);
        try (Writer csv = Files.newBufferedWriter(file)) {
            csv.write(HEADER + "\n");
            for (int id = 1; id <= rows; id++) {
                csv.write(id * step + "," + LocalDate.ofYearDay(2025, 1 + random.nextInt(365)) + ",C"
                        + (100_000 + random.nextInt(CUSTOMERS)) + ",P" + (100_000 + random.nextInt(PRODUCTS)) + ","
                        + (1 + random.nextInt(20)) + "," + BigDecimal.valueOf(random.nextInt(500_000), 2) + ","
                        + BigDecimal.valueOf(random.nextInt(3000), 2) + ","
                        + STATUSES.get(random.nextInt(STATUSES.size())) + "\n");
            }
        }
        return file;
    }

    static void define(Bench bench, String name, Path file, String more) throws IOException {
        defineFrom(bench, name, "files: " + file.getFileName(), more);
    }

    static void defineFrom(Bench bench, String name, String from, String more) throws IOException {
        bench.write(
                "pipelines/" + name + ".yaml", PIPELINE.replace("NAME", name).replace("FROM", from) + more.indent(4));
    }

    static void createTables(Server server) {
        server.execute(
                "CREATE SCHEMA dw",
                "CREATE TABLE dw.fact_orders (order_id bigint, order_date date, customer_key int, product_key int, quantity int, amount numeric(12,2), discount numeric(5,2), status varchar(20))");
        Map.of("customer", CUSTOMERS, "product", PRODUCTS).forEach((name, members) -> {
            server.execute("CREATE TABLE dw.dim_%1$s (%1$s_key int PRIMARY KEY, %1$s_code varchar(20) UNIQUE)"
                    .formatted(name));
            String letter = name.substring(0, 1).toUpperCase(Locale.ROOT);
            Slices.of(
                            IntStream.range(0, members)
                                    .mapToObj(key -> "(%d, '%s%d')".formatted(key, letter, 100_000 + key))
                                    .toList(),
                            1000)
                    .forEach(some ->
                            server.execute("INSERT INTO dw.dim_" + name + " VALUES " + String.join(", ", some)));
        });
    }
}
