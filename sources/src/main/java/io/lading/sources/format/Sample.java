package io.lading.sources.format;

import io.lading.common.convert.Guess;
import io.lading.common.definition.Arrival;
import io.lading.common.definition.DeliveryRules;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import java.nio.charset.Charset;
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
    public record Field(String header, int position, Guess type) {}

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
                    DeliveryRules.UNSAID,
                    null,
                    null,
                    null);
        }
    }
}
