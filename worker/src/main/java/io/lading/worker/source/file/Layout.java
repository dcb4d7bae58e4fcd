package io.lading.worker.source.file;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.error.LadingException;
import io.lading.common.text.Sha256;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a file has the load's columns.
 *
 * @param header null if the file has none
 * @param positions for each declared column, its field, counted from 0
 */
record Layout(String separator, CsvRecords.@Nullable Fields header, int width, List<Integer> positions) {
    private static final List<String> USUAL_SEPARATORS = List.of(",", ";", "\t", "|");
    private static final int MOST_TITLE_ROWS = 100;
    private static final int LONGEST_EXCERPT = 200;

    /** A row that might be the header, and the declared columns that it lacks. */
    private record Candidate(String separator, CsvRecords.Fields row, List<String> lacking) {}

    static Layout of(Path folder, String name, Load load) {
        String given = load.source().separator();
        if (!load.source().header()) {
            return headless(folder, name, load, requireNonNullElse(given, ","));
        }
        List<Candidate> candidates = new ArrayList<>();
        List<LadingException> broken = new ArrayList<>();
        for (String separator : given == null ? USUAL_SEPARATORS : List.of(given)) {
            try (CsvRecords records = new CsvRecords(folder, name, load.source(), separator, Sha256.digest())) {
                nearest(records, separator, load.columns(), candidates);
            } catch (CsvRecords.BrokenQuoting e) {
                broken.add(e);
            }
        }
        Candidate best = candidates.stream()
                .min(Comparator.comparingInt(
                                (Candidate candidate) -> candidate.lacking().size())
                        .thenComparingLong(candidate -> candidate.row().line())
                        .thenComparingInt(candidate -> -candidate.row().texts().size()))
                .orElseThrow(() -> broken.isEmpty()
                        ? new LadingException(name + " is empty: it has not even a header. Replace or remove it.")
                        : broken.get(0));
        if (!best.lacking().isEmpty()) {
            throw new LadingException(
                    name + " has no column " + String.join(", ", best.lacking()) + ". Line "
                            + best.row().line() + " reads: "
                            + excerpt(String.join(best.separator(), best.row().texts()))
                            + "\nCorrect the file; or give the file's name for a column with 'from'; or set 'separator', 'encoding' or header: false.");
        }
        return new Layout(
                best.separator(),
                best.row(),
                best.row().texts().size(),
                load.columns().stream()
                        .map(column -> position(name, column, best.row()))
                        .toList());
    }

    /** The header's names that no declared column takes. */
    List<String> undeclared() {
        CsvRecords.Fields names = header;
        return names == null
                ? List.of()
                : IntStream.range(0, width)
                        .filter(field -> !positions.contains(field))
                        .mapToObj(field -> excerpt(names.texts().get(field).strip()))
                        .filter(text -> !text.isEmpty())
                        .toList();
    }

    private static void nearest(
            CsvRecords records, String separator, List<Column> columns, List<Candidate> candidates) {
        int fewest = Integer.MAX_VALUE;
        for (int i = 0; i <= MOST_TITLE_ROWS && fewest > 0; i++) {
            CsvRecords.Fields row = records.next();
            if (row == null) {
                return;
            }
            Set<String> names = row.texts().stream().map(Column::normalize).collect(Collectors.toSet());
            List<String> lacking = columns.stream()
                    .filter(column -> column.position() > 0
                            ? column.position() > row.texts().size()
                            : !names.contains(Column.normalize(column.header())))
                    .map(column ->
                            column.position() > 0 ? String.valueOf(column.position()) : "'" + column.header() + "'")
                    .toList();
            if (lacking.size() < fewest) {
                fewest = lacking.size();
                candidates.add(new Candidate(separator, row, lacking));
            }
        }
    }

    private static int position(String file, Column column, CsvRecords.Fields header) {
        if (column.position() > 0) {
            return column.position() - 1;
        }
        String wanted = Column.normalize(column.header());
        int[] fields = IntStream.range(0, header.texts().size())
                .filter(field -> Column.normalize(header.texts().get(field)).equals(wanted))
                .toArray();
        if (fields.length > 1) {
            throw new LadingException(file + " has the column '" + column.header() + "' twice, as fields "
                    + (fields[0] + 1) + " and " + (fields[1] + 1) + ". Choose one by its number, with 'from'.");
        }
        return fields[0];
    }

    private static Layout headless(Path folder, String name, Load load, String separator) {
        List<Column> columns = load.columns();
        List<Integer> positions = IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).position() > 0 ? columns.get(i).position() - 1 : i)
                .toList();
        int needed = Collections.max(positions) + 1;
        if (columns.stream().allMatch(column -> column.position() == 0)) {
            return new Layout(separator, null, needed, positions);
        }
        // Columns picked by number leave the width open, so the first row sets it.
        try (CsvRecords records = new CsvRecords(folder, name, load.source(), separator, Sha256.digest())) {
            CsvRecords.Fields first = records.next();
            return new Layout(
                    separator,
                    null,
                    Math.max(needed, first == null ? 0 : first.texts().size()),
                    positions);
        }
    }

    private static String excerpt(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_EXCERPT)).replaceAll("\\p{Cc}", " ");
    }
}
