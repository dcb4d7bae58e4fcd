package io.lading.common.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one part of a load's input. */
public interface RowReader extends AutoCloseable {
    /** Null after the last. */
    @Nullable
    SourceRow next();

    /** Fails unless the rows so far are those of the part that the load chose. It is called before they commit. */
    default void confirm() {}

    /** What the user should know, once all rows have been read. */
    default List<String> notes() {
        return List.of();
    }

    /** The columns that it has and the load has not, once all rows have been read. */
    default List<String> undeclared() {
        return List.of();
    }

    @Override
    void close();
}
