package io.lading.sources.format;

import io.lading.common.definition.Column;
import io.lading.common.definition.FileSource;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.sources.blob.Contents;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a file has the load's columns.
 *
 * @param header null if the file has none
 * @param underline the dashes under the header, if it has them
 * @param width the header's fields
 * @param rowWidth the fields of a row, which differ from the header's if only one of the two ends in a separator
 * @param positions for each declared column, its field, counted from 0
 */
record Layout(
        Cut cut,
        Records.@Nullable Fields header,
        Records.@Nullable Fields underline,
        int width,
        int rowWidth,
        List<Integer> positions) {
    private static final int LONGEST_EXCERPT = 200;

    /** A row that might be the header, and the declared columns that it lacks. */
    private record Candidate(Opening opening, Records.Fields row, List<String> lacking) {}

    static Layout of(Contents store, String name, FileSource source, List<Column> columns) {
        if (!source.header()) {
            return headless(store, name, source, columns);
        }
        Function<Cut, Opening> open = cut -> Opening.of(
                store, name, source, cut, row -> lacking(row, columns).isEmpty());
        List<Opening> openings = new ArrayList<>();
        Cut.candidates(source, name).forEach(cut -> openings.add(open.apply(cut)));
        if (!best(name, openings, columns).lacking().isEmpty()) {
            Cut.ruled(store, name, source).map(open).ifPresent(openings::add);
        }
        Candidate best = best(name, openings, columns);
        if (!best.lacking().isEmpty()) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    name + " has no column " + String.join(", ", best.lacking()) + ". Line "
                            + best.row().line() + " reads: "
                            + (columns.stream().anyMatch(Column::sensitive)
                                    ? Column.MASK
                                    : excerpt(String.join(
                                            best.opening().cut().separator(),
                                            best.row().texts())))
                            + "\nCorrect the file; or give the file's name for a column with 'from'; or set "
                            + (source.formatOf(name) == FileSource.Format.XLSX ? "'sheet'" : "'separator', 'encoding'")
                            + " or header: false.");
        }
        return under(
                best.row(),
                best.opening(),
                source,
                columns.stream()
                        .map(column -> position(name, column, best.row()))
                        .toList());
    }

    /** @param header one of the opening's rows */
    static Layout under(Records.Fields header, Opening opening, FileSource source, List<Integer> positions) {
        int next = opening.rows().indexOf(header) + 1;
        Records.Fields below = next < opening.rows().size() ? opening.rows().get(next) : null;
        boolean isUnderlined = below != null && ToolLines.underlines(below, header);
        int width = header.values().size();
        List<Records.Fields> data = opening.data(isUnderlined ? next + 1 : next, source);
        return new Layout(
                opening.cut(),
                header,
                isUnderlined ? below : null,
                width,
                rowWidth(data, header.reach(), width),
                positions);
    }

    private static Candidate best(String name, List<Opening> openings, List<Column> columns) {
        return openings.stream()
                .flatMap(opening ->
                        opening.rows().stream().map(row -> new Candidate(opening, row, lacking(row, columns))))
                .min(Comparator.comparingInt(
                                (Candidate candidate) -> candidate.lacking().size())
                        .thenComparingLong(candidate -> candidate.row().line())
                        .thenComparingInt(candidate -> -candidate.row().texts().size()))
                .orElseThrow(() -> openings.stream()
                        .<LadingException>flatMap(opening -> Stream.ofNullable(opening.broken()))
                        .findFirst()
                        .orElseGet(() -> new LadingException(
                                ErrorCode.SOURCE_MALFORMED,
                                name + " is empty: it has not even a header. Replace or remove it.")));
    }

    /**
     * An empty field too many counts only as the habit of a whole file. In a single row it may come of a separator inside a
     * value, which has moved the fields after it.
     */
    private static int rowWidth(List<Records.Fields> data, int named, int width) {
        int usual = Opening.usualWidth(data);
        boolean isHabit = usual >= named
                && usual > 0
                && data.stream().noneMatch(row -> row.values().size() == width);
        return isHabit && data.stream().filter(row -> row.reach() > width).count() * 2 < data.size() ? usual : width;
    }

    /** With a row end of its own, one line may hold the header and rows. */
    boolean isHeaderItself(Records.Fields row) {
        return (header != null && row.line() == header.line() && row.equals(header))
                || (underline != null && row.line() == underline.line() && row.equals(underline));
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

    private static Layout headless(Contents store, String name, FileSource source, List<Column> columns) {
        List<Integer> positions = IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).position() > 0 ? columns.get(i).position() - 1 : i)
                .toList();
        int needed = Collections.max(positions) + 1;
        // Columns picked by number leave the width open, so the rows set it.
        boolean isOpen = columns.stream().anyMatch(column -> column.position() > 0);
        List<Cut> cuts = Cut.candidates(source, name);
        for (Cut cut : cuts) {
            List<Records.Fields> data =
                    Opening.of(store, name, source, cut, row -> true).data(0, source);
            int usual = Opening.usualWidth(data);
            int width = isOpen ? Math.max(needed, usual) : needed;
            if (usual == rowWidth(data, needed, width)) {
                return new Layout(cut, null, null, width, usual, positions);
            }
            if (needed == 1) {
                break;
            }
        }
        return new Layout(cuts.get(0), null, null, needed, needed, positions);
    }

    private static String excerpt(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_EXCERPT)).replaceAll("\\p{Cc}", " ");
    }
}
