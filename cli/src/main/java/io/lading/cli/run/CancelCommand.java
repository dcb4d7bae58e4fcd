package io.lading.cli.run;

import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.error.UsageException;
import io.lading.server.operate.Intervention;
import io.lading.server.query.RunReport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cancel",
        description =
                "Stops a run, and waits until it has stopped. What has committed stays, and resume carries it on.")
public final class CancelCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "RUN", description = "Default: the latest run.")
    @Nullable
    Long batchId;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Kept in the audit trail.")
    String reason = "";

    @Override
    public Integer call() {
        Lading lading = lading();
        try (Services services = lading.services()) {
            ControlStore store = services.store();
            Run run = findRun(store, batchId);
            if (!new Intervention(store, lading.user(), run).cancel(reason)) {
                lading.out()
                        .println("Run " + run.batchId() + " had ended, and the rest of its backfill is now dropped.");
                return 0;
            }
            RunStatus status =
                    new StopWatcher(lading, services).await(run.batchId()).status();
            if (status == RunStatus.COMPLETED) {
                throw new UsageException(
                        "Run " + run.batchId() + " has ended already: it completed before it could be stopped.");
            }
            new RunPrinter(RunReport.read(store, run.batchId())).printResult(lading, false, lading.out(), lading.err());
            return status == RunStatus.STOPPING ? 1 : 0;
        }
    }
}
