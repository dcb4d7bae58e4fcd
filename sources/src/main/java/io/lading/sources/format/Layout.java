package io.lading.sources.format;

import io.lading.common.definition.Column;
import io.lading.common.definition.FileSource;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.sources.blob.BlobStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a file has the load's columns.
 *
 * @param header null if the file has none
 * @param positions for each declared column, its field, counted from 0
 */
record Layout(String separator, Records.@Nullable Fields header, int width, List<Integer> positions) {
    private static final List<String> USUAL_SEPARATORS = List.of(",", ";", "\t", "|");
    private static final int MOST_TITLE_ROWS = 100;
    private static final int LONGEST_EXCERPT = 200;

    /** A row that might be the header, and the declared columns that it lacks. */
    private record Candidate(String separator, Records.Fields row, List<String> lacking) {}

    static Records records(FileContent content, FileSource source, String separator) {
        FileSource.Format format = source.formatOf(content.name());
        if (format == FileSource.Format.XLSX) {
            return new SheetRecords(content, source.sheet());
        }
        return format == FileSource.Format.FIXED || source.rowEnd() != null
                ? new CutRecords(content, source, separator)
                : new CsvRecords(content, source, separator);
    }

    static List<String> separators(FileSource source, String name) {
        String given = source.separator();
        return given != null
                ? List.of(given)
                : source.formatOf(name) == FileSource.Format.CSV ? USUAL_SEPARATORS : List.of(",");
    }

    /** Its first rows that are not blank, up to one for which the test holds. */
    static List<Records.Fields> opening(
            BlobStore store, String name, FileSource source, String separator, Predicate<Records.Fields> enough) {
        List<Records.Fields> rows = new ArrayList<>();
        try (FileContent content = new FileContent(store, name);
                Records records = records(content, source, separator)) {
            for (Records.Fields row = records.nextFilled(); row != null; row = records.nextFilled()) {
                rows.add(row);
                if (enough.test(row) || rows.size() > MOST_TITLE_ROWS) {
                    break;
                }
            }
        }
        return rows;
    }

    static Layout of(BlobStore store, String name, FileSource source, List<Column> columns) {
        if (!source.header()) {
            return headless(store, name, source, columns);
        }
        List<Candidate> candidates = new ArrayList<>();
        List<LadingException> broken = new ArrayList<>();
        for (String separator : separators(source, name)) {
            try {
                opening(store, name, source, separator, row -> {
                    candidates.add(new Candidate(separator, row, lacking(row, columns)));
                    return candidates.get(candidates.size() - 1).lacking().isEmpty();
                });
            } catch (Records.Unclear e) {
                broken.add(e);
            }
        }
        Candidate best = candidates.stream()
                .min(Comparator.comparingInt(
                                (Candidate candidate) -> candidate.lacking().size())
                        .thenComparingLong(candidate -> candidate.row().line())
                        .thenComparingInt(candidate -> -candidate.row().texts().size()))
                .orElseThrow(() -> broken.isEmpty()
                        ? new LadingException(
                                ErrorCode.SOURCE_MALFORMED,
                                name + " is empty: it has not even a header. Replace or remove it.")
                        : broken.get(0));
        if (!best.lacking().isEmpty()) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    name + " has no column " + String.join(", ", best.lacking()) + ". Line "
                            + best.row().line() + " reads: "
                            + (columns.stream().anyMatch(Column::sensitive)
                                    ? Column.MASK
                                    : excerpt(String.join(
                                            best.separator(), best.row().texts())))
                            + "\nCorrect the file; or give the file's name for a column with 'from'; or set 'separator', 'encoding' or header: false.");
        }
        return new Layout(
                best.separator(),
                best.row(),
                best.row().texts().size(),
                columns.stream()
                        .map(column -> position(name, column, best.row()))
                        .toList());
    }

    /** With a row end of its own, one line may hold the header and rows. */
    boolean isHeaderItself(Records.Fields row) {
        return header != null && row.line() == header.line() && row.equals(header);
    }

    /** The header's names that no declared column takes. */
    List<String> undeclared() {
        Records.Fields names = header;
        return names == null
                ? List.of()
                : IntStream.range(0, width)
                        .filter(field -> !positions.contains(field))
                        .mapToObj(field -> excerpt(names.texts().get(field).strip()))
                        .filter(text -> !text.isEmpty())
                        .toList();
    }

    private static List<String> lacking(Records.Fields row, List<Column> columns) {
        Set<String> names = row.texts().stream().map(Column::normalize).collect(Collectors.toSet());
        return columns.stream()
                .filter(column -> column.position() > 0
                        ? column.position() > row.values().size()
                        : !names.contains(Column.normalize(column.header())))
                .map(column -> column.position() > 0 ? String.valueOf(column.position()) : "'" + column.header() + "'")
                .toList();
    }

    private static int position(String file, Column column, Records.Fields header) {
        if (column.position() > 0) {
            return column.position() - 1;
        }
        String wanted = Column.normalize(column.header());
        int[] fields = IntStream.range(0, header.texts().size())
                .filter(field -> Column.normalize(header.texts().get(field)).equals(wanted))
                .toArray();
        if (fields.length > 1) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    file + " has the column '" + column.header() + "' twice, as fields " + (fields[0] + 1) + " and "
                            + (fields[1] + 1) + ". Choose one by its number, with 'from'.");
        }
        return fields[0];
    }

    private static Layout headless(BlobStore store, String name, FileSource source, List<Column> columns) {
        String separator = separators(source, name).get(0);
        List<Integer> positions = IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).position() > 0 ? columns.get(i).position() - 1 : i)
                .toList();
        int needed = Collections.max(positions) + 1;
        if (columns.stream().allMatch(column -> column.position() == 0)) {
            return new Layout(separator, null, needed, positions);
        }
        // Columns picked by number leave the width open, so the first row sets it.
        int width = opening(store, name, source, separator, row -> true).stream()
                .mapToInt(row -> row.values().size())
                .findFirst()
                .orElse(0);
        return new Layout(separator, null, Math.max(needed, width), positions);
    }

    private static String excerpt(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_EXCERPT)).replaceAll("\\p{Cc}", " ");
    }
}
