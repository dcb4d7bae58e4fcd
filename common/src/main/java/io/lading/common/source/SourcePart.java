package io.lading.common.source;

import org.jspecify.annotations.Nullable;

/**
 * A part of a load's input, as it was when the load chose it.
 *
 * @param name a file's path, from the project's folder unless the pattern is absolute
 * @param sha256 empty if the source cannot give the same content again, and for carried rejects
 * @param control the text of its control file
 * @param fromLoad if not 0, it stands for the rows of that load's part {@code fromPart} that are to be tried again
 */
public record SourcePart(
        String name,
        long sizeBytes,
        String sha256,
        @Nullable String control,
        long fromLoad,
        long fromPart) {
    public static SourcePart named(String name) {
        return new SourcePart(name, 0, "", null, 0, 0);
    }

    public boolean isCarried() {
        return fromLoad != 0;
    }
}
