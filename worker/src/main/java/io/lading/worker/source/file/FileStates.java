package io.lading.worker.source.file;

import io.lading.worker.ledger.PinnedFile;
import io.lading.worker.ledger.Receipts;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where each of a load's files stands: arriving is one thing, and being accepted another. */
public final class FileStates {
    private FileStates() {}

    public enum State {
        /** It is there, but its marker, its control file or its settle time is not. */
        WAITING,
        /** The next run takes it. */
        ARRIVED,
        ACCEPTED,
        /** Its content has been accepted under another name. */
        DUPLICATE,
        /** No delivery has come by the time expected. */
        LATE
    }

    public record FileState(
            String file, State state, @Nullable Long sizeBytes, Receipts.@Nullable Receipt receipt, String note) {}

    public static List<FileState> of(Arrivals arrivals, List<Receipts.Receipt> receipts, ZoneId zone) {
        Map<String, Receipts.Receipt> byContent = new HashMap<>();
        Map<List<String>, FileState> states = new LinkedHashMap<>();
        for (Receipts.Receipt receipt : receipts) {
            PinnedFile file = receipt.file();
            byContent.put(file.sha256(), receipt);
            states.put(
                    List.of(file.name(), file.sha256()),
                    new FileState(file.name(), State.ACCEPTED, file.sizeBytes(), receipt, ""));
        }
        String glob = arrivals.source().pattern().anyRunGlob();
        for (Arrivals.Seen seen : arrivals.find(glob)) {
            String content = seen.awaited() == null ? arrivals.pin(seen.file()).sha256() : "";
            Receipts.Receipt same = byContent.get(content);
            long size = seen.file().sizeBytes();
            states.putIfAbsent(
                    List.of(seen.name(), content),
                    seen.awaited() != null
                            ? new FileState(seen.name(), State.WAITING, size, null, "waits " + seen.awaited())
                            : same == null
                                    ? new FileState(seen.name(), State.ARRIVED, size, null, "")
                                    : new FileState(
                                            seen.name(),
                                            State.DUPLICATE,
                                            size,
                                            same,
                                            "the same as " + same.file().name()));
        }
        List<FileState> all = new ArrayList<>(states.values());
        if (all.stream().noneMatch(file -> file.state() == State.ARRIVED)) {
            FileIntake.lateSince(arrivals.source(), zone, null, receipts)
                    .ifPresent(due -> all.add(new FileState(glob, State.LATE, null, null, "expected by " + due)));
        }
        return all;
    }
}
