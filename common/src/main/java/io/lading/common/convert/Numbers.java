package io.lading.common.convert;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one column's numbers in one file. A spelling that could mean two numbers is never guessed at. */
final class Numbers {
    private static final int LONGEST = 400;
    /** No database keeps more digits on either side of the point. */
    private static final int WIDEST_SCALE = 131_072;

    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");
    private static final int SAFE_LONG_DIGITS = 18;
    private static final int NONE = -1;
    private static final Pattern POINT_FORM = form(',', '.');
    private static final Pattern COMMA_FORM = form('.', ',');
    private static final Pattern ONE_MARK_THEN_THREE = Pattern.compile("[+\\-\u2212]?[1-9]\\d{0,2}[.,]\\d{3}");

    private final Column column;
    private final ColumnType type;
    private final Capacity capacity;
    /** The decimal mark of the first value that left no doubt about it. */
    private char settledMark;

    private @Nullable String takenAsDecimalPoint;

    private String settledCurrency = "";

    Numbers(Column column, Capacity capacity) {
        this.capacity = capacity;
        this.column = column;
        this.type = column.type();
    }

    /** Whether its one mark may set off decimals or thousands. */
    static boolean isDoubtful(String number) {
        int markAt = number.length() - 4;
        return markAt > 0
                && !Character.isDigit(number.charAt(markAt))
                && ONE_MARK_THEN_THREE.matcher(number).matches();
    }

    /** A BigDecimal, or why it is none. */
    static Object withMark(String number, char mark) {
        return number.length() > LONGEST
                ? ConversionError.NOT_A_NUMBER
                : number((mark == ',' ? COMMA_FORM : POINT_FORM).matcher(number));
    }

    Object parse(String text, Spelling spelling) {
        long whole = type.kind() == ColumnType.Kind.INTEGER ? digits(text, 0, NONE) : NONE;
        if (whole != NONE) {
            return whole <= type.greatest() ? whole : ConversionError.OUT_OF_RANGE;
        }
        if (spelling == Spelling.TYPED) {
            return typed(text);
        }
        BigDecimal usual = type.kind() == ColumnType.Kind.DECIMAL ? withOwnScale(text) : null;
        if (usual != null) {
            return !type.isBounded() || text.length() <= type.size() ? usual : fit(usual);
        }
        if (text.length() > LONGEST) {
            return ConversionError.NOT_A_NUMBER;
        }
        Amount amount = Amount.of(text);
        Object read = read(amount.number(), spelling);
        if (settledMark == ',' && takenAsDecimalPoint != null) {
            throw new LadingException(
                    ErrorCode.SOURCE_MALFORMED,
                    "the column '" + column.name() + "' has both decimal commas and '" + takenAsDecimalPoint
                            + "'. Say which mark sets off its decimals, with decimal: \",\" or decimal: \".\"");
        }
        return read instanceof BigDecimal number ? fitWritten(number, amount) : read;
    }

    private Object typed(String text) {
        if (NOT_FINITE.contains(text)) {
            boolean isHeld = type.kind() == ColumnType.Kind.DOUBLE
                    || (type.kind() == ColumnType.Kind.DECIMAL && (!type.isBounded() || text.equals("NaN")));
            return isHeld && capacity.holdsExtremes() ? Double.valueOf(text) : ConversionError.OUT_OF_RANGE;
        }
        BigDecimal number;
        try {
            number = new BigDecimal(text);
        } catch (NumberFormatException e) {
            return ConversionError.NOT_A_NUMBER;
        }
        if (type.kind() == ColumnType.Kind.DOUBLE && number.signum() == 0 && capacity.holdsExtremes()) {
            // A BigDecimal has no negative zero.
            return Double.valueOf(text);
        }
        return Math.abs((long) number.scale()) > WIDEST_SCALE ? ConversionError.OUT_OF_RANGE : fit(number);
    }

    private Object fitWritten(BigDecimal number, Amount amount) {
        settledCurrency = settledCurrency.isEmpty() ? amount.currency() : settledCurrency;
        if (!amount.currency().isEmpty() && !amount.currency().equals(settledCurrency)) {
            return ConversionError.OTHER_CURRENCY;
        }
        // A spreadsheet writes a long id as 1.23457E+11, and its last digits are gone.
        boolean hasExponent =
                amount.number().indexOf('e') >= 0 || amount.number().indexOf('E') >= 0;
        return hasExponent && type.isBounded() && type.scale() == 0 ? ConversionError.NOT_A_NUMBER : fit(number);
    }

    /** The commonest spelling, read without a pattern: digits, a point, and the type's decimals. Null for any other. */
    private @Nullable BigDecimal withOwnScale(String text) {
        int first = text.startsWith("-") ? 1 : 0;
        int point = text.length() - type.scale() - 1;
        // Three decimals could be a group of thousands.
        if (point <= first
                || type.scale() == 3
                || text.charAt(point) != '.'
                || settledMark == ','
                || Objects.equals(column.decimalMark(), ',')) {
            return null;
        }
        long unscaled = digits(text, first, point);
        if (unscaled == NONE) {
            return null;
        }
        settledMark = '.';
        return BigDecimal.valueOf(first == 1 ? -unscaled : unscaled, type.scale());
    }

