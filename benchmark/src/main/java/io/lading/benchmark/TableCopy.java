package io.lading.benchmark;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/** The first copy of a table from another database, and a night on which nothing in it has changed. */
final class TableCopy {
    private static final int ROWS = 2_000_000;
    private static final String TOTALS =
            "SELECT COUNT(*) AS n, SUM(id) AS ids, SUM(balance) AS balance, MAX(modified_at) FROM members";

    private TableCopy() {}

    static void compare(Bench bench) throws Exception {
        Server server = bench.postgres();
        Server source = server.addSource(bench);
        source.createMembers("members", ROWS, 2);
        bench.write("pipelines/members.yaml", """
                pipeline: members
                loads: {members: {from: {connection: erp, table: members}, into: {table: members, mode: merge, key: [id]}}}
                """);
        Commands lading = new Commands(bench, server);
        Comparison comparison = bench.comparison("A copy of 2,000,000 rows", "s")
                .add("`lading run`, the first", () -> {
                    server.execute("DROP TABLE IF EXISTS members", "CHECKPOINT");
                    return lading.load("members", () -> server.text(TOTALS));
                })
                .add("`lading run`, nothing changed", () -> {
                    server.execute("VACUUM ANALYZE members", "CHECKPOINT");
                    long before = bytesKept(server);
                    Comparison.Sample night = lading.load("members", () -> server.text(TOTALS));
                    return new Comparison.Sample(
                            night.figure(),
                            night.result(),
                            night.remark() + "; " + (bytesKept(server) - before) / 1000 + " KB kept");
                });
        if (Bench.isInstalled("psql")) {
            comparison.add(
                    "Binary COPY piped to COPY, and the key",
                    () -> timed(
                            bench,
                            server,
                            "sh",
                            "-c",
                            "psql \"$0\" -c 'COPY members TO STDOUT (FORMAT binary)' | psql \"$1\" -v ON_ERROR_STOP=1"
                                    + " -c 'CREATE TABLE members (id bigint, name varchar(50), city varchar(30), balance numeric(12,2), modified_at timestamp)'"
                                    + " -c 'COPY members FROM STDIN (FORMAT binary)' -c 'ALTER TABLE members ADD PRIMARY KEY (id)'",
                            source.uri(),
                            server.uri()));
        }
        if (Bench.isInstalled("pgloader")) {
            comparison.add("pgloader", () -> timed(bench, server, "pgloader", source.uri(), server.uri()));
        }
        comparison.print(1);
    }

    /** The size of the rows in Lading's own tables, those for an undo included. */
    static long bytesKept(Server server) {
        return server.text(
                        "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname = 'etl' OR tablename LIKE 'lading\\_undo\\_%'")
                .lines()
                .mapToLong(table -> server.number("SELECT COALESCE(SUM(pg_column_size(t.*)), 0) FROM " + table + " t"))
                .sum();
    }

    private static Comparison.Sample timed(Bench bench, Server server, String... command) throws Exception {
        server.execute("DROP TABLE members", "CHECKPOINT");
        return new Comparison.Sample(
                Comparison.seconds(() -> bench.run(
                        Map.of("PGPASSWORD", requireNonNull(server.login().password())), command)),
                server.text(TOTALS));
    }
}
