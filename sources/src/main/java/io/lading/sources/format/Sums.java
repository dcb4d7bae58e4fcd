package io.lading.sources.format;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.convert.Habits;
import io.lading.common.convert.Spelling;
import io.lading.common.definition.Column;
import io.lading.common.source.SourceRow;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up a file's numeric columns, to prove that its last row is their total. */
final class Sums {
    private static final Pattern LABEL =
            Pattern.compile("(?i)\\s*((grand )?totals?|totale|totaal|sum|summe|summa|somme|gesamt(summe)?)\\s*:?\\s*");
    private static final String MARKS = ".,";
    /** A single row equals its total, so it proves nothing. */
    private static final int LEAST_ROWS = 3;

    private final List<Column> columns;
    /** For each column, as it reads with each decimal mark. */
    private final BigDecimal[][] sums;

    private @Nullable SourceRow last;
    private long rows;
    private long blankStarts;

    Sums(List<Column> columns) {
        this.columns = columns;
        this.sums = new BigDecimal[columns.size()][MARKS.length()];
        Stream.of(sums).forEach(each -> Arrays.fill(each, BigDecimal.ZERO));
    }

    static boolean isLabel(String text) {
        return !text.isEmpty()
                && "TtSsGg ".indexOf(text.charAt(0)) >= 0
                && LABEL.matcher(text).matches();
    }

    /** It has nothing but numbers and a label; or it has no label, and starts blank. */
    boolean looksLikeTotal(SourceRow row) {
        boolean isMarked = row.values().get(0).text().isBlank();
        for (int i = 0; i < columns.size(); i++) {
            String text = row.values().get(i).text();
            if (isLabel(text)) {
                isMarked = true;
            } else if (!columns.get(i).type().isNumeric() && !text.isBlank()) {
                return false;
            }
        }
        return isMarked;
    }

    void add(SourceRow row) {
        last = row;
        rows++;
        blankStarts += row.values().get(0).text().isBlank() ? 1 : 0;
        for (int i = 0; i < columns.size(); i++) {
            for (int mark = 0; columns.get(i).type().isNumeric() && mark < MARKS.length(); mark++) {
                sums[i][mark] = sums[i][mark].add(number(row.values().get(i), mark));
            }
        }
    }

    /** Once all rows have been added, this one too. */
    boolean endWithTotal(SourceRow row) {
        boolean hasLabel = row.values().stream().anyMatch(value -> isLabel(value.text()));
        if (rows < LEAST_ROWS || !row.equals(last) || (!hasLabel && blankStarts > 1)) {
            return false;
        }
        List<Integer> filled = IntStream.range(0, columns.size())
                .filter(i -> !row.values().get(i).text().isBlank()
                        && !isLabel(row.values().get(i).text()))
                .boxed()
                .toList();
        return hasLabel
                ? filled.stream().anyMatch(i -> isSum(i, row.values().get(i)))
                : !filled.isEmpty()
                        && filled.stream().allMatch(i -> isSum(i, row.values().get(i)));
    }

    private boolean isSum(int column, SourceRow.Value value) {
        return IntStream.range(0, MARKS.length()).anyMatch(mark -> {
            BigDecimal total = number(value, mark);
            BigDecimal above = sums[column][mark].subtract(total);
            // A spreadsheet's own sum has fifteen digits.
            BigDecimal shown = value.spelling() == Spelling.TYPED ? above.round(new MathContext(15)) : above;
            return total.signum() != 0 && shown.compareTo(total) == 0;
        });
    }

    private static BigDecimal number(SourceRow.Value value, int mark) {
        char as = value.spelling() == Spelling.TYPED ? '.' : MARKS.charAt(mark);
        return requireNonNullElse(Habits.number(value.text(), as), BigDecimal.ZERO);
    }
}
