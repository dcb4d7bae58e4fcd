package io.lading.common.convert;

import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.common.definition.Pipeline;
import io.lading.common.error.UsageException;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns one column's text, in one file, into what a {@link BulkColumn} takes, or into a {@link ConversionError}. */
public final class ValueConverter {
    private static final Pattern GUID = Pattern.compile("\\{?(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})}?");
    private static final Pattern HEX_PREFIX = Pattern.compile("^[0\\\\][xX]");

    private final Column column;
    private final Set<String> nulls;
    private final Function<String, Object> parser;
    /** For values that the source had typed, which no format or decimal mark applies to. */
    private final Function<String, Object> typedParser;

    private final @Nullable Object whenNull;

    /** @param fractionDigits the digits of a second that the database keeps */
    public ValueConverter(Load load, Column column, ZoneId zone, int fractionDigits) {
        this.column = column;
        this.nulls = Set.copyOf(load.source().nulls());
        this.parser = parser(column, zone, fractionDigits, false);
        this.typedParser = parser(column.spelledWith('.'), zone, fractionDigits, true);
        String fallback = column.fallback();
        Object parsed = fallback == null ? null : parser.apply(fallback);
        if (parsed instanceof ConversionError fault) {
            throw new UsageException("The default '" + fallback + "' of the column '" + column.name()
                    + "' in the load '" + load.name() + "' does not fit: " + fault.detail() + ".");
        }
        this.whenNull = parsed == null && load.requires(column.name()) ? ConversionError.MISSING : parsed;
    }

    /** Refuses a default that is no value of its column, without a database. */
    public static void checkDefaults(Pipeline pipeline) {
        pipeline.loads().forEach(load -> load.columns()
                .forEach(column -> new ValueConverter(load, column, pipeline.zone(), Integer.MAX_VALUE)));
    }

    public @Nullable Object convert(String raw, Spelling spelling) {
        if (spelling == Spelling.TYPED) {
            Object value = typedParser.apply(raw);
            // A date may be a number in the column's format.
            return value == ConversionError.NOT_A_DATE && column.format() != null ? parser.apply(raw) : value;
        }
        boolean quoted = spelling == Spelling.QUOTED;
        boolean isText = column.type().kind() == ColumnType.Kind.TEXT;
        String text = column.trim() && !(quoted && isText) ? unpad(raw) : raw;
        if (text.isEmpty() ? !(quoted && isText) || nulls.contains(text) : !nulls.isEmpty() && nulls.contains(text)) {
            return whenNull;
        }
        return parser.apply(text);
    }

    /** Whether every database shows the value as exactly this text, so that staging need not keep both. */
    public boolean spells(@Nullable Object value, String raw) {
        if (value == null || value instanceof ConversionError) {
            return raw.isEmpty();
        }
        // A marker of NULL may have given the default.
        if (!nulls.isEmpty() && nulls.contains(raw)) {
            return false;
        }
        return switch (column.type().kind()) {
            case TEXT, DATE -> value.equals(raw);
            case INTEGER -> Numbers.isPlain(raw, (Long) value < 0, 0);
            case DECIMAL ->
                column.type().isBounded()
                        && !Objects.equals(column.decimalMark(), ',')
                        && Numbers.isPlain(
                                raw,
                                ((BigDecimal) value).signum() < 0,
                                column.type().scale());
            default -> false;
        };
    }

    /** Whether the text could be read otherwise if it were plain. */
    public static boolean needsSpelling(String raw, Spelling spelling) {
        return spelling == Spelling.TYPED
                || (spelling == Spelling.QUOTED && (raw.isEmpty() || unpad(raw).length() < raw.length()));
    }

    private Function<String, Object> parser(Column as, ZoneId zone, int fractionDigits, boolean typed) {
        return switch (as.type().kind()) {
            case TEXT -> this::text;
            case INTEGER, DECIMAL, DOUBLE -> new Numbers(as, typed)::parse;
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> new Times(as, zone, fractionDigits)::parse;
            case BOOLEAN -> ValueConverter::truth;
            case UUID -> ValueConverter::guid;
            case BINARY -> this::bytes;
        };
    }

    private Object text(String text) {
        if (text.indexOf('\0') >= 0) {
            return ConversionError.NOT_A_VALUE;
        }
        return column.type().isBounded() && text.length() > column.type().size() ? ConversionError.TOO_LONG : text;
    }

    private static Object truth(String text) {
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
    private static String unpad(String text) {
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
