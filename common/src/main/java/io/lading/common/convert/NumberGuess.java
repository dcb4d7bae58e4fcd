package io.lading.common.convert;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the numeric type of a column, if all its values are numbers. */
final class NumberGuess {
    /** A code, whose zeros a number would lose. */
    private static final Pattern ZERO_IN_FRONT = Pattern.compile("\\D*0\\d.*");
    /** Without decimals, such a value may as well be a telephone number. */
    private static final Pattern LIKE_A_CODE = Pattern.compile("\\+\\d+|\\d+( \\d+)+");

    private static final int MOST_DIGITS = 38;
    private static final int USUAL_DIGITS = 18;
    private static final int INT_DIGITS = 9;

    private final List<Digits> readings = new ArrayList<>(List.of(new Digits('.'), new Digits(',')));
    private final Set<String> currencies = new HashSet<>();
    private boolean sawComma;
    private boolean sawPoint;
    private boolean sawExponent;
    private boolean allLikeCodes = true;

    /** The column as it reads with one decimal mark. */
    private static final class Digits {
        private final char mark;
        private int whole;
        private int decimals;

        Digits(char mark) {
            this.mark = mark;
        }

        boolean takes(Object read) {
            if (!(read instanceof BigDecimal number)) {
                return false;
            }
            whole = Math.max(whole, number.precision() - number.scale());
            decimals = Math.max(decimals, number.scale());
            return Double.isFinite(number.doubleValue());
        }
    }

    void see(String text, Spelling spelling) {
        if (readings.isEmpty()) {
            return;
        }
        boolean typed = spelling == Spelling.TYPED;
        Amount amount = Amount.of(text);
        String number = amount.number();
        if (!amount.currency().isEmpty()) {
            currencies.add(amount.currency());
        }
        boolean isCode = ZERO_IN_FRONT.matcher(number).matches() && !number.matches("-?[.,]\\d+");
        // 12E5 is an article number more often than 1200000.
        boolean isWord = number.matches("\\d+[eE]\\d+");
        readings.removeIf(
                digits -> isCode || isWord || !digits.takes(Numbers.withMark(number, typed ? '.' : digits.mark)));
        sawComma |= number.indexOf(',') >= 0;
        sawPoint |= !typed && number.indexOf('.') >= 0;
        sawExponent |= number.indexOf('e') >= 0 || number.indexOf('E') >= 0;
        allLikeCodes &= LIKE_A_CODE.matcher(text).matches();
    }

    Optional<Character> decimalMark() {
        return readings.size() == 1 ? Optional.of(readings.get(0).mark) : Optional.empty();
    }

    /** Null if they are no numbers. The text is for those that the user has to settle. */
    @Nullable
    Guess guess(String textType, Set<Character> marksOfFile) {
        if (readings.isEmpty()) {
            return null;
        }
        boolean isOpen = readings.size() > 1 && (sawComma || sawPoint);
        Digits digits = readings.get(isOpen && marksOfFile.equals(Set.of(',')) ? 1 : 0);
        boolean isLong = digits.whole + digits.decimals > MOST_DIGITS;
        if (currencies.size() > 1) {
            return new Guess(textType, List.of(), "these are amounts in more than one currency");
        }
        if ((isOpen && (marksOfFile.size() > 1 || (marksOfFile.isEmpty() && sawComma)))
                || allLikeCodes
                || (isLong && !sawExponent)) {
            return new Guess(
                    textType,
                    List.of(),
                    "if these are numbers, give a numeric type, with decimal: \",\" or decimal: \".\"");
        }
        if (sawExponent && digits.decimals == 0 && digits.whole > INT_DIGITS && !isLong) {
            return new Guess(
                    textType,
                    List.of(),
                    "a spreadsheet may have cut these short, as in 1.23457E+11; if not, write double");
        }
        List<String> settings =
                sawComma || digits.mark == ',' ? List.of("decimal: \"" + digits.mark + "\"") : List.of();
        String advice = isOpen
                ? "these leave the decimal mark open; it was taken to be \"" + digits.mark + "\", so check it"
                : currencies.stream()
                        .findFirst()
                        .map(sign -> "the " + sign + " is not stored")
                        .orElse(null);
        return new Guess(sawExponent ? "double" : exactType(digits), settings, advice);
    }

    private static String exactType(Digits digits) {
        if (digits.decimals == 0 && digits.whole <= USUAL_DIGITS) {
            return digits.whole > INT_DIGITS ? "bigint" : "int";
        }
        return "decimal(" + (digits.whole + digits.decimals > USUAL_DIGITS ? MOST_DIGITS : USUAL_DIGITS) + ","
                + digits.decimals + ")";
    }
}
