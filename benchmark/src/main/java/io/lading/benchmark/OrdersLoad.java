package io.lading.benchmark;

import io.lading.common.connection.Dialects;
import io.lading.common.database.SqlFile;
import java.io.IOException;
import java.nio.file.Path;

/** A file into a fact table, with validation, a duplicate check and two lookups. */
final class OrdersLoad {
    private static final int ROWS = 2_000_000;
    private static final String EMPTY = "TRUNCATE dw.fact_orders, dw.bare_orders, dw.raw_orders, dw.bad_orders";

    private final Server server;
    private final Path file;
    private final SqlFile byHand;

    private OrdersLoad(Bench bench) throws IOException {
        this.server = bench.postgres();
        this.file = Orders.write(bench, ROWS);
        this.byHand = SqlFile.of(
                OrdersLoad.class, "by-hand", Dialects.forLogin(server.login()).name());
        Orders.createTables(server);
        server.execute(byHand.get("orders-tables").render(), "ANALYZE");
        Orders.define(bench, "orders", file, "");
    }

    static void compareCold(Bench bench) throws Exception {
        OrdersLoad orders = new OrdersLoad(bench);
        Server server = orders.server;
        bench.comparison("2,000,000 orders", "s")
                .add("`lading run`", () -> {
                    server.execute(EMPTY, "CHECKPOINT");
                    return new Commands(bench, server)
                            .load("orders", () -> server.text(Orders.TOTALS + "dw.fact_orders"));
                })
                .add("Hand-written SQL", orders::byHand)
                .print(1);
    }

    static void compareWarm(Bench bench) throws Exception {
        OrdersLoad orders = new OrdersLoad(bench);
        Server server = orders.server;
        Path file = orders.file;

        Cluster cluster = Cluster.start(bench, server);
        SpringBatchLoad spring =
                new SpringBatchLoad(bench.keep(server.at(server.login().url() + "?reWriteBatchedInserts=true")));

        bench.comparison("2,000,000 orders", "s")
                .add("Lading's cluster", () -> {
                    server.execute(EMPTY, "CHECKPOINT");
                    Cluster.Run run = cluster.run("orders");
                    cluster.awaitEmptyStaging();
                    return new Comparison.Sample(
                            run.seconds(),
                            server.text(Orders.TOTALS + "dw.fact_orders"),
                            cluster.describeLoad(run, "orders"));
                })
                .add("Hand-written SQL", orders::byHand)
                .add("Spring Batch", () -> timed(server, "dw.fact_orders", () -> spring.load(file)))
                .add(
                        "Bare COPY, with no checks or lookups",
                        () -> timed(
                                server,
                                "dw.bare_orders JOIN dw.dim_customer USING (customer_code) JOIN dw.dim_product USING (product_code)",
                                () -> server.copy(file, "dw.bare_orders")))
                .print(2);
    }

    private Comparison.Sample byHand() throws Exception {
        return timed(server, "dw.fact_orders", () -> {
            server.copy(file, "dw.raw_orders");
            server.execute(byHand.get("orders").render());
        });
    }

    private static Comparison.Sample timed(Server server, String loaded, Comparison.Work work) throws Exception {
        server.execute(EMPTY, "CHECKPOINT");
        return new Comparison.Sample(Comparison.seconds(work), server.text(Orders.TOTALS + loaded));
    }
}
