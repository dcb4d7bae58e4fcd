package io.lading.cli.serve;

import io.lading.cli.wiring.Services;
import picocli.CommandLine.Command;

@Command(name = "coordinator", description = "Serves as one of the cluster's coordinators.")
public final class CoordinatorCommand extends ServingCommand {
    @Override
    String start(Services services) {
        services.startClusterCoordinator();
        return "The coordinator";
    }
}
