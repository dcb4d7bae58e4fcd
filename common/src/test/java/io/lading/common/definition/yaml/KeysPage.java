package io.lading.common.definition.yaml;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the manual's page of keys from their declarations. */
final class KeysPage {
    private static final String OPENING = """
            # Keys

            <!-- Generated from the declarations of the keys; see SchemaTest. -->

            ```yaml
            pipeline: nightly                 # a key of the pipeline's file
            loads:
              items:                          # a name that you choose
                from: {files: inbox/*.csv}    # its keys are under "loads: from"
                columns: {id: int not null}
                into: {table: dw.items, mode: merge, key: [id]}
            ```

            This page lists every key of [a pipeline's file](#a-pipelines-file), of [lading.yaml](#ladingyaml) and of
            [test.yaml](#testyaml), with its default. Each heading names the keys that lead to its table. Where the default is
            blank, what the key asks for is not done unless you write it. A duration is written as `30s`, `5m`, `2h` or `7d`.
            A flag is `true` or `false`. A secret is written as a reference, `${env:NAME}` or `${file:PATH}`.
            """;

    private static final Map<String, String> JSON_TYPES = Map.of(
            "string", "text",
            "integer", "a whole number",
            "number", "a number",
            "boolean", "a flag",
            "null", "nothing",
            "array", "a list",
            "object", "a mapping");

    /** A key or a mapping that stands in several places is described in the first. */
    private final Map<Key<?>, String> headingOfKey = new IdentityHashMap<>();

    private final Map<String, String> headingOfMapping = new HashMap<>();
    private final Map<String, Key.Mapping> sections = new LinkedHashMap<>();

    private KeysPage() {}

    static String write(Type<?> pipeline, Type<?> resources, Type<?> test) {
        KeysPage page = new KeysPage();
        page.place("A pipeline's file", "", (Key.Mapping) pipeline.shape());
        page.place("lading.yaml", "", (Key.Mapping) resources.shape());
        page.place("test.yaml", "", (Key.Mapping) test.shape());
        return OPENING + page.sections.keySet().stream().map(page::section).collect(joining());
    }

    /** The largest mappings come first, so that a key which loads share with others is described for loads. */
    private void place(String heading, String path, Key.Mapping mapping) {
        sections.put(heading, mapping);
        mapping.keys().forEach(key -> headingOfKey.putIfAbsent(key, heading));
        List<Map.Entry<String, Key.Mapping>> inner = new ArrayList<>();
        for (Key<?> key : mapping.keys()) {
            mappingsIn(key.shape())
                    .filter(each -> headingOfMapping.putIfAbsent(each.name(), path + key.name()) == null)
                    .forEach(each -> inner.add(Map.entry(path + key.name(), each)));
        }
        inner.sort(Comparator.comparing(each -> -each.getValue().keys().size()));
        inner.forEach(each -> place(each.getKey(), each.getKey() + ": ", each.getValue()));
    }

    private String section(String heading) {
        Key.Mapping mapping = sections.get(heading);
        Map<String, List<Key<?>>> byHeading =
                mapping.keys().stream().collect(groupingBy(headingOfKey::get, LinkedHashMap::new, toList()));
        StringBuilder text = new StringBuilder(heading.matches(".*(\\.yaml|'s file)") ? "\n## " : "\n### ");
        text.append(heading).append('\n');
        if (!mapping.exactlyOneOf().isEmpty()) {
            text.append("\nIt needs exactly one of " + names(mapping.exactlyOneOf()) + ".\n");
        }
        if (!mapping.atLeastOneOf().isEmpty()) {
            text.append("\nIt needs at least one of " + names(mapping.atLeastOneOf()) + ".\n");
        }
        List<Key<?>> own = byHeading.remove(heading);
        if (own != null) {
            text.append("\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n");
            own.forEach(key -> text.append("| `%s` | %s | %s | %s |\n"
                    .formatted(key.name(), takes(key.shape()), fallback(key), plain(key.description()))));
        }
        byHeading.forEach((other, keys) -> text.append((own == null ? "\nIt takes " : "\nIt also takes ") + names(keys)
                + ", as described under " + link(other, other) + ".\n"));
        return text.toString();
    }

    private String takes(Key.Shape shape) {
        if (shape instanceof Key.Mapping mapping) {
            return link("keys", headingOfMapping.get(mapping.name()));
        }
        if (shape instanceof Key.Either either) {
            return takes(either.first()) + ", or " + takes(either.second());
        }
        if (shape instanceof Key.ListOf list) {
            return list.orLoneText() ? takes(list.item()) + ", or a list" : "a list, each item " + takes(list.item());
        }
        if (shape instanceof Key.MapOf map) {
            return "names, each with " + takes(map.value());
        }
        return takes((Key.Plain) shape);
    }

    private static String takes(Key.Plain plain) {
        Map<Key.Shape, String> named = Map.of(
                Type.DURATION.shape(),
                "a duration",
                Type.SECRET.shape(),
                "a secret",
                Type.ANY_SCALAR.shape(),
                "a value");
        Map<String, Object> keywords = plain.keywords();
        if (named.containsKey(plain)) {
            return named.get(plain);
        }
        if (keywords.get("enum") instanceof List<?> words) {
            return listed(words.stream().map(word -> "`" + word + "`").toList(), " or ");
        }
        List<?> types = keywords.get("type") instanceof List<?> several ? several : List.of(keywords.get("type"));
        return listed(types.stream().map(JSON_TYPES::get).toList(), " or ")
                + (keywords.containsKey("minimum") ? " from " + keywords.get("minimum") : "")
                + (keywords.containsKey("maximum") ? " to " + keywords.get("maximum") : "");
    }

    private static String fallback(Key<?> key) {
        if (key.ifAbsent() instanceof Key.Default fallback) {
            return "`" + fallback.written() + "`";
        }
        if (key.ifAbsent() instanceof Key.Implied fallback) {
            return plain(fallback.words());
        }
        return key.ifAbsent() instanceof Key.Required ? "**required**" : "";
    }

    private static Stream<Key.Mapping> mappingsIn(Key.Shape shape) {
        if (shape instanceof Key.Either either) {
            return Stream.concat(mappingsIn(either.first()), mappingsIn(either.second()));
        }
        if (shape instanceof Key.ListOf list) {
            return mappingsIn(list.item());
        }
        if (shape instanceof Key.MapOf map) {
            return mappingsIn(map.value());
        }
        return shape instanceof Key.Mapping mapping ? Stream.of(mapping) : Stream.empty();
    }

    private static String names(List<Key<?>> keys) {
        return listed(keys.stream().map(key -> "`" + key.name() + "`").toList(), " and ");
    }

    private static String listed(List<String> words, String beforeLast) {
        int last = words.size() - 1;
        return (last == 0 ? "" : String.join(", ", words.subList(0, last)) + beforeLast) + words.get(last);
    }

    private static String link(String text, String heading) {
        return "[" + text + "](#"
                + heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w ]", "").replace(' ', '-') + ")";
    }

    /** Keeps Markdown from reading a cell's stars, dollars and bars. */
    private static String plain(String text) {
        return text.replaceAll("[*$|<]", "\\\\$0");
    }
}
