package io.lading.cli.run;

import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Run;
import io.lading.server.operate.Intervention;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "cancel", description = "Ends a run. What has committed stays, and resume carries it on.")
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
            new Intervention(store, lading.user(), run).cancel(reason);
            lading.out()
                    .println("Run " + run.batchId()
                            + " is cancelled. Its workers stop its steps when they next renew their leases.");
        }
        return 0;
    }
}
