package io.lading.common.source;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A part of a load's input, as it was when the load chose it.
 *
 * @param name a file's path, from the project's folder unless the pattern is absolute
 * @param sha256 empty if the source cannot give the same content again, and for carried rejects
 * @param control the text of its control file
 * @param modified null if it is not known
 * @param grownFrom the hash of the accepted content that it begins with, if it has grown
 * @param loadedBytes as much as it has grown from, if only the rest is to be read, and otherwise 0
 * @param fromLoad if not 0, it stands for the rows of that load's part {@code fromPart} that are to be tried again
 * @param storeVersion such as its ETag; an equal one proves equal content
 * @param unpacked the size and hash of what a packed file holds, where its rows could otherwise be doubled
 */
public record SourcePart(
        String name,
        long sizeBytes,
        String sha256,
        @Nullable String control,
        @Nullable Instant modified,
        @Nullable String grownFrom,
        long loadedBytes,
        long fromLoad,
        long fromPart,
        @Nullable String storeVersion,
        @Nullable String unpacked) {
    public static SourcePart named(String name) {
        return carried(name, 0, 0);
    }

    public static SourcePart of(String name, long sizeBytes, String sha256) {
        return new SourcePart(name, sizeBytes, sha256, null, null, null, 0, 0, 0, null, null);
    }

    public static SourcePart carried(String name, long fromLoad, long fromPart) {
        return new SourcePart(name, 0, "", null, null, null, 0, fromLoad, fromPart, null, null);
    }

    public boolean isCarried() {
        return fromLoad != 0;
    }

    /** To be read from its first row. */
    public SourcePart whole() {
        return new SourcePart(
                name, sizeBytes, sha256, control, modified, grownFrom, 0, fromLoad, fromPart, storeVersion, unpacked);
    }

    public SourcePart holding(@Nullable String content) {
        return new SourcePart(
                name,
                sizeBytes,
                sha256,
                control,
                modified,
                grownFrom,
                loadedBytes,
                fromLoad,
                fromPart,
                storeVersion,
                content);
    }

    /** Equal for parts that give the same rows. */
    public SourcePart withoutTime() {
        return new SourcePart(
                name, sizeBytes, sha256, control, null, grownFrom, loadedBytes, fromLoad, fromPart, null, null);
    }

    public boolean hasGrownFrom(SourcePart other) {
        return other.sha256.equals(grownFrom);
    }

    /** Its name and its content. */
    public SourcePart identity() {
        return of(name, sizeBytes, sha256);
    }
}
