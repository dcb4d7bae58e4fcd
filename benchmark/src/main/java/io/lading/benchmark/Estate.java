package io.lading.benchmark;

import com.sun.net.httpserver.HttpServer;
import io.lading.common.database.Slices;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Parquet, an API and an export, each beside the plain way, in a heap of 256 MB. */
final class Estate {
    private static final int ORDERS = 2_000_000;
    private static final int API_ROWS = 1_000_000;
    private static final int PAGE_ROWS = 1000;
    private static final String TYPED = "SELECT * FROM dw.typed_orders";

    private final Bench bench;
    private final Server server;

    Estate(Bench bench) {
        this.bench = bench;
        this.server = bench.postgres();
        Orders.createTables(server);
    }

    void ofParquet() throws Exception {
        Path csv = keepTyped(ORDERS);
        defineExport("orders.parquet");
        Orders.define(bench, "csv", csv, "");
        Orders.define(bench, "parquet", Path.of("orders.parquet"), "");
        Cluster cluster = Cluster.startSmall(bench, server);
        cluster.run("export");
        bench.comparison("2,000,000 orders", "s")
                .add("From CSV", () -> load(cluster, "csv"))
                .add("From Parquet", () -> load(cluster, "parquet"))
                .print(1);
    }

    void ofApi() throws Exception {
        keepTyped(API_ROWS);
        defineExport("orders.jsonl");
        List<byte[]> pages = new CopyOnWriteArrayList<>();
        bench.write("lading.yaml", "connections: {shop: {url: 'http://127.0.0.1:" + serve(pages) + "', auth: none}}");
        Orders.define(bench, "lines", Path.of("orders.jsonl"), "");
        Orders.defineFrom(
                bench, "api", "connection: shop, path: /orders, rows: data, paging: {cursor: next, param: page}", "");
        Cluster cluster = Cluster.startSmall(bench, server);
        cluster.run("export");
        List<String> lines = Files.readAllLines(bench.folder().resolve("orders.jsonl"));
        for (List<String> rows : Slices.of(lines, PAGE_ROWS)) {
            int next = pages.size() + 1;
            pages.add(("{\"data\": [" + String.join(",", rows) + "], \"next\": "
                            + (next * PAGE_ROWS < API_ROWS ? next : "null") + "}")
                    .getBytes(StandardCharsets.UTF_8));
        }
        bench.comparison("1,000,000 orders", "s")
                .add("From JSON Lines", () -> load(cluster, "lines"))
                .add("From an API, 1,000 to a page", () -> load(cluster, "api"))
                .print(1);
    }

    void ofExport() throws Exception {
        keepTyped(ORDERS);
        defineExport("orders.csv");
        Cluster cluster = Cluster.startSmall(bench, server);
        Path file = bench.folder().resolve("orders.csv");
        bench.comparison("2,000,000 orders to CSV", "s")
                .add("An export step", () -> exported(cluster.run("export").seconds(), file))
                .add("Bare COPY TO", () -> exported(Comparison.seconds(() -> server.copyOut(TYPED, file)), file))
                .print(1);
    }

    private Path keepTyped(int rows) throws Exception {
        Path csv = Orders.write(bench, rows);
        server.execute(
                "CREATE TABLE dw.typed_orders (order_id bigint, order_date date, customer_code varchar(20), product_code varchar(20), quantity int, amount numeric(12,2), discount numeric(5,2), status varchar(20))");
        server.copy(csv, "dw.typed_orders");
        server.execute("VACUUM ANALYZE");
        return csv;
    }

    private void defineExport(String file) throws IOException {
        bench.write(
                "pipelines/export.yaml",
                "pipeline: export\nsteps: {send: {export: {query: " + TYPED + ", file: " + file + "}}}");
    }

    private Comparison.Sample load(Cluster cluster, String name) throws Exception {
        cluster.awaitEmptyStaging();
        server.execute("TRUNCATE dw.fact_orders", "CHECKPOINT");
        Cluster.Run run = cluster.run(name);
        return new Comparison.Sample(
                run.seconds(), server.text(Orders.TOTALS + "dw.fact_orders"), cluster.describeLoad(run, name));
    }

    private static Comparison.Sample exported(double seconds, Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return new Comparison.Sample(
                    seconds, String.valueOf(lines.mapToLong(String::hashCode).sum()));
        } finally {
            Files.delete(file);
        }
    }

    /** Returns its port. */
    private int serve(List<byte[]> pages) throws IOException {
        // Otherwise the JDK's server holds back the end of each answer for 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer api = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        api.createContext("/", exchange -> {
            try (exchange) {
                byte[] page = pages.get(NumberUtils.toInt(
                        StringUtils.substringAfter(exchange.getRequestURI().getQuery(), '=')));
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, page.length);
                exchange.getResponseBody().write(page);
            }
        });
        api.start();
        bench.keep(() -> api.stop(0));
        return api.getAddress().getPort();
    }
}
