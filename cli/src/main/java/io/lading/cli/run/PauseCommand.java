package io.lading.cli.run;

import io.lading.cli.output.Printable;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.ReasonOption;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.Applied;
import io.lading.common.control.Pipelines;
import io.lading.common.dag.Definition;
import io.lading.common.error.UsageException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Stops a pipeline from starting by itself, or lets it again. */
public abstract class PauseCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "PIPELINE", description = "Needed if several are applied.")
    @Nullable
    String pipeline;

    @Command(name = "pause", description = "Stops a pipeline's schedule and triggers. A run that has begun goes on.")
    public static final class Pause extends PauseCommand {
        @Mixin
        ReasonOption reason = new ReasonOption();

        @Override
        public Integer call() {
            return set(true, reason.text());
        }
    }

    @Command(name = "unpause", description = "Lets a paused pipeline start by itself again.")
    public static final class Unpause extends PauseCommand {
        @Option(names = "--reason", paramLabel = "TEXT", description = "Kept in the audit trail.")
        String reason = "";

        @Override
        public Integer call() {
            return set(false, reason);
        }
    }

    final int set(boolean paused, String why) {
        Lading lading = lading();
        try (Services services = lading.services()) {
            Pipelines pipelines = services.store().pipelines();
            List<Definition> applied =
                    pipelines.applied().stream().map(Applied::definition).toList();
            if (applied.isEmpty()) {
                throw new UsageException(
                        "No pipeline has been applied. Store the project first: " + lading.commandLine("apply"));
            }
            String name = RunCommand.choose(applied, pipeline).pipeline().name();
            boolean changed = pipelines.setPaused(name, paused, lading.user(), why);
            lading.out()
                    .println(Printable.line(pipelines
                            .find(name)
                            .map(Applied::pause)
                            .map(pause -> name + (changed ? " is" : " was already") + " paused by " + pause.by() + ": "
                                    + pause.reason())
                            .orElse(name + (changed ? " is no longer paused." : " was not paused."))));
        }
        return 0;
    }
}
