package io.lading.common.definition.yaml;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The declaration of a YAML key, from which the readers and the editors' schemas both work.
 *
 * @param parser reads its value, or each value of a list or of a map; refuses with a UsageException
 * @param description one sentence, without the default
 */
record Key<T>(String name, Shape shape, Function<String, T> parser, String description, IfAbsent ifAbsent) {
    /** What holds when the key is left out. */
    sealed interface IfAbsent {}

    /** What the key asks for is not done. */
    record Unset() implements IfAbsent {}

    /** It is read as if this had been written. */
    record Default(String written) implements IfAbsent {}

    /** A default that cannot be written as a value, in words. The code that uses the key works it out. */
    record Implied(String words) implements IfAbsent {}

    /** It is a problem, whose message shows the example. */
    record Required(String example) implements IfAbsent {}

    /** What an editor lets stand under a key. */
    sealed interface Shape {}

    /** A value with no declared parts, in the keywords of JSON Schema. */
    record Plain(Map<String, Object> keywords) implements Shape {}

    /** With {@code orLoneText}, one text may stand for a list of one. */
    record ListOf(Shape item, boolean orLoneText) implements Shape {}

    /** Values under names that the user chooses. */
    record MapOf(Shape value) implements Shape {}

    /** A value that has two forms. */
    record Either(Shape first, Shape second) implements Shape {}

    /** Values under declared keys. */
    record Mapping(String name, List<Key<?>> keys, List<Key<?>> exactlyOneOf, List<Key<?>> atLeastOneOf)
            implements Shape {}

    T parse(String written) {
        return parser.apply(written);
    }

    T defaultValue() {
        if (ifAbsent instanceof Default fallback) {
            return parse(fallback.written());
        }
        throw new IllegalStateException("'" + name + "' is declared without a default value");
    }

    /** For messages: "a, b and c". */
    static String listed(List<Key<?>> keys) {
        List<String> names = keys.stream().map(Key::name).toList();
        return String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.get(names.size() - 1);
    }
}
