package io.lading.cli.run;

import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Window;
import io.lading.server.operate.NewRun;
import java.time.Clock;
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
    public Optional<Window> given(Pipeline pipeline, Clock clock) {
        return NewRun.window(pipeline, from, to, clock);
    }
}
