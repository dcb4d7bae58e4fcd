package io.lading.cli.run;

import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.dag.Definition;
import io.lading.server.operate.Intervention;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "resume",
        description = "Carries on a run that failed or whose process died, under the project as it is now.")
public final class ResumeCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "RUN", description = "Default: the latest run.")
    @Nullable
    Long batchId;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public Integer call() {
        Lading lading = lading();

        try (Services services = lading.services().withHeadStart()) {
            ControlStore store = services.store();
            store.nodes().expireDeadProcessesHere();
            Run run = new StopWatcher(lading, services)
                    .await(findRun(store, batchId).batchId());
            if (run.status() == RunStatus.STOPPING) {
                return 1;
            }
            boolean carried = isCarried(store, run);
            if (carried || run.status() == RunStatus.COMPLETED) {
                lading.err()
                        .println("Run " + run.batchId()
                                + (carried ? " is still going on." : " has completed, so there is nothing to resume."));
                return new Follower(lading, store, run).follow(false, options.json, lading.out());
            }
            Definition own = store.versions().get(run.versionHash());
            if (own.bundle().undoes()) {
                return new Launch(lading, services, own.requireReadable(), run.projectFolder())
                        .carryOn(run, options, List.of(), false);
            }
            List<Definition> project = lading.readProjectFor(run.pipeline());
            Definition definition = RunCommand.choose(project, run.pipeline());
            new Intervention(store, lading.user(), run).checkCarryingOn(definition);
            return new Launch(lading, services, project, definition).carryOn(run, options, List.of(), run.forced());
        }
    }

    /** Whether it has not ended, and a coordinator is there to see to it. */
    static boolean isCarried(ControlStore store, Run run) {
        return !run.status().isEnded()
                && (store.nodes().hasCoordinator(run.holder()) || store.nodes().hasCoordinator(Holder.CLUSTER));
    }
}
