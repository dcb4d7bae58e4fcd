package io.lading.sources.format;

import io.lading.common.convert.TypeGuess;
import io.lading.common.definition.FileSource;
import io.lading.common.error.UsageException;
import io.lading.common.text.Json;
import io.lading.sources.blob.Contents;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds a sample's separator and header from its first rows, or refuses it. */
record LayoutGuess(Contents store, String name, FileSource source, Sample.Given given) {
    private static final String ASK = " Give the separator with --separator.";
    private static final Pattern DECIMAL_COMMA = Pattern.compile("-?[\\d. ]+,\\d+");
    private static final Pattern PERIOD = Pattern.compile("(19|20)\\d\\d([-/]\\d\\d){0,2}");
    private static final String RARE_SEPARATORS = "^~:#!\u00a6\u00a7\u0001\u001f";

    /** An opening's rows without a tool's lines, and how well they agree. */
    private record Table(Opening opening, List<Records.Fields> rows, int width) {
        /** The rows of the usual width, less the others between them. A header with fewer blank fields is as good. */
        int agreement() {
            int[] agreeing = IntStream.range(0, rows.size())
                    .filter(i -> rows.get(i).values().size() == width
                            || (rows.get(i).reach() > 1 && rows.get(i).reach() == reach()))
                    .toArray();
            return 2 * agreeing.length - (agreeing[agreeing.length - 1] - agreeing[0] + 1);
        }

        int reach() {
            return rows.stream()
                    .filter(row -> row.values().size() == width)
                    .mapToInt(Records.Fields::reach)
                    .max()
                    .orElse(0);
        }

        double shareOfData() {
            return rows.stream()
                    .flatMap(row -> row.texts().stream())
                    .mapToInt(text -> TypeGuess.looksLikeData(text) ? 1 : 0)
                    .average()
                    .orElse(0);
        }
    }

    Layout find() {
        Table table = table();
        Records.Fields header = header(table);
        int width = header != null ? header.values().size() : isSheet() ? widest(table.rows()) : table.width();
        List<Integer> positions = IntStream.range(0, width).boxed().toList();
        return header != null
                ? Layout.under(header, table.opening(), source, positions)
                : new Layout(table.opening().cut(), null, null, width, width, positions);
    }

    private Table table() {
        List<Cut> cuts = Cut.ruled(store, name, source).map(List::of).orElseGet(() -> Cut.candidates(source, name));
        List<Table> all = cuts.stream()
                .map(cut -> Opening.of(store, name, source, cut, row -> false))
                .map(opening ->
                        new Table(opening, opening.data(0, source), Opening.usualWidth(opening.data(0, source))))
                .toList();
        List<Table> wide = all.stream()
                .filter(table -> table.width() > 1)
                .sorted(Comparator.comparingInt(Table::agreement)
                        .thenComparingDouble(Table::shareOfData)
                        .reversed())
                .toList();
        if (wide.isEmpty()) {
            all.stream()
                    .flatMap(table -> Stream.ofNullable(table.opening().broken()))
                    .findFirst()
                    .ifPresent(broken -> {
                        throw broken;
                    });
            return oneColumn(all.get(0));
        }
        Table best = wide.get(0);
        if (wide.size() > 1
                && wide.get(1).agreement() == best.agreement()
                && wide.get(1).shareOfData() == best.shareOfData()) {
            throw new UsageException(
                    name + " can be cut at " + Json.write(best.opening().cut().separator()) + " as well as at "
                            + Json.write(wide.get(1).opening().cut().separator()) + "." + ASK);
        }
        if (all.size() > 1 && best.equals(all.get(0)) && isOneAmountEach(best.rows())) {
            if (best.rows().get(0).values().size() > 1) {
                throw new UsageException(name + " may have two columns, or one with decimal commas." + ASK
                        + " For one column, give \";\".");
            }
            return all.get(1);
        }
        return best;
    }

    private static boolean isOneAmountEach(List<Records.Fields> rows) {
        return rows.stream()
                .skip(rows.get(0).values().size() == 1 ? 1 : 0)
                .map(row -> String.join(",", row.texts()))
                .allMatch(line -> DECIMAL_COMMA.matcher(line).matches() || line.matches("-?\\d+"));
    }

