package io.lading.common.definition.yaml;

import io.lading.common.definition.Arrival;
import io.lading.common.definition.RowLimit;
import io.lading.common.definition.TableName;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import io.lading.common.text.Durations;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** What a key takes: its shape for editors, and how its text is read. */
record Type<T>(Key.Shape shape, Function<String, T> parser) {
    /** With no user and no query, where tokens usually stand. */
    private static final Pattern PLAIN_URL = Pattern.compile("https?://[^\\s@?/]+(/[^\\s?]*)?");

    private static final Pattern ADDRESS_LIST =
            Pattern.compile("[^\\p{Cc}@,;]+@[^\\p{Cc}@,;]+(,[^\\p{Cc}@,;]+@[^\\p{Cc}@,;]+)*+");
    private static final Pattern TOPIC_NAME = Pattern.compile("(?!\\.\\.?$)[\\w.-]{1,249}");
    private static final int LARGEST_INTEGER = 999_999_999;

    static final Type<String> TEXT = json("string");
    static final Type<String> ANY_SCALAR = json("string", "number", "boolean", "null");
    static final Type<String> NULL = json("null");
    static final Type<Boolean> FLAG = json("boolean").readBy(Type::flag);
    static final Type<Duration> DURATION =
            TEXT.with("pattern", "^[1-9][0-9]*[smhd]$").readBy(Durations::parse);
    static final Type<TableName> TABLE = TEXT.readBy(TableName::parse);
    static final Type<RowLimit> ROW_LIMIT = json("string", "integer").readBy(RowLimit::parse);
    static final Type<Arrival.Companion> COMPANION = TEXT.readBy(Arrival.Companion::parse);
    static final Type<String> ADDRESSES = TEXT.readBy(Type::addresses);
    static final Type<String> URL = TEXT.readBy(Type::url);
    static final Type<String> TOPIC = TEXT.readBy(Type::topic);
    static final Type<String> SECRET = TEXT.with("pattern", "^\\$\\{(env|file):[^}]+\\}$");

    static Type<String> of(Key.Shape shape) {
        return new Type<>(shape, text -> text);
    }

    /** Anything of these types of JSON Schema. */
    static Type<String> json(String... types) {
        return of(new Key.Plain(Map.of("type", types.length == 1 ? types[0] : List.of(types))));
    }

    static Type<Integer> integer(int least) {
        return json("integer").with("minimum", least).readBy(text -> wholeNumber(text, least, LARGEST_INTEGER));
    }

    static Type<Integer> integer(int least, int most) {
        return integer(least).with("maximum", most).readBy(text -> wholeNumber(text, least, most));
    }

    static Type<String> words(String... words) {
        List<String> known = List.of(words);
        return new Type<>(new Key.Plain(Map.of("enum", known)), text -> {
            if (!known.contains(text)) {
                throw new UsageException("'" + text + "' is not one of: " + String.join(", ", known));
            }
            return text;
        });
    }

    /** One of the constants, written in lower case. */
    @SafeVarargs
    static <E extends Enum<E>> Type<E> choice(E... constants) {
        Map<String, E> byWord = new LinkedHashMap<>();
        for (E constant : constants) {
            byWord.put(constant.name().toLowerCase(Locale.ROOT), constant);
        }
        Type<String> words = words(byWord.keySet().toArray(String[]::new));
        return words.readBy(words.parser.andThen(byWord::get));
    }

    /** A list of these, or a lone one. */
    Type<T> oneOrMore() {
        return new Type<>(new Key.ListOf(shape, true), parser);
    }

    Type<T> list() {
        return new Type<>(new Key.ListOf(shape, false), parser);
    }

    /** A map of these, under names that the user chooses. */
    Type<T> byName() {
        return new Type<>(new Key.MapOf(shape), parser);
    }

    /** The key's reader tells the two apart. The parser stays this one's. */
    Type<T> or(Type<?> other) {
        return new Type<>(new Key.Either(shape, other.shape), parser);
    }

    <U> Type<U> readBy(Function<String, U> other) {
        return new Type<>(shape, other);
    }

    /** Adds a keyword of JSON Schema to a plain type. The parser does not learn of it. */
    Type<T> with(String keyword, Object value) {
        Map<String, Object> keywords = new LinkedHashMap<>(((Key.Plain) shape).keywords());
        keywords.put(keyword, value);
        return new Type<>(new Key.Plain(keywords), parser);
    }

    private static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new UsageException("'" + text + "' is neither true nor false");
        };
    }

    private static int wholeNumber(String text, int least, int most) {
        String digits = text.replace("_", "");
        if (!digits.matches("-?\\d{1,9}") || Integer.parseInt(digits) < least || Integer.parseInt(digits) > most) {
            throw new UsageException("'" + text + "' is not a whole number from " + least + " to " + most);
        }
        return Integer.parseInt(digits);
    }

    private static String addresses(String written) {
        if (!ADDRESS_LIST.matcher(written).matches()) {
            throw new UsageException("'" + written + "' is not an e-mail address, or several with commas between them");
        }
        return written;
    }

    private static String url(String written) {
        if (!Settings.isReference(written) && !PLAIN_URL.matcher(written).matches()) {
            throw new UsageException(
                    "write an http or https URL or, if it holds a secret such as a user or a query, ${env:NAME} or ${file:PATH}");
        }
        return written;
    }

    private static String topic(String written) {
        if (!TOPIC_NAME.matcher(written).matches()) {
            throw new UsageException("'" + written
                    + "' cannot be a topic; use up to 249 letters, digits, dots, hyphens and underscores");
        }
        return written;
    }
}
