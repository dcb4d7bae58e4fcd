package io.lading.common.convert;

import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.TimeFormat;
import io.lading.common.error.UsageException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Turns one column's text, in one file, into what a {@link BulkColumn} takes, or into a {@link ConversionError}. */
public final class ValueConverter {
    private static final Pattern GUID = Pattern.compile("\\{?(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})}?");
    private static final Pattern HEX_PREFIX = Pattern.compile("^[0\\\\][xX]");

    private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(86_400);
    /** What a spreadsheet shows of a number. */
    private static final MathContext SHOWN_DIGITS = new MathContext(15);

    private final Column column;
    private final Capacity capacity;
    /** In a file, a NUL is the sign of a wrong encoding. */
    private final boolean takesNul;

    private final Set<String> nulls;
    private final BiFunction<String, Spelling, Object> parser;
    /** For values that the source had typed, which no format or decimal mark applies to. */
    private final BiFunction<String, Spelling, Object> typedParser;

    private final @Nullable Object whenNull;

    public ValueConverter(Load load, Column column, ZoneId zone, Capacity capacity) {
        this.capacity = capacity;
        this.takesNul = capacity.holdsNul() && load.source() instanceof DatabaseSource;
        this.column = column;
        this.nulls = Set.copyOf(load.source().nulls());
        this.parser = parser(column, zone);
        this.typedParser = parser(column.spelledWith('.'), zone);
        String fallback = column.fallback();
        Object parsed = fallback == null ? null : parser.apply(fallback, Spelling.PLAIN);
        if (parsed instanceof ConversionError fault) {
            throw new UsageException("The default '" + fallback + "' of the column '" + column.name()
                    + "' in the load '" + load.name() + "' does not fit: " + fault.detail() + ".");
        }
        this.whenNull = parsed == null && load.requires(column.name()) ? ConversionError.MISSING : parsed;
    }

    /** Refuses a default that is no value of its column, without a database. */
    public static void checkDefaults(Pipeline pipeline) {
        pipeline.loads().forEach(load -> load.columns()
                .forEach(column -> new ValueConverter(load, column, pipeline.zone(), Capacity.WIDEST)));
    }

    /** The text that staging keeps of a source's, and that {@link #convert} takes. */
    public static String staged(String text, Spelling spelling) {
        return spelling == Spelling.TYPED ? FarTimes.inWords(text) : text;
    }

    /** Whether it is how a database's tools write NULL. */
    private static boolean isNullWord(String text) {
        return text.equalsIgnoreCase("NULL") || text.equals("\\N");
    }

    public @Nullable Object convert(String raw, Spelling spelling) {
        return switch (spelling) {
            case TYPED -> typed(raw);
            case ELAPSED -> typed(column.type().isNumeric() ? days(raw) : raw);
            case CELL_ERROR ->
                nulls.contains(StringUtils.substringBeforeLast(raw, Spelling.IN_CELL))
                        ? whenNull
                        : ConversionError.CELL_ERROR;
            case UNSAVED_FORMULA -> ConversionError.UNSAVED_FORMULA;
            default -> written(raw, spelling);
        };
    }

    private Object typed(String raw) {
        if (column.format() instanceof TimeFormat.Epoch && NumberUtils.isParsable(raw)) {
            return parser.apply(raw, Spelling.PLAIN);
        }
        Object value = typedParser.apply(raw, Spelling.TYPED);
        // A date may be a number in the column's format.
        return (value == ConversionError.NOT_A_DATE || value == ConversionError.NUMBER_AS_DATE)
                        && column.format() != null
                ? parser.apply(raw, Spelling.PLAIN)
                : value;
    }

    private @Nullable Object written(String raw, Spelling spelling) {
        boolean isText = column.type().kind() == ColumnType.Kind.TEXT;
        boolean isExact = isText && spelling == Spelling.QUOTED;
        String text = column.trim() && !isExact ? unpad(raw) : raw;
        if (text.isEmpty() ? !isExact || nulls.contains(text) : !nulls.isEmpty() && nulls.contains(text)) {
            return whenNull;
        }
        Object value = parser.apply(text, spelling);
        return !isText && value instanceof ConversionError && isNullWord(text) ? whenNull : value;
    }

