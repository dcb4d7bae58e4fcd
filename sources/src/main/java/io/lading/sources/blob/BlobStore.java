package io.lading.sources.blob;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Where a load's files lie. Names are as the pattern gives them, with forward slashes. */
public interface BlobStore extends Contents, AutoCloseable {
    /** What a name begins with while its file is being moved. It is hidden, so that no pattern takes it. */
    String ASIDE = ".lading-moving.";

    /** The longest that a file's time may stand still. */
    Duration COARSE_TICK = Duration.ofSeconds(2);

    /**
     * The files in the folder, which ends with a slash, down to this depth.
     *
     * @param start how the wanted names go on after the folder. A store may give others too
     */
    List<Blob> list(String folder, String start, int depth);

    Drafts drafts();

    /**
     * What is sure to differ once the file has other content. Empty if the store has no such thing, or if the file was written
     * so shortly before now that another writing might not show.
     */
    default Optional<String> proofOf(Blob file, Instant now) {
        return Optional.of(file.version());
    }

    Optional<Blob> find(String name);

    default boolean exists(String name) {
        return find(name).isPresent();
    }

    /** False if the file has gone or is another by now, which then stays where it is. */
    boolean moveIfUnchanged(Blob file, String newName) throws IOException;

    /** Puts back whatever a crash has left in the middle of a move, down to this depth. */
    default void undoHalfMoves(String folder, int depth) throws IOException {}

    @Override
    default void close() {}

    static LadingException interrupted(String name, Exception cause) {
        return new LadingException(
                ErrorCode.SOURCE_INTERRUPTED,
                "The server that has " + name + " cannot be reached, or has broken off: " + cause.getMessage(),
                cause);
    }

    /** For an object in a tier that has to be thawed first. */
    static LadingException frozen(String name, Exception cause) {
        return new LadingException(
                ErrorCode.SOURCE_UNREADABLE,
                name
                        + " is in an archive tier, from which it cannot be read. Restore it, or move it away from the load's files.",
                cause);
    }

    static LadingException cannotRead(String name, Exception cause) {
        Throwable reason =
                cause instanceof UncheckedIOException wrapped ? requireNonNullElse(wrapped.getCause(), cause) : cause;
        if (reason instanceof LadingException known) {
            return known;
        }
        if (reason instanceof EOFException) {
            return new LadingException(
                    ErrorCode.SOURCE_MALFORMED, name + " is cut short. It can be loaded when it is whole.", cause);
        }
        return new LadingException(
                ErrorCode.SOURCE_UNREADABLE,
                "Cannot read " + name + " (" + reason.getClass().getSimpleName() + ": " + reason.getMessage()
                        + "). Check that it is there and whole, and that the worker may read it.",
                cause);
    }
}
