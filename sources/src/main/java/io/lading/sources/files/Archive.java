package io.lading.sources.files;

import io.lading.common.definition.FileSource;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourcePart;
import io.lading.sources.blob.Blob;
import io.lading.sources.blob.BlobStore;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The folder that accepted files move to. Nothing there is overwritten. */
record Archive(BlobStore store, FileSource source, String folder) {
    private static final int SHORT_HASH = 12;

    /** Those that have gone or changed are left alone. */
    void take(List<SourcePart> files) {
        String inbox = source.pattern().fixedFolder();
        try {
            store.undoHalfMoves(
                    inbox, Arrivals.depthOf(source.pattern().anyRunGlob().substring(inbox.length())));
            for (SourcePart file : files) {
                Blob found = holding(store, file.name(), file).orElse(null);
                // The data goes first: left behind without its marker, it would wait for ever.
                if (found != null && move(found, file)) {
                    for (Blob companion : companions(file)) {
                        move(companion, file);
                    }
                }
            }
        } catch (IOException e) {
            throw new LadingException(
                    ErrorCode.SOURCE_UNREADABLE,
                    "The load is complete, but its files could not be moved to " + folder + ": " + e,
                    e);
        }
    }

    Optional<Blob> find(SourcePart file) {
        return !file.name().startsWith(source.pattern().fixedFolder())
                ? Optional.empty()
                : IntStream.of(1, 0)
                        .mapToObj(copy -> holding(store, place(file.name(), file, copy), file))
                        .flatMap(Optional::stream)
                        .findFirst();
    }

    /** The file of this name, if it has the part's content. */
    static Optional<Blob> holding(BlobStore store, String name, SourcePart part) {
        return store.find(name)
                .filter(file -> Arrivals.isProvenToBe(store, file, part)
                        || (file.sizeBytes() == part.sizeBytes()
                                && Arrivals.sha256(store, name).equals(part.sha256())));
    }

    private List<Blob> companions(SourcePart file) {
        return source.arrival().companions().stream()
                .filter(companion -> companion.template().contains("{"))
                .map(companion -> companion.of(file.name()))
                .distinct()
                .flatMap(name -> store.find(name).stream())
                .toList();
    }

    private boolean move(Blob blob, SourcePart of) throws IOException {
        int copy = 0;
        while (store.exists(place(blob.name(), of, copy))) {
            copy++;
        }
        return store.moveIfUnchanged(blob, place(blob.name(), of, copy));
    }

    private String place(String name, SourcePart of, int copy) {
        return folder
                + name.substring(source.pattern().fixedFolder().length())
                + (copy == 0 ? "" : "." + of.sha256().substring(0, SHORT_HASH))
                + (copy > 1 ? "." + copy : "");
    }
}
