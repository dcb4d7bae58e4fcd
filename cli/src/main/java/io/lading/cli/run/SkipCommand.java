package io.lading.cli.run;

import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.ReasonOption;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Reports;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.control.StepStatus;
import io.lading.common.dag.Dag;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.error.UsageException;
import io.lading.engine.api.LoadAdmin;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "skip", description = "Leaves a step or a load out of one run, so that what follows it can go on.")
public final class SkipCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "STEP", description = "A step, or a load.")
    String name = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "RUN", description = "Default: the latest run.")
    @Nullable
    Long batchId;

    @Mixin
    ReasonOption reason = new ReasonOption();

    @Override
    public Integer call() {
        Lading lading = lading();
        String why = reason.text();
        try (Services services = lading.services()) {
            ControlStore store = services.store();
            Run run = findRun(store, batchId);
            Definition definition = store.versions().get(run.versionHash());
            Dag dag = definition.dag();
            Set<String> steps = new TreeSet<>(dag.withDependents(dag.named(name)));
            List<Reports.Step> rows = store.reports().steps(run.batchId());
            if (rows.isEmpty()) {
                throw new UsageException("Run " + run.batchId() + " has not started, so it has no steps yet.");
            }
            rows.stream()
                    .filter(step -> step.status() == StepStatus.COMPLETED)
                    .forEach(step -> steps.remove(step.name()));
            if (steps.isEmpty() || run.status() == RunStatus.COMPLETED) {
                throw new UsageException((steps.isEmpty() ? name : "Run " + run.batchId())
                        + " has completed, so there is nothing to skip.");
            }
            store.runs().checkResumable(run);
            steps.forEach(step -> dag.node(step).ifPresent(node -> refuseOpenLoad(services, run, definition, node)));
            if (!store.runs().skip(run, steps, "Skipped by " + lading.user() + ": " + why)) {
                throw new UsageException(name + " is running. Wait for it, or stop the run first: "
                        + lading.commandLine("cancel " + run.batchId()));
            }
            store.audit(lading.user(), "skip", "run " + run.batchId(), String.join(", ", steps) + ": " + why);
            lading.out().println("Skipped in run " + run.batchId() + ": " + String.join(", ", steps) + ".");
            if (findRun(store, run.batchId()).status().isEnded()) {
                lading.out().println("Go on with: " + lading.commandLine("resume " + run.batchId()));
            }
        }
        return 0;
    }

    /** What follows it would take half a load for the whole. */
    private void refuseOpenLoad(Services services, Run run, Definition definition, Node node) {
        if (node.work() instanceof Node.LoadPart part
                && part.part() == Node.Part.LOAD
                && services.ledgers()
                        .open(node.options().connection(), definition.resources(), run.projectFolder())
                        .call(session -> new LoadAdmin(session).isOpen(part.load()))) {
            throw new UsageException("The load '" + part.load().name() + "' is partly in "
                    + part.load().target().table() + ". Let it finish, or give it up first: "
                    + lading().commandLine("checkpoint abandon " + part.load().name() + " --reason TEXT"));
        }
    }
}