    private static String days(String elapsed) {
        BigDecimal seconds = BigDecimal.ZERO;
        for (String part : elapsed.replace("-", "").split(":", -1)) {
            seconds = seconds.multiply(BigDecimal.valueOf(60)).add(new BigDecimal(part));
        }
        BigDecimal days = seconds.divide(SECONDS_PER_DAY, SHOWN_DIGITS);
        return (elapsed.startsWith("-") ? days.negate() : days).toPlainString();
    }

    /** Whether every database gives the staged value back as exactly this text, so that staging need not keep both. */
    public boolean spells(@Nullable Object value, String raw) {
        if (value == null || value instanceof ConversionError) {
            return raw.isEmpty();
        }
        // A marker of NULL may have given the default.
        if (!nulls.isEmpty() && nulls.contains(raw)) {
            return false;
        }
        return switch (column.type().kind()) {
            case TEXT -> value.equals(raw);
            case DATE -> value.equals(raw) && hasUsualYear(raw);
            case TIMESTAMP -> value.equals(raw) && hasUsualYear(raw);
            case TIMESTAMPTZ -> value.equals(raw) && hasUsualYear(raw) && raw.endsWith("+00:00");
            case TIME -> value.equals(raw);
            case UUID -> value.equals(raw) && raw.equals(raw.toLowerCase(Locale.ROOT));
            case INTEGER -> Numbers.isPlain(raw, (Long) value < 0, 0);
            case DECIMAL ->
                value instanceof BigDecimal number
                        && column.type().isBounded()
                        && !Objects.equals(column.decimalMark(), ',')
                        && Numbers.isPlain(
                                raw, number.signum() < 0, column.type().scale());
            default -> false;
        };
    }

    private static boolean hasUsualYear(String iso) {
        return Character.isDigit(iso.charAt(0)) && !iso.startsWith("0000");
    }

    /** Whether the text could be read otherwise if it were plain. */
    public static boolean needsSpelling(String raw, Spelling spelling) {
        return !spelling.isWritten()
                || (spelling == Spelling.QUOTED && (raw.isEmpty() || unpad(raw).length() < raw.length()));
    }

    private BiFunction<String, Spelling, Object> parser(Column as, ZoneId zone) {
        return switch (as.type().kind()) {
            case TEXT -> (text, spelling) -> text(text);
            case INTEGER, DECIMAL, DOUBLE -> new Numbers(as, capacity)::parse;
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> new Times(as, zone, capacity)::parse;
            case BOOLEAN -> (text, spelling) -> truth(text);
            case UUID -> (text, spelling) -> guid(text);
            case BINARY -> (text, spelling) -> bytes(text);
        };
    }

    private Object text(String text) {
        if (!takesNul && text.indexOf('\0') >= 0) {
            return ConversionError.NUL_IN_TEXT;
        }
        int most = column.type().size();
        boolean fits = !column.type().isBounded()
                || text.length() <= most
                || (capacity.countsCodePoints() && text.codePointCount(0, text.length()) <= most);
        return fits ? text : ConversionError.TOO_LONG;
    }

    static Object truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "1", "true", "t", "yes", "y" -> true;
            case "0", "false", "f", "no", "n" -> false;
            default -> ConversionError.NOT_A_VALUE;
        };
    }

    static Object guid(String text) {
        Matcher guid = GUID.matcher(text);
        return guid.matches() ? guid.group(1) : ConversionError.NOT_A_VALUE;
    }

    private Object bytes(String text) {
        try {
            byte[] bytes = HexFormat.of().parseHex(HEX_PREFIX.matcher(text).replaceFirst(""));
            return column.type().isBounded() && bytes.length > column.type().size() ? ConversionError.TOO_LONG : bytes;
        } catch (IllegalArgumentException e) {
            return ConversionError.NOT_A_VALUE;
        }
    }

    /** String.strip leaves the no-break spaces that spreadsheets pad with. */
    static String unpad(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isPadding(text.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isPadding(char c) {
        return (c <= ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c));
    }
}
