package io.lading.cli.run;

import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.Run;
import io.lading.common.dag.Definition;
import io.lading.server.operate.Intervention;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "reprocess",
        description =
                "Converts a run's staged text again under the project as it is now, without the source, and runs again what follows.")
public final class ReprocessCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "RUN", description = "Default: the latest run.")
    @Nullable
    Long batchId;

    @Option(
            names = "--force",
            description = "Loads the rows that the run had loaded too. Take them out of their targets first.")
    boolean force;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public Integer call() {
        Lading lading = lading();

        try (Services services = lading.services().withHeadStart()) {
            Run run = findRun(services.store(), batchId);
            List<Definition> project = lading.readProjectFor(run.pipeline());
            Definition definition = RunCommand.choose(project, run.pipeline());
            List<String> stages = new Intervention(services.store(), lading.user(), run)
                    .stagesToReprocess(definition, lading.folder(), services.ledgers());
            return new Launch(lading, services, project, definition).carryOn(run, options, stages, force);
        }
    }
}
