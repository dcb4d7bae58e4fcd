package io.lading.cli.query;

import io.lading.cli.Lading;
import io.lading.cli.Services;
import io.lading.cli.Subcommand;
import io.lading.cli.output.Rows;
import io.lading.cli.run.RunCommand;
import io.lading.common.definition.Definition;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.worker.ledger.Receipts;
import io.lading.worker.source.file.Arrivals;
import io.lading.worker.source.file.FileStates;
import io.lading.worker.source.file.FileStore;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "files", description = "Lists each load's files: waiting, arrived, accepted, duplicate or late.")
public final class FilesCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "PIPELINE", description = "Default: all.")
    @Nullable
    String pipeline;

    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    @Override
    public Integer call() {
        Lading lading = lading();
        List<Definition> project = lading.readProject();
        Rows table = Rows.table(
                lading.out(), List.of("load", "file", "state", "bytes", "batch_id", "accepted_at", "note"), json);
        try (Services services = lading.services()) {
            for (Definition definition : pipeline == null ? project : List.of(RunCommand.choose(project, pipeline))) {
                for (Load load : definition.pipeline().loads()) {
                    if (load.source() instanceof FileSource source
                            && load.options().enabled()) {
                        list(services, definition, load, source, table);
                    }
                }
            }
        }
        table.end();
        return 0;
    }

    private void list(Services services, Definition definition, Load load, FileSource source, Rows table) {
        List<Receipts.Receipt> receipts =
                Receipts.in(services.database(load.options().connection(), definition.resources()), load);
        try (FileStore store =
                FileStore.of(source, lading().folder(), services.connections().settings())) {
            for (FileStates.FileState file : FileStates.of(
                    new Arrivals(store, source), receipts, definition.pipeline().zone())) {
                Receipts.Receipt receipt = file.receipt();
                table.add(Arrays.asList(
                        load.name(),
                        file.file(),
                        file.state(),
                        file.sizeBytes(),
                        receipt == null ? null : receipt.batchId(),
                        receipt == null
                                ? null
                                : receipt.acceptedAt()
                                        .truncatedTo(ChronoUnit.SECONDS)
                                        .toString(),
                        file.note()));
            }
        }
    }
}
