package io.lading.cli.serve;

import io.lading.cli.Services;
import io.lading.common.control.Holder;
import picocli.CommandLine.Command;

@Command(name = "coordinator", description = "Serves as one of the cluster's coordinators.")
public final class CoordinatorCommand extends ServingCommand {
    @Override
    void start(Services services) {
        services.startCoordinator(Holder.CLUSTER);
        lading().err().println("The coordinator is ready.");
    }
}
