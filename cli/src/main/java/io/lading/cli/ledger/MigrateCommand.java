package io.lading.cli.ledger;

import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.definition.Resources;
import io.lading.common.definition.StepOptions;
import io.lading.engine.api.Ledgers;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "migrate",
        description = "Creates or upgrades the control store and the ledgers. Other commands do so when they need to.")
public final class MigrateCommand extends Subcommand {
    @Option(
            names = "--adopt",
            description = "Takes over ledgers that belong to another control store, which must be gone for good.")
    boolean adopt;

    @Override
    public Integer call() {
        Lading lading = lading();
        Resources resources = lading.readResources();
        Collection<String> connections = connections(lading);
        try (Services services = lading.services()) {
            Ledgers ledgers = services.ledgers();
            lading.out().println("The control store is up to date.");
            for (String connection : connections) {
                if (adopt) {
                    ledgers.adopt(connection, resources, lading.folder());
                    services.store().audit(lading.user(), "adopt", connection, "");
                }
                ledgers.open(connection, resources, lading.folder());
                lading.out().println("The ledger in '" + connection + "' is up to date.");
            }
        }
        return 0;
    }

    /** Those that the project writes to; outside a project, the warehouse. */
    static Collection<String> connections(Lading lading) {
        return Files.isDirectory(lading.folder().resolve("pipelines"))
                ? lading.readProject().stream()
                        .flatMap(definition -> definition.pipeline().connections().stream())
                        .collect(Collectors.toCollection(TreeSet::new))
                : List.of(StepOptions.WAREHOUSE);
    }
}
