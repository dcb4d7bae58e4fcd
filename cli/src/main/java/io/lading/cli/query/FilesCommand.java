package io.lading.cli.query;

import io.lading.cli.output.Tables;
import io.lading.cli.run.RunCommand;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.Applied;
import io.lading.common.dag.Definition;
import io.lading.engine.api.Delivery;
import io.lading.server.rows.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "files",
        description = "Lists each load's files: waiting, arrived, accepted, undone, duplicate or late.")
public final class FilesCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "PIPELINE", description = "Default: all.")
    @Nullable
    String pipeline;

    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    @Override
    public Integer call() {
        Lading lading = lading();
        List<Definition> project = lading.readProjectFor(pipeline);
        Rows table = Tables.of(
                lading.out(), List.of("load", "file", "state", "bytes", "batch_id", "accepted_at", "note"), json);
        try (Services services = lading.services()) {
            for (Definition definition : pipeline == null ? project : List.of(RunCommand.choose(project, pipeline))) {
                services
                        .engine()
                        .deliveries(
                                definition, lading.folder(), services.clock().instant())
                        .stream()
                        .filter(file -> file.state() != Delivery.State.LATE || !isPaused(services, definition))
                        .forEach(file -> table.add(Arrays.asList(
                                file.load(),
                                file.file(),
                                file.state(),
                                file.bytes(),
                                file.batchId(),
                                Objects.toString(file.acceptedAt(), null),
                                file.note())));
            }
        }
        table.end();
        return 0;
    }

    /** Nothing is due then. */
    private static boolean isPaused(Services services, Definition definition) {
        return services.store()
                .pipelines()
                .find(definition.pipeline().name())
                .map(Applied::pause)
                .isPresent();
    }
}