    /** Lines that no usual separator cuts may still be rows of several columns. */
    private Table oneColumn(Table table) {
        if (table.rows().isEmpty()) {
            throw new UsageException(name + " is empty.");
        }
        if (given.separator() != null || isSheet()) {
            return table;
        }
        List<String> lines =
                table.rows().stream().map(row -> row.texts().get(0).strip()).toList();
        if (lines.get(0).startsWith("<") || lines.get(0).indexOf('\0') >= 0) {
            throw new UsageException(name + " is no delimited text: it is XML or HTML, or needs --encoding.");
        }
        boolean isCut = !lines.stream().allMatch(TypeGuess::looksLikeData)
                && lines.size() > 1
                && (RARE_SEPARATORS.chars().anyMatch(mark -> eachHasAsMany(lines, (char) mark, 1))
                        || eachHasAsMany(lines, ' ', 2)
                        || lines.stream().filter(line -> line.contains("  ")).count() * 2 > lines.size());
        if (isCut) {
            throw new UsageException(
                    name + " seems to have several columns, but no comma, semicolon, tab or bar between them." + ASK
                            + " For fixed widths, write the pipeline by hand, with 'widths'. If it is one column, give \",\".");
        }
        return table;
    }

    private static boolean eachHasAsMany(List<String> lines, char mark, int least) {
        int count = StringUtils.countMatches(lines.get(0), mark);
        return count >= least && lines.stream().allMatch(line -> StringUtils.countMatches(line, mark) == count);
    }

    /** Null if it has none. */
    private Records.@Nullable Fields header(Table table) {
        if (Boolean.FALSE.equals(given.header())) {
            return null;
        }
        List<Records.Fields> rows = table.rows();
        int reach = isSheet() ? widest(rows) : table.reach();
        // Titles are narrower, or padded with empty fields. A sheet's table may stand anywhere.
        int columns = (int) IntStream.range(0, reach)
                .filter(i -> rows.stream()
                        .anyMatch(row -> i < row.reach() && !row.texts().get(i).isBlank()))
                .count();
        int first = IntStream.range(0, rows.size())
                .filter(i -> 2 * rows.get(i).filled() > columns)
                .findFirst()
                .orElse(0);
        Records.Fields row = rows.get(first);
        if (hasData(row) || row.reach() < reach) {
            // A bank puts lines such as the account's number above the header.
            for (int later = first + 1; later + 1 < rows.size(); later++) {
                Records.Fields names = rows.get(later);
                if (!hasData(names)
                        && names.reach() >= reach
                        && hasData(rows.get(later + 1))
                        && rows.subList(0, later).stream().allMatch(above -> above.filled() < names.filled())) {
                    return names;
                }
            }
        }
        return !hasData(row)
                        || Boolean.TRUE.equals(given.header())
                        || namesPeriods(row, rows.subList(first + 1, rows.size()))
                ? row
                : withoutHeader(row, rows);
    }

    /** Refuses a first row that is names in one column and data in another. */
    private Records.@Nullable Fields withoutHeader(Records.Fields first, List<Records.Fields> rows) {
        List<Records.Fields> below =
                rows.stream().filter(row -> row.line() > first.line()).toList();
        boolean standsOut = below.size() > 1
                && IntStream.range(0, first.reach())
                        .anyMatch(i -> !first.texts().get(i).isBlank()
                                && !TypeGuess.looksLikeData(first.texts().get(i))
                                && below.stream()
                                        .allMatch(row -> i < row.reach()
                                                && TypeGuess.looksLikeData(
                                                        row.texts().get(i))));
        if (standsOut || below.size() + 1 < rows.size()) {
            throw new UsageException("It is unclear whether line " + first.line() + " of " + name
                    + " is its header. Say so with --header or --no-header, and check --separator.");
        }
        return null;
    }

    /** As in region,2025,2026, over values that are no years. */
    private static boolean namesPeriods(Records.Fields row, List<Records.Fields> below) {
        int[] data = IntStream.range(0, row.reach())
                .filter(i -> TypeGuess.looksLikeData(row.texts().get(i)))
                .toArray();
        return data.length > 1
                && !below.isEmpty()
                && IntStream.of(data)
                        .allMatch(i -> isPeriod(row, i)
                                && below.stream()
                                                        .filter(other -> isPeriod(other, i))
                                                        .count()
                                                * 2
                                        < below.size());
    }

    private static boolean isPeriod(Records.Fields row, int field) {
        return field < row.reach()
                && PERIOD.matcher(row.texts().get(field).strip()).matches();
    }

    private static boolean hasData(Records.Fields row) {
        return row.texts().stream().anyMatch(TypeGuess::looksLikeData);
    }

    private static int widest(List<Records.Fields> rows) {
        return rows.stream().mapToInt(Records.Fields::reach).max().orElse(0);
    }

    private boolean isSheet() {
        return source.formatOf(name) == FileSource.Format.XLSX;
    }
}
