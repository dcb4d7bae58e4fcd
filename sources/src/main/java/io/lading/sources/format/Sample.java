package io.lading.sources.format;

import static java.util.Objects.requireNonNull;

import io.lading.common.convert.TypeGuess;
import io.lading.common.definition.Arrival;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.error.UsageException;
import io.lading.sources.blob.BlobStore;
import io.lading.sources.blob.DiskStore;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file's layout and columns seem to be, judged by all its rows.
 *
 * @param settings the keys of 'from' that it needs, each as YAML writes a key and its value
 * @param remarks what the user should check
 */
public record Sample(List<String> settings, List<Field> fields, List<String> remarks) {

    /**
     * One of its columns.
     *
     * @param header empty if it has no name
     * @param position counted from 1; 0 if its name or its order finds it
     */
    public record Field(String header, int position, TypeGuess.Guess type) {}

    /** What the user has said of the file. Null is for what its rows have to settle. */
    public record Given(
            @Nullable String separator,
            Charset encoding,
            @Nullable Boolean header,
            @Nullable String sheet) {
        FileSource source(String name, boolean quoted, FileSource.@Nullable Escape escape, int footerRows) {
            return new FileSource(
                    new FilePattern(name),
                    new Arrival(null, null, null, null, null),
                    null,
                    separator,
                    null,
                    List.of(),
                    sheet,
                    encoding,
                    true,
                    quoted,
                    escape,
                    footerRows,
                    false,
                    List.of(),
                    false);
        }
    }

    /** Refuses a file whose layout stays unclear. */
    public static Sample of(Path file, Given given) {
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
