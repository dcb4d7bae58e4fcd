package io.lading.sources.format;

import static java.util.Objects.requireNonNull;

import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.error.UsageException;
import io.lading.sources.blob.BlobStore;
import io.lading.sources.blob.DiskStore;
import java.nio.file.Path;

/** Reads a sample file in the way that its format asks for. */
public final class Samples {
    private Samples() {}

    /** Refuses a file whose layout stays unclear. */
    public static Sample of(Path file, Sample.Given given) {
        BlobStore store = new DiskStore(requireNonNull(file.toAbsolutePath().getParent()));
        String name = file.getFileName().toString();
        FileSource source = given.source(name, true, null, 0);
        Sample sample = JsonSample.isFor(store, name, source)
                ? JsonSample.of(store, name, source)
                : TableSample.of(store, name, given);
        if (sample.fields().size() > Load.MOST_COLUMNS) {
            throw new UsageException(
                    name + " has more than " + Load.MOST_COLUMNS + " columns, which is the most that a load takes.");
        }
        return sample;
    }
}
