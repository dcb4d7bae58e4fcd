package io.lading.common.source;

import io.lading.common.database.RunParameters;
import io.lading.common.database.Session;
import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a connector may use.
 *
 * @param forced whether a person has said to go on where the source would stop and ask
 * @param sessions opens a session on one of the project's connections, which is cancelled with the step
 * @param targetKeys of the load with these columns; empty if it has no target yet
 * @param lastColumns those of the last load that completed, for a source whose parts tell them and may be gone
 */
public record SourceContext(
        Load load,
        RunParameters parameters,
        Path projectFolder,
        Settings settings,
        boolean forced,
        Function<String, Session> sessions,
        Function<Load, Optional<TargetKeys>> targetKeys,
        Supplier<List<Column>> lastColumns,
        Runnable checkNotCancelled) {}