    private Object read(String text, Spelling spelling) {
        Character mark = column.decimalMark();
        if (mark != null) {
            return withMark(text, mark);
        }
        if (spelling == Spelling.DECIMAL_POINT || spelling == Spelling.DECIMAL_COMMA) {
            return withMark(text, spelling == Spelling.DECIMAL_COMMA ? ',' : '.');
        }
        if (isDoubtful(text)) {
            if (text.indexOf(',') >= 0
                    || type.kind() == ColumnType.Kind.INTEGER
                    || settledMark == ','
                    || spelling == Spelling.UNCLEAR_MARK) {
                return ConversionError.AMBIGUOUS_NUMBER;
            }
            takenAsDecimalPoint = column.sensitive() ? Column.MASK : text;
            return number(POINT_FORM.matcher(text));
        }
        Object withPoint = number(POINT_FORM.matcher(text));
        return withPoint instanceof BigDecimal
                ? settle('.', text, withPoint)
                : settle(',', text, number(COMMA_FORM.matcher(text)));
    }

    /** One column has one decimal mark, so a value that needs the other is in doubt. */
    private Object settle(char mark, String text, Object number) {
        if (!(number instanceof BigDecimal) || (text.indexOf('.') < 0 && text.indexOf(',') < 0)) {
            return number;
        }
        settledMark = settledMark == 0 ? mark : settledMark;
        return settledMark == mark ? number : ConversionError.AMBIGUOUS_NUMBER;
    }

    private static Object number(Matcher form) {
        if (!form.matches()) {
            return ConversionError.NOT_A_NUMBER;
        }
        String whole = form.group("group") == null
                ? form.group("whole")
                : form.group("whole").replace(form.group("group"), "");
        String fraction = requireNonNullElse(form.group("fraction"), "");
        if (whole.isEmpty() && fraction.isEmpty()) {
            return ConversionError.NOT_A_NUMBER;
        }
        BigDecimal number = new BigDecimal(whole + "." + fraction + requireNonNullElse(form.group("exponent"), ""));
        return form.group("minus") == null ? number : number.negate();
    }

    private Object fit(BigDecimal number) {
        if (type.kind() == ColumnType.Kind.DOUBLE) {
            double value = number.doubleValue();
            double least = capacity.holdsExtremes() ? Double.MIN_VALUE : Double.MIN_NORMAL;
            return Double.isInfinite(value) || (Math.abs(value) < least && number.signum() != 0)
                    ? ConversionError.OUT_OF_RANGE
                    : value;
        }
        if (!type.isBounded()) {
            return number;
        }
        boolean integer = type.kind() == ColumnType.Kind.INTEGER;
        BigDecimal scaled = number.setScale(type.scale(), RoundingMode.HALF_UP);
        if (!column.round() && scaled.compareTo(number) != 0) {
            return ConversionError.TOO_PRECISE;
        }
        if (!integer) {
            return scaled.precision() > type.size() ? ConversionError.OUT_OF_RANGE : scaled;
        }
        boolean fits = scaled.compareTo(BigDecimal.valueOf(type.least())) >= 0
                && scaled.compareTo(BigDecimal.valueOf(type.greatest())) <= 0;
        return fits ? scaled.longValueExact() : ConversionError.OUT_OF_RANGE;
    }

    /** Whether a number that was read from the text is written just so with this many decimals. */
    static boolean isPlain(String text, boolean negative, int scale) {
        int first = negative ? 1 : 0;
        int point = scale == 0 ? text.length() : text.length() - scale - 1;
        if (point <= first || (negative && text.charAt(0) != '-') || (text.charAt(first) == '0' && point > first + 1)) {
            return false;
        }
        for (int i = first; i < text.length(); i++) {
            char c = text.charAt(i);
            if (i == point ? c != '.' : c < '0' || c > '9') {
                return false;
            }
        }
        return true;
    }

    /** The number that the rest of the text spells in digits alone, but for one place. NONE for any other, or a long one. */
    private static long digits(String text, int first, int skipped) {
        if (text.isEmpty() || text.length() > SAFE_LONG_DIGITS) {
            return NONE;
        }
        long number = 0;
        for (int i = first; i < text.length(); i++) {
            char digit = text.charAt(i);
            if (digit >= '0' && digit <= '9') {
                number = number * 10 + (digit - '0');
            } else if (i != skipped) {
                return NONE;
            }
        }
        return number;
    }

    private static Pattern form(char grouping, char decimal) {
        return Pattern.compile("(?:\\+|(?<minus>[-\u2212]))?"
                + "(?<whole>[1-9]\\d{0,2}(?<group>[" + grouping
                + " '\u2019\u00a0\u202f])\\d{3}(?:\\k<group>\\d{3})*|\\d*)"
                + "(?:[" + decimal + "](?<fraction>\\d*))?(?<exponent>[eE][+-]?\\d{1,3})?");
    }
}
