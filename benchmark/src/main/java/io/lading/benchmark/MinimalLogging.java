package io.lading.benchmark;

import io.lading.common.database.Login;
import io.lading.common.settings.Settings;
import java.util.List;
import org.springframework.dao.DataAccessException;

/** The orders on a SQL Server, under the recovery model that allows minimal logging and under the one that does not. */
final class MinimalLogging {
    private MinimalLogging() {}

    static void measure(Bench bench, String url) throws Exception {
        Server master = bench.keep(new Server(new Login(
                url,
                System.getenv(Settings.DATABASE_USER),
                System.getenv(Settings.DATABASE_PASSWORD),
                "--sql-server")));
        String name = "lading_benchmark_" + System.currentTimeMillis();
        master.execute("CREATE DATABASE " + name);
        bench.keep(() -> master.execute("DROP DATABASE " + name));
        Server server = bench.keep(master.at(url + ";databaseName=" + name));
        Orders.createTables(server);
        Orders.define(bench, "orders", Orders.write(bench, 2_000_000), "");
        Cluster cluster = Cluster.start(bench, server);

        Comparison comparison = bench.comparison("2,000,000 orders", "s");
        for (String model : List.of("SIMPLE", "FULL")) {
            String setModel = "ALTER DATABASE " + name + " SET RECOVERY " + model;
            boolean settable = tries(master, setModel);
            comparison.add(settable ? model + " recovery" : "A server with no choice of recovery model", () -> {
                server.execute("TRUNCATE TABLE dw.fact_orders");
                if (settable) {
                    master.execute(setModel);
                }
                Cluster.Run run = cluster.run("orders");
                return new Comparison.Sample(
                        run.seconds(),
                        server.text(Orders.TOTALS + "dw.fact_orders"),
                        cluster.describeLoad(run, "orders"));
            });
        }
        comparison.print(1);
    }

    private static boolean tries(Server server, String statement) {
        try {
            server.execute(statement);
            return true;
        } catch (DataAccessException e) {
            System.err.println(e.getMostSpecificCause().getMessage());
            return false;
        }
    }
}
