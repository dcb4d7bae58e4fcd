package io.lading.server.query;

import io.lading.common.connection.Connections;
import io.lading.common.dag.Definition;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.worker.ledger.Receipts;
import io.lading.worker.source.file.Arrivals;
import io.lading.worker.source.file.FileStates;
import io.lading.worker.source.file.FileStore;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one of a load's files stands. */
public record Delivery(
        String load,
        String file,
        FileStates.State state,
        @Nullable Long bytes,
        @Nullable Long batchId,
        @Nullable Instant acceptedAt,
        String note) {

    public static List<Delivery> of(Definition definition, Path folder, Connections connections) {
        List<Delivery> all = new ArrayList<>();
        for (Load load : definition.pipeline().loads()) {
            if (load.source() instanceof FileSource source && load.options().enabled()) {
                List<Receipts.Receipt> receipts =
                        Receipts.in(connections.get(load.options().connection(), definition.resources(), folder), load);
                try (FileStore store = FileStore.of(source, folder, connections.settings())) {
                    FileStates.of(
                                    new Arrivals(store, source),
                                    receipts,
                                    definition.pipeline().zone())
                            .forEach(file -> all.add(of(load, file)));
                }
            }
        }
        return all;
    }

    private static Delivery of(Load load, FileStates.FileState file) {
        Receipts.Receipt receipt = file.receipt();
        return new Delivery(
                load.name(),
                file.file(),
                file.state(),
                file.sizeBytes(),
                receipt == null ? null : receipt.batchId(),
                receipt == null ? null : receipt.acceptedAt().truncatedTo(ChronoUnit.SECONDS),
                file.note());
    }
}
