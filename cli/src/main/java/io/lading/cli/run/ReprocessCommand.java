package io.lading.cli.run;

import io.lading.cli.Lading;
import io.lading.cli.Services;
import io.lading.cli.Subcommand;
import io.lading.common.control.Run;
import io.lading.common.dag.Node;
import io.lading.common.database.Session;
import io.lading.common.definition.Definition;
import io.lading.common.definition.Load;
import io.lading.common.error.UsageException;
import io.lading.worker.ledger.Ledgers;
import io.lading.worker.ledger.LoadLedger;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.staging.Staging;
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
        List<Definition> project = lading.readProject();
        try (Services services = lading.services().withHeadStart()) {
            Run run = findRun(services.store(), batchId);
            if (!run.status().isEnded()) {
                throw new UsageException("Run " + run.batchId() + " has not ended. See: "
                        + lading.commandLine("status " + run.batchId()));
            }
            services.store().runs().checkResumable(run);
            Definition definition = Launch.definitionFor(run, project, services.store());
            Ledgers ledgers = services.ledgers();
            List<String> stages = definition.pipeline().loads().stream()
                    .filter(load -> load.options().enabled())
                    .filter(load -> ledgers.open(load.options().connection(), definition.resources(), lading.folder())
                            .call(session -> hasText(session, run, load)))
                    .map(load -> Node.Part.STAGE.stepName(load.name()))
                    .toList();
            if (stages.isEmpty()) {
                throw new UsageException("Run " + run.batchId()
                        + " has nothing to reprocess: staging keeps a run's text only if it failed or rejected rows."
                        + " To read the source again: " + lading.commandLine("run --force"));
            }
            Launch launch = new Launch(lading, services, project, definition);
            return launch.carryOn(
                    run, options, "reprocess", launch.definition().dag().withDescendants(stages), force);
        }
    }

    private static boolean hasText(Session session, Run run, Load load) {
        return new LoadLedger(session)
                .find(run.uuid(), load.name())
                .filter(record -> record.isWorthReprocessing(load))
                .filter(record -> record.fromKept()
                        || (record.phase() != LoadRecord.Phase.STAGING && new Staging(session, load).holds(record)))
                .isPresent();
    }
}
