package io.lading.common.definition.yaml;

import static java.util.stream.Collectors.joining;

import io.lading.common.text.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Writes a file's JSON Schema from the declarations of its keys. */
final class SchemaWriter {
    private static final Set<String> ONE_ENTRY_A_LINE = Set.of("properties", "definitions");

    private final Map<String, Object> definitions = new TreeMap<>();

    private SchemaWriter() {}

    static String write(String description, Type<?> file) {
        SchemaWriter writer = new SchemaWriter();
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("$schema", "http://json-schema.org/draft-07/schema#");
        schema.put("$comment", "Generated from the declarations of the keys; see SchemaTest.");
        schema.put("description", description);
        schema.putAll(writer.mapping((Key.Mapping) file.shape()));
        schema.put("definitions", writer.definitions);
        return print("", schema, "") + "\n";
    }

    private Map<String, Object> mapping(Key.Mapping mapping) {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Key<?> key : mapping.keys()) {
            if (properties.put(key.name(), property(key)) != null) {
                throw new IllegalStateException("'" + key.name() + "' is declared twice in " + mapping.name());
            }
        }
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("type", "object");
        schema.put("additionalProperties", false);
        schema.put("properties", properties);
        schema.put(
                "required",
                mapping.keys().stream()
                        .filter(key -> key.ifAbsent() instanceof Key.Required)
                        .map(Key::name)
                        .toList());
        schema.put("oneOf", eachRequired(mapping.exactlyOneOf()));
        schema.put("anyOf", eachRequired(mapping.atLeastOneOf()));
        schema.values().removeIf(List.of()::equals);
        return schema;
    }

    private static List<?> eachRequired(List<Key<?>> keys) {
        return keys.stream().map(key -> Map.of("required", List.of(key.name()))).toList();
    }

    private Map<String, Object> property(Key<?> key) {
        String description = key.description();
        if (key.ifAbsent() instanceof Key.Default fallback) {
            description += " Default: " + fallback.written() + ".";
        } else if (key.ifAbsent() instanceof Key.Implied fallback) {
            description += " Default: " + fallback.words() + ".";
        }
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("description", description);
        schema.putAll(shape(key.shape()));
        return schema;
    }

    private Map<String, Object> shape(Key.Shape shape) {
        Map<String, Object> schema = new LinkedHashMap<>();
        if (shape instanceof Key.Plain plain) {
            schema.putAll(plain.keywords());
        } else if (shape instanceof Key.ListOf list) {
            schema.put("type", list.orLoneText() ? List.of("array", "string") : "array");
            schema.put("items", shape(list.item()));
        } else if (shape instanceof Key.MapOf map) {
            schema.put("type", "object");
            schema.put("additionalProperties", shape(map.value()));
        } else if (shape instanceof Key.Either either) {
            schema.put("anyOf", List.of(shape(either.first()), shape(either.second())));
        } else {
            schema.put("$ref", define((Key.Mapping) shape));
        }
        return schema;
    }

    private String define(Key.Mapping mapping) {
        Map<String, Object> schema = mapping(mapping);
        Object earlier = definitions.put(mapping.name(), schema);
        if (earlier != null && !earlier.equals(schema)) {
            throw new IllegalStateException("Two mappings are named " + mapping.name());
        }
        return "#/definitions/" + mapping.name();
    }

    /** A key takes one line, so that a new key is a small diff. */
    private static String print(String name, Object value, String indent) {
        if (value instanceof List<?> list) {
            return list.stream().map(item -> print("", item, indent)).collect(joining(", ", "[", "]"));
        }
        if (!(value instanceof Map<?, ?> map)) {
            return Json.write(value);
        }
        String inner = indent + "  ";
        List<String> entries = map.entrySet().stream()
                .map(entry ->
                        Json.write(entry.getKey()) + ": " + print(entry.getKey().toString(), entry.getValue(), inner))
                .toList();
        return ONE_ENTRY_A_LINE.contains(name) || map.containsKey("properties")
                ? "{\n" + inner + String.join(",\n" + inner, entries) + "\n" + indent + "}"
                : "{" + String.join(", ", entries) + "}";
    }
}
