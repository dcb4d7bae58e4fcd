package io.lading.common.definition;

import io.lading.common.error.UsageException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Files, and how they are read.
 *
 * @param format null if each file's name settles it
 * @param separator null if the header settles it
 * @param rowEnd null for a line end
 * @param widths of a fixed-width file's fields
 * @param sheet null for a workbook's first visible one
 * @param escape null if the user has not said
 * @param listsNulls whether the user has said which words are NULL, be it none
 * @param rows the path of a JSON document's array; null if the user has not said
 * @param members a glob for a zip archive's; null for all
 */
public record FileSource(
        FilePattern pattern,
        Arrival arrival,
        @Nullable Format format,
        @Nullable String separator,
        @Nullable String rowEnd,
        List<Integer> widths,
        @Nullable String sheet,
        Charset encoding,
        boolean header,
        boolean quoted,
        @Nullable Escape escape,
        int footerRows,
        boolean listsNulls,
        List<String> nulls,
        DeliveryRules deliveries,
        @Nullable String rows,
        @Nullable String members,
        @Nullable SftpServer server)
        implements Source {

    /** Any of them may be gzipped. */
    public enum Format {
        CSV,
        FIXED,
        XLSX,
        JSONL,
        JSON,
        PARQUET;

        /** Whether people and their tools lay it out, with titles and footers. */
        public boolean isLaidOut() {
            return this == CSV || this == FIXED || this == XLSX;
        }
    }

    /** What takes the meaning from a quote, a separator or a line end. */
    public enum Escape {
        BACKSLASH,
        NONE
    }

    public static String separator(String written) {
        if (written.isEmpty() || written.matches("(?s).*[\"\\r\\n].*")) {
            throw new UsageException("a separator cannot be empty, or hold a quote or a line end");
        }
        return written.equals("tab") || written.equals("\\t") ? "\t" : written;
    }

    /** The same files under a test's folder, wherever they really are. They have arrived, are never late, and are not moved. */
    public FileSource under(String folder) {
        return new FileSource(
                pattern.under(folder),
                new Arrival(arrival.ready(), null, arrival.control(), null, null),
                format,
                separator,
                rowEnd,
                widths,
                sheet,
                encoding,
                header,
                quoted,
                escape,
                footerRows,
                listsNulls,
                nulls,
                deliveries,
                rows,
                members,
                null);
    }

    /** For files that are only watched for, and not read. */
    public static FileSource watched(FilePattern pattern, Arrival arrival, @Nullable SftpServer server) {
        return new FileSource(
                pattern,
                arrival,
                null,
                null,
                null,
                List.of(),
                null,
                StandardCharsets.UTF_8,
                true,
                true,
                null,
                0,
                false,
                List.of(),
                DeliveryRules.UNSAID,
                null,
                null,
                server);
    }

    @Override
    public String label() {
        return pattern.text();
    }

    @Override
    public boolean isReplayable() {
        return true;
    }

    @Override
    public boolean needsWindow() {
        return pattern.needsWindow();
    }

    @Override
    public boolean mayEndInFooter() {
        return formatOf(pattern.text()).isLaidOut() || (format == null && !hasOwnColumns() && rows == null);
    }

    /** Whether its files tell their columns' types. */
    public boolean hasOwnColumns() {
        return formatOf(pattern.text()) == Format.PARQUET;
    }

    public Format formatOf(String file) {
        String name = file.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        if (format != null) {
            return format;
        }
        if (name.endsWith(".xlsx") || name.endsWith(".xlsm")) {
            return Format.XLSX;
        }
        if (name.endsWith(".parquet") || name.endsWith(".parq")) {
            return Format.PARQUET;
        }
        if (rows != null) {
            return Format.JSON;
        }
        return name.endsWith(".jsonl") || name.endsWith(".ndjson") || name.endsWith(".json")
                ? Format.JSONL
                : Format.CSV;
    }

    @Override
    public boolean dependsOnRun() {
        return pattern.hasPlaceholders();
    }

    @Override
    public Optional<FilePattern> namePattern() {
        return Optional.of(pattern);
    }

    @Override
    public boolean marksWholeDeliveries() {
        return arrival.ready() != null && !arrival.ready().template().contains("{");
    }
}
