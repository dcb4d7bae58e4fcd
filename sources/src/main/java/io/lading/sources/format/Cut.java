package io.lading.sources.format;

import io.lading.common.definition.FileSource;
import io.lading.sources.blob.Contents;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One way of cutting a file's rows into fields.
 *
 * @param ruledWidths of the columns of a printed table, as the dashes under its header give them; otherwise empty
 */
record Cut(String separator, List<Integer> ruledWidths) {
    private static final List<String> USUAL_SEPARATORS = List.of(",", ";", "\t", "|");
    private static final Pattern DASHES = Pattern.compile("-[- ]* -+ *");

    /** The separators that the file may have, the comma first. */
    static List<Cut> candidates(FileSource source, String name) {
        String given = source.separator();
        List<String> separators = given != null
                ? List.of(given)
                : source.formatOf(name) == FileSource.Format.CSV ? USUAL_SEPARATORS : List.of(",");
        return separators.stream()
                .map(separator -> new Cut(separator, List.of()))
                .toList();
    }

    /** For a table as sqlcmd and Management Studio print it when they are given no separator. */
    static Optional<Cut> ruled(Contents store, String name, FileSource source) {
        if (source.separator() != null || source.rowEnd() != null || source.formatOf(name) != FileSource.Format.CSV) {
            return Optional.empty();
        }
        try (FileContent content = new FileContent(store, name)) {
            TextRows lines = new TextRows(content, source);
            String above = "";
            for (TextRows.TextRow line = lines.next();
                    line != null && line.line() <= Records.MOST_TITLE_ROWS;
                    line = lines.next()) {
                // Under a header without padding, as sqlcmd -W prints it, the values keep to no columns.
                if (DASHES.matcher(line.text()).matches() && above.contains("  ")) {
                    List<Integer> widths = new ArrayList<>();
                    Stream.of(line.text().strip().split(" ", -1)).forEach(dashes -> widths.add(dashes.length() + 1));
                    return Optional.of(new Cut("", widths));
                }
                above = line.text();
            }
            return Optional.empty();
        } catch (Records.Unclear e) {
            return Optional.empty();
        }
    }

    boolean isRuled() {
        return !ruledWidths.isEmpty();
    }

    Records open(FileContent content, FileSource source) {
        FileSource.Format format = source.formatOf(content.name());
        if (format == FileSource.Format.XLSX) {
            return new SheetRecords(content, source.sheet());
        }
        if (format == FileSource.Format.FIXED || source.rowEnd() != null || isRuled()) {
            return new CutRecords(content, source, separator, ruledWidths);
        }
        return source.escape() == FileSource.Escape.BACKSLASH
                ? new EscapedRecords(content, source, separator)
                : new CsvRecords(content, source, separator);
    }
}
