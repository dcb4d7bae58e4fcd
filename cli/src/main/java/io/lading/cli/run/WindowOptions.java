package io.lading.cli.run;

import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Window;
import io.lading.common.error.UsageException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that give a run its window. */
public final class WindowOptions {
    @Option(
            names = "--from",
            paramLabel = "D",
            description = "The window's start, such as 2026-01-01, in the pipeline's zone.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "D", description = "The window's end, which is not part of it.")
    @Nullable
    String to;

    /** By these options or, without them, by the pipeline. */
    public Optional<Window> given(Pipeline pipeline) {
        if (from != null && to != null) {
            return Optional.of(
                    new Window(Window.parseEdge(from, pipeline.zone()), Window.parseEdge(to, pipeline.zone())));
        }
        if (from != null || to != null) {
            throw new UsageException(
                    "--from and --to go together. The end is not part of the window, so one day is from that day to the next.");
        }
        return pipeline.windowAt(Instant.now());
    }
}
