package io.lading.benchmark;

import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "benchmark/run",
        description = "Measures Lading beside its peers, and prints Markdown.",
        mixinStandardHelpOptions = true)
public final class Main implements Callable<Integer> {
    enum Work {
        ORDERS,
        COPY,
        START,
        FAN,
        EXAMPLE,
        CHANGES,
        YEAR,
        IDLE,
        WARM,
        MERGE,
        TABLES,
        DELETES,
        KEEPING,
        UNDO,
        VERIFY,
        PARQUET,
        API,
        EXPORT,
        DISPATCH,
        LATENCY,
        AIRFLOW,
        GRAPHS,
        ROWS,
        STEPS,
        WORKERS
    }

    @Parameters(paramLabel = "WORK", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    List<Work> chosen = List.of(Work.values());

    @Option(names = "--runs", description = "Measured runs of each contender. Default: 3.")
    int runs = 3;

    @Option(
            names = "--sql-server",
            paramLabel = "URL",
            description =
                    "Measures only minimal logging on and off, in databases that it creates and drops on this server. The login is in LADING_DATABASE_USER and LADING_DATABASE_PASSWORD.")
    @Nullable
    String sqlServer;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        System.out.printf(
                "%d cores, Java %s, %s on %s%n",
                Runtime.getRuntime().availableProcessors(),
                Runtime.version(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"));
        if (sqlServer != null) {
            try (Bench bench = new Bench(runs)) {
                MinimalLogging.measure(bench, sqlServer);
            }
            return 0;
        }
        for (Work work : chosen) {
            try (Bench bench = new Bench(runs)) {
                switch (work) {
                    case ORDERS -> OrdersLoad.compareCold(bench);
                    case COPY -> TableCopy.compare(bench);
                    case START -> Start.ofSmallCommands(bench);
                    case FAN -> Start.ofFirstFanOut(bench);
                    case EXAMPLE -> Start.ofExample(bench);
                    case CHANGES -> ChangeCost.ofTargets(bench);
                    case YEAR -> ChangeCost.ofAYear();
                    case IDLE -> Growth.ofIdling(bench);
                    case WARM -> OrdersLoad.compareWarm(bench);
                    case MERGE -> MembersMerge.compare(bench);
                    case TABLES -> new Replication(bench).ofQuietTables();
                    case DELETES -> new Replication(bench).ofDeletes();
                    case KEEPING -> Repairs.ofKeeping(bench);
                    case UNDO -> Repairs.ofUndo(bench);
                    case VERIFY -> Repairs.ofVerify(bench);
                    case PARQUET -> new Estate(bench).ofParquet();
                    case API -> new Estate(bench).ofApi();
                    case EXPORT -> new Estate(bench).ofExport();
                    case DISPATCH -> Dispatch.compare(bench);
                    case LATENCY -> Dispatch.compareAtADistance(bench);
                    case AIRFLOW -> Airflow.measure(bench);
                    case GRAPHS -> Graphs.measure(bench);

                    case ROWS -> Growth.ofRows(bench);
                    case STEPS -> Growth.ofSteps(bench);
                    case WORKERS -> Growth.ofWorkers(bench);
                }
            }
        }
        return 0;
    }
}
