package io.lading.cli.serve;

import io.lading.cli.Lading;
import io.lading.cli.Services;
import io.lading.cli.output.Printable;
import io.lading.common.control.Holder;
import io.lading.common.control.Pipelines;
import io.lading.common.error.LadingException;
import io.lading.common.text.Shell;
import picocli.CommandLine.Command;

@Command(
        name = "dev",
        description = "Serves as a whole cluster in one process, and applies the project as its files change.")
public final class DevCommand extends ServingCommand {
    private String lastProblem = "";

    @Override
    String start(Services services) {
        services.store();
        betweenPauses(services);
        services.startClusterCoordinator();
        services.startWorker("worker-1", Holder.CLUSTER);
        services.startWorker("worker-2", Holder.CLUSTER);
        Lading lading = lading();
        services.embeddedSettings()
                .forEach((name, value) -> lading.out().println("export " + name + "=" + Shell.word(value)));
        lading.err().println("Ready. Start a run with: " + lading.commandLine("run"));
        lading.err().println("More workers join with these settings and: lading worker");
        return "The cluster";
    }

    @Override
    boolean logsJsonByDefault() {
        return false;
    }

    @Override
    void betweenPauses(Services services) {
        Lading lading = lading();
        try {
            services.store()
                    .pipelines()
                    .apply(lading.readProject(), lading.folder(), lading.user())
                    .forEach((name, result) -> {
                        if (result != Pipelines.Result.UNCHANGED) {
                            lading.err()
                                    .println((result == Pipelines.Result.APPLIED ? "Applied " : "Removed ") + name
                                            + ".");
                        }
                    });
            lastProblem = "";
        } catch (LadingException e) {
            if (!e.getMessage().equals(lastProblem)) {
                lading.err().println(Printable.lines(e.getMessage()));
            }
            lastProblem = e.getMessage();
        }
    }
}
