package io.lading.common.convert;

import static java.util.Objects.requireNonNull;

import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a type that holds every value of a column just as it is. */
public final class TypeGuess {
    /** Not a code with a zero in front, and not a telephone number. */
    private static final Pattern QUANTITY = Pattern.compile("-?(?!0\\d)[\\d.,]+([eE][+-]\\d+)?");

    private static final List<Integer> LENGTHS = List.of(20, 50, 100, 255, 1000, 4000);
    private static final int MOST_DIGITS = 38;
    private static final int USUAL_DIGITS = 18;
    private static final int INT_DIGITS = 9;
    /** What both databases keep. */
    private static final int FRACTION_DIGITS = 6;

    private final Map<String, Function<String, Object>> others = new LinkedHashMap<>();
    private final Map<Character, Digits> numbers = new LinkedHashMap<>();
    private int longest;
    private boolean sawComma;
    private boolean sawOffset;
    private boolean sawUnclearDate;

    /** The advice says what the user has to settle before it can be more than text */
    public record Guess(
            String type,
            @Nullable Character decimalMark,
            @Nullable String advice) {}

    private static final class Digits {
        private final Numbers reader;
        private int whole;
        private int decimals;

        Digits(char mark) {
            this.reader = new Numbers(
                    Column.plain("", ColumnType.of(ColumnType.Kind.DECIMAL), false, true)
                            .spelledWith(mark),
                    true);
        }

        boolean takes(String text) {
            if (!QUANTITY.matcher(text).matches() || !(reader.parse(text) instanceof BigDecimal number)) {
                return false;
            }
            whole = Math.max(whole, number.precision() - number.scale());
            decimals = Math.max(decimals, number.scale());
            return whole + decimals <= MOST_DIGITS;
        }
    }

    public TypeGuess() {
        Stream.of('.', ',').forEach(mark -> numbers.put(mark, new Digits(mark)));
        others.put("boolean", text -> text.matches("(?i)true|false|yes|no") ? text : ConversionError.NOT_A_VALUE);
        others.put("uuid", ValueConverter::guid);
        Stream.of("date", "time", "timestamp")
                .forEach(type -> others.put(
                        type,
                        new Times(
                                        Column.plain("", ColumnType.parse(type), false, true),
                                        ZoneOffset.UTC,
                                        FRACTION_DIGITS)::parse));
    }

    public void see(String raw, Spelling spelling) {
        String text = raw.strip();
        if (text.isEmpty()) {
            return;
        }
        longest = Math.max(longest, spelling == Spelling.QUOTED ? raw.length() : text.length());
        sawComma |= text.indexOf(',') >= 0;
        numbers.values().removeIf(digits -> !digits.takes(text));
        others.values().removeIf(parser -> parser.apply(text) instanceof ConversionError);
        sawOffset |= others.containsKey("timestamp") && text.matches("(?i).*:\\d\\d[.\\d]* ?(Z|UTC|GMT|[+-][\\d:]+)");
        sawUnclearDate |= TimeSpellings.hasDayAndMonthFirst(text);
    }

    public Guess guess() {
        if (longest == 0) {
            return new Guess("varchar(255)", null, "the sample has no value here");
        }
        if (numbers.size() > 1 && sawComma) {
            return text("if these are numbers, give a numeric type, with decimal: \",\" or decimal: \".\"");
        }
        if (!numbers.isEmpty()) {
            char mark = numbers.keySet().iterator().next();
            Digits digits = requireNonNull(numbers.get(mark));
            String type = digits.decimals > 0 || digits.whole > USUAL_DIGITS
                    ? "decimal(" + (digits.whole + digits.decimals > USUAL_DIGITS ? MOST_DIGITS : USUAL_DIGITS) + ","
                            + digits.decimals + ")"
                    : digits.whole > INT_DIGITS ? "bigint" : "int";
            return new Guess(type, sawComma || mark == ',' ? mark : null, null);
        }
        return others.keySet().stream()
                .findFirst()
                .map(type -> new Guess(type.equals("timestamp") && sawOffset ? "timestamptz" : type, null, null))
                .orElseGet(() -> text(
                        sawUnclearDate
                                ? "if these are dates, write {type: date, format: dd/MM/yyyy}, or MM/dd/yyyy"
                                : null));
    }

    /** With room for the files to come. */
    private Guess text(@Nullable String advice) {
        return new Guess(
                LENGTHS.stream()
                        .filter(length -> length >= 2 * longest)
                        .findFirst()
                        .map(length -> "varchar(" + length + ")")
                        .orElse("text"),
                null,
                advice);
    }
}
