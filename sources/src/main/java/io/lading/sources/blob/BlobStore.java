package io.lading.sources.blob;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Where a load's files lie. Names are as the pattern gives them, with forward slashes. */
public interface BlobStore extends AutoCloseable {

    /** The files in the folder, which ends with a slash, down to this depth. */
    List<Blob> list(String folder, int depth);

    InputStream open(String name) throws IOException;

    boolean exists(String name);

    void move(String name, String newName) throws IOException;

    @Override
    default void close() {}

    static LadingException cannotRead(String name, Exception cause) {
        Throwable reason =
                cause instanceof UncheckedIOException wrapped ? requireNonNullElse(wrapped.getCause(), cause) : cause;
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
