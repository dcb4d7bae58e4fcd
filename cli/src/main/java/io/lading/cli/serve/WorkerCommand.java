package io.lading.cli.serve;

import io.lading.cli.wiring.Services;
import io.lading.common.control.Holder;
import picocli.CommandLine.Command;

@Command(name = "worker", description = "Serves as one of the cluster's workers.")
public final class WorkerCommand extends ServingCommand {
    @Override
    String start(Services services) {
        services.startWorker("worker", Holder.CLUSTER);
        return "The worker";
    }

    @Override
    boolean servesPage() {
        return false;
    }
}
