package io.lading.cli.serve;

import io.lading.cli.Lading;
import io.lading.cli.Services;
import io.lading.cli.output.Printable;
import io.lading.common.control.Holder;
import io.lading.common.error.LadingException;
import picocli.CommandLine.Command;

@Command(
        name = "dev",
        description = "Serves as a whole cluster in one process, and applies the project as its files change.")
public final class DevCommand extends ServingCommand {
    private String lastProblem = "";

    @Override
    void start(Services services) {
        services.store();
        betweenPauses(services);
        services.startCoordinator(Holder.CLUSTER);
        services.startWorker("worker-1", Holder.CLUSTER);
        services.startWorker("worker-2", Holder.CLUSTER);
        Lading lading = lading();
        services.embeddedSettings()
                .forEach((name, value) -> lading.out().println("export " + name + "=" + Printable.shellWord(value)));
        lading.err().println("Ready. Start a run with: " + lading.commandLine("run"));
        lading.err().println("More workers join with these settings and: lading worker");
    }

    @Override
    void betweenPauses(Services services) {
        Lading lading = lading();
        try {
            services.store()
                    .versions()
                    .apply(lading.readProject(), lading.folder(), lading.user())
                    .forEach(changed ->
                            lading.err().println("Applied " + changed.pipeline().name() + "."));
            lastProblem = "";
        } catch (LadingException e) {
            if (!e.getMessage().equals(lastProblem)) {
                lading.err().println(Printable.lines(e.getMessage()));
            }
            lastProblem = e.getMessage();
        }
    }
}
