package io.lading.sources.format;

import io.lading.common.convert.Habits;
import io.lading.common.convert.Spelling;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourceRow;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A second reading of a file, for what only its other rows can tell. It starts when asked, and goes no further than it must. */
final class Lookahead implements AutoCloseable {
    private final Supplier<RowReader> opener;
    private final List<Column> columns;
    private final List<Habits> habits;
    private final Sums sums;
    private final BitSet hasQuotedText = new BitSet();
    private final BitSet hasPlainText = new BitSet();
    private @Nullable RowReader rows;
    private boolean hasEnded;
    private boolean sawNullWord;

    Lookahead(Supplier<RowReader> opener, List<Column> columns) {
        this.opener = opener;
        this.columns = columns;
        this.habits = Stream.generate(Habits::new).limit(columns.size()).toList();
        this.sums = new Sums(columns);
    }

    Optional<Spelling> dateOrder(int column) {
        readUntil(() -> false);
        return habits.get(column).order();
    }

    /** A whole number shows no decimal mark, so there the file's other columns may. */
    Optional<Spelling> decimalMark(int column) {
        readUntil(() -> false);
        boolean isWhole = columns.get(column).type().kind() == ColumnType.Kind.INTEGER;
        return habits.get(column).settled().or(() -> {
            List<Spelling> marks = Stream.of(Spelling.DECIMAL_POINT, Spelling.DECIMAL_COMMA)
                    .filter(mark -> habits.stream().anyMatch(other -> other.shows(mark)))
                    .toList();
            return isWhole && marks.size() == 1 ? Optional.of(marks.get(0)) : Optional.empty();
        });
    }

    /** How to take 1.234 in a column that keeps decimals. It is a fraction, unless there is reason for doubt. */
    Optional<Spelling> pointInFraction(int column) {
        Habits own = habits.get(column);
        readUntil(() -> own.shows(Spelling.DECIMAL_POINT) && !own.shows(Spelling.DECIMAL_COMMA));
        if (own.shows(Spelling.DECIMAL_POINT)) {
            return Optional.empty();
        }
        if (own.shows(Spelling.DECIMAL_COMMA)) {
            return Optional.of(Spelling.DECIMAL_COMMA);
        }
        boolean amongCommas = habits.stream().anyMatch(other -> other.shows(Spelling.DECIMAL_COMMA));
        return amongCommas ? Optional.of(Spelling.UNCLEAR_MARK) : Optional.empty();
    }

    /** Whether the word NULL means it: it stands where no text can, or unquoted in a column whose texts are all quoted. */
    boolean spellsNull(int column) {
        readUntil(() -> sawNullWord);
        return sawNullWord || (hasQuotedText.get(column) && !hasPlainText.get(column));
    }

    boolean isTotal(SourceRow row) {
        if (!sums.looksLikeTotal(row)) {
            return false;
        }
        readUntil(() -> false);
        return sums.endWithTotal(row);
    }

    @Override
    public void close() {
        if (rows != null) {
            rows.close();
            rows = null;
        }
    }

    private void readUntil(BooleanSupplier isEnough) {
        while (!hasEnded && !isEnough.getAsBoolean()) {
            rows = rows == null ? opener.get() : rows;
            SourceRow row = rows.next();
            if (row == null) {
                hasEnded = true;
                close();
            } else if (row.malformed() == null) {
                sums.add(row);
                IntStream.range(0, columns.size())
                        .forEach(i -> see(i, row.values().get(i)));
            }
        }
    }

    private void see(int column, SourceRow.Value value) {
        ColumnType type = columns.get(column).type();
        if (!value.spelling().isWritten() || value.text().isBlank()) {
            return;
        }
        if (NullWords.isWord(value)) {
            sawNullWord |= type.kind() != ColumnType.Kind.TEXT;
        } else if (type.isNumeric()) {
            habits.get(column).seeNumber(value.text());
        } else if (type.isMoment()) {
            habits.get(column).seeDate(value.text());
        } else {
            (value.spelling() == Spelling.QUOTED ? hasQuotedText : hasPlainText).set(column);
        }
    }
}
