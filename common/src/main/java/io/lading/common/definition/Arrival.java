package io.lading.common.definition;

import io.lading.common.error.UsageException;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When a file counts as delivered, and what becomes of it afterwards.
 *
 * @param ready a marker that must lie beside it
 * @param settle how long it must have been unchanged
 * @param control holds its row count and totals
 * @param expectedBy a time of day in the pipeline's zone
 * @param archive the folder that accepted files move to
 */
public record Arrival(
        @Nullable Companion ready,
        @Nullable Duration settle,
        @Nullable Companion control,
        @Nullable LocalTime expectedBy,
        @Nullable String archive) {

    /** The name of a file that comes with a data file, in which {file} is that one's name, and {stem} its name up to the extension. */
    public record Companion(String template) {
        public static Companion parse(String written) {
            if (written.isEmpty()
                    || written.equals("{file}")
                    || written.replaceAll("\\{(file|stem)}", "").matches(".*[/\\\\{}*].*")) {
                throw new UsageException(
                        "'" + written
                                + "' is not a name in the data file's folder; write it like \"{file}.done\", \"{stem}.ctl\" or _SUCCESS");
            }
            return new Companion(written.startsWith(".") ? "{file}" + written : written);
        }

        public String of(String dataFile) {
            int nameStart = dataFile.lastIndexOf('/') + 1;
            String name = dataFile.substring(nameStart);
            return dataFile.substring(0, nameStart)
                    + template.replace("{stem}", name.replaceFirst("(?i)(\\.[^.]+\\.gz|\\.[^.]+)$", ""))
                            .replace("{file}", name);
        }

        /** Whether the file is such a companion, and so no data. */
        public boolean describes(String file) {
            String form = Pattern.quote(template).replaceAll("\\{(file|stem)}", "\\\\E.+\\\\Q");
            return file.substring(file.lastIndexOf('/') + 1).matches(form);
        }
    }

    public List<Companion> companions() {
        return Stream.of(ready, control).filter(Objects::nonNull).toList();
    }
}
