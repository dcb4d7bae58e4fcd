package io.lading.worker.source;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.lading.worker.ledger.Extraction;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.PinnedFile;
import io.lading.worker.ledger.Shard;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kind of source: it chooses what a load is to take, and reads it. */
public interface Intake {

    /**
     * What a load is to stage.
     *
     * @param note what the user should know; if there are no files, why
     */
    record Delivery(List<PinnedFile> files, Extraction extraction, String note) {
        private static final int MOST_NAMED_FILES = 10;

        /** Its files, or its source and bounds. */
        public String describe() {
            Extraction.Bounds bounds = extraction.bounds();
            return files.stream().limit(MOST_NAMED_FILES).map(PinnedFile::name).collect(joining(", "))
                    + (files.size() > MOST_NAMED_FILES ? " and " + (files.size() - MOST_NAMED_FILES) + " more" : "")
                    + (bounds == null
                            ? ""
                            : ", from " + requireNonNullElse(bounds.from(), "its beginning") + " to " + bounds.to());
        }
    }

    /** It is given what an earlier attempt of the same run had chosen, if any had. */
    Delivery choose(@Nullable LoadRecord earlier);

    /** Whether the rows that an earlier attempt staged of the same delivery can stay. */
    boolean canKeep(LoadRecord earlier);

    /** Into this many shares at most, in the order of the rows. Rejects that are carried over go to the first. */
    List<Shard.Share> split(LoadRecord record, List<PinnedFile> files, int most);

    /** Whether a shard can go on from its checkpoint. */
    boolean canGoOn(LoadRecord record, Shard shard);

    SourceRows open(LoadRecord record, PinnedFile file, Shard shard);
}
