package io.lading.cli.query;

import static java.util.Objects.requireNonNull;

import io.lading.cli.output.Printable;
import io.lading.cli.output.Tables;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.error.UsageException;
import io.lading.common.lineage.LineageGraph;
import io.lading.engine.api.RowTrace;
import io.lading.server.query.Tracer;
import io.lading.server.rows.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "trace", description = "Shows where a table, a column or a row came from, and where it went.")
public final class TraceCommand extends Subcommand {
    private static final int VERSION_DIGITS = 12;

    @Option(
            names = "--table",
            paramLabel = "T",
            description = "Its sources and what is made from it; with --key, the sources of that row.")
    @Nullable
    String table;

    @Option(names = "--column", paramLabel = "C", description = "Only this column of the table.")
    @Nullable
    String column;

    @Option(
            names = "--load",
            paramLabel = "L",
            description = "With --key: what became of that source row in every run.")
    @Nullable
    String load;

    @Option(names = "--key", paramLabel = "K", description = "A key of several columns has bars between them.")
    @Nullable
    String key;

    @Option(
            names = "--run",
            paramLabel = "RUN",
            description = "With --table and --key: the row as it was after this run.")
    @Nullable
    Long batchId;

    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    @Override
    public Integer call() {
        if ((table == null) == (load == null)
                || (load != null && key == null)
                || (column != null && key != null)
                || (batchId != null && (table == null || key == null))) {
            throw new UsageException(
                    "Give --table T [--column C], --table T --key K [--run RUN], or --load L --key K.");
        }
        try (Services services = lading().services()) {
            Tracer tracer = new Tracer(services.store().pipelines().applied(), services.connections());
            if (key == null) {
                print(tracer.graph(), tracer.place(requireNonNull(table), column));
            } else {
                print(
                        table == null
                                ? tracer.forward(requireNonNull(load), key)
                                : tracer.back(
                                        table,
                                        key,
                                        batchId == null
                                                ? null
                                                : findRun(services.store(), batchId)
                                                        .completedAt()));
            }
        }
        return 0;
    }

    private void print(LineageGraph graph, LineageGraph.Place start) {
        Rows rows = Tables.of(lading().out(), List.of("direction", "distance", "from", "to", "pipeline", "step"), json);
        BiConsumer<String, LineageGraph.Hop> add = (direction, hop) -> rows.add(List.of(
                direction,
                hop.distance(),
                hop.edge().from().toString(),
                hop.edge().to().toString(),
                hop.edge().pipeline(),
                hop.edge().step()));
        graph.upstream(start).forEach(hop -> add.accept("upstream", hop));
        graph.downstream(start).forEach(hop -> add.accept("downstream", hop));
        rows.end();
    }

    private void print(RowTrace.Result result) {
        Rows rows = Tables.of(
                lading().out(),
                List.of(
                        "depth",
                        "batch_id",
                        "step",
                        "source",
                        "line",
                        "source_key",
                        "outcome",
                        "table",
                        "target_key",
                        "version"),
                json);
        result.hops()
                .forEach(hop -> rows.add(Arrays.asList(
                        hop.depth(),
                        hop.batchId(),
                        (json ? "" : "  ".repeat(hop.depth())) + hop.step(),
                        hop.source(),
                        hop.line(),
                        hop.sourceKey(),
                        hop.outcome(),
                        hop.table(),
                        hop.targetKey(),
                        hop.version().substring(0, VERSION_DIGITS))));
        rows.end();
        if (result.hops().isEmpty()) {
            lading().err()
                    .println(
                            Printable.line(
                                    "No lineage has the key " + key
                                            + ". It is kept for loads with a key and for steps with 'lineage', and a sensitive key is masked."));
        } else if (result.cut()) {
            lading().err()
                    .println("The trace stops at " + Printable.count(RowTrace.MOST_HOPS)
                            + " rows. The views etl.row_lineage and etl.step_lineage have them all.");
        }
    }
}
