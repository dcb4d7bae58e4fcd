package io.lading.cli.ledger;

import io.lading.cli.output.Tables;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.Applied;
import io.lading.server.rows.Rows;
import io.lading.server.upkeep.RetentionJob;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "prune",
        description = "Removes what is past the retention of the applied pipelines. Coordinators do so every hour.")
public final class PruneCommand extends Subcommand {
    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    @Override
    public Integer call() {
        Rows table = Tables.of(
                lading().out(), List.of("pipeline", "runs", "rejected_rows", "staged_loads", "lineage_rows"), json);
        try (Services services = lading().services()) {
            RetentionJob retention = new RetentionJob(services.store(), services.ledgers());
            for (Applied applied : services.store().pipelines().applied()) {
                RetentionJob.Removed removed = retention.prune(applied);
                table.add(List.of(
                        applied.name(),
                        removed.runs(),
                        removed.rejectedRows(),
                        removed.stagedLoads(),
                        removed.lineageRows()));
            }
        }
        table.end();
        return 0;
    }
}
