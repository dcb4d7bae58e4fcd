package io.lading.cli.run;

import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.dag.Definition;
import io.lading.common.definition.Cron;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Window;
import io.lading.common.definition.WindowRule;
import io.lading.common.error.UsageException;
import io.lading.server.operate.NewRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "backfill",
        description = "Runs a span of time window by window, in order. Given again, it goes on where it stopped.")
public final class BackfillCommand extends Subcommand {
    private static final int MOST_WINDOWS = 100_000;

    @Parameters(arity = "0..1", paramLabel = "PIPELINE", description = "Needed if the project has several.")
    @Nullable
    String pipeline;

    @Mixin
    WindowOptions span = new WindowOptions();

    @Option(
            names = "--by",
            paramLabel = "PERIOD",
            description = "hour, day, week or month. Default: as the pipeline's window, else its schedule, else day.")
    @Nullable
    String period;

    @Option(
            names = "--again",
            description = "Starts from the first window, even if this span has been backfilled before.")
    boolean again;

    @Option(names = "--force", description = "As for run.")
    boolean force;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public Integer call() {
        Lading lading = lading();
        List<Definition> project = lading.readProjectFor(pipeline);
        Definition definition = RunCommand.choose(project, pipeline);
        NewRun.requireEnabled(definition);
        if (span.from == null || span.to == null) {
            throw new UsageException("A backfill needs --from and --to. The end is not part of it.");
        }
        List<Window> windows = windows(
                definition.pipeline(),
                span.given(definition.pipeline(), lading.clock()).orElseThrow());
        Map<String, String> parameters = options.parameters(definition.pipeline());
        try (Services services = lading.services().withHeadStart()) {
            return new Backfill(
                            lading,
                            services.store(),
                            new Launch(lading, services, project, definition),
                            windows,
                            parameters,
                            options,
                            force)
                    .run(again);
        }
    }

    /** The first and the last are cut to the span. */
    private List<Window> windows(Pipeline chosen, Window whole) {
        UnaryOperator<Instant> endOf = edges(chosen);
        List<Window> windows = new ArrayList<>();
        for (Instant start = whole.start();
                start.isBefore(whole.end());
                start = windows.get(windows.size() - 1).end()) {
            if (windows.size() == MOST_WINDOWS) {
                throw new UsageException(
                        "A backfill has " + MOST_WINDOWS + " windows at most. Shorten it, or choose a longer --by.");
            }
            windows.add(new Window(start, Collections.min(List.of(endOf.apply(start), whole.end()))));
        }
        return windows;
    }

    private UnaryOperator<Instant> edges(Pipeline chosen) {
        Cron schedule = chosen.unattended().schedule();
        if (period == null && chosen.window() == null && schedule != null) {
            return schedule::next;
        }
        WindowRule.Previous rule = period != null
                ? Stream.of(WindowRule.Previous.values())
                        .filter(each -> each.name().equalsIgnoreCase("previous_" + period))
                        .findFirst()
                        .orElseThrow(() -> new UsageException("--by takes hour, day, week or month."))
                : chosen.window() instanceof WindowRule.Previous own ? own : WindowRule.Previous.PREVIOUS_DAY;
        return start -> rule.endOfPeriod(start.atZone(chosen.zone()));
    }
}
