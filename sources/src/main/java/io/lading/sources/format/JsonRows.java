package io.lading.sources.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.lading.common.convert.Spelling;
import io.lading.common.definition.Column;
import io.lading.common.source.SourceRow;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes rows of JSON objects, and notes the keys that they have too few or too many of. */
public final class JsonRows {
    /** It keeps numbers exact. */
    public static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();
    /** For one value among others. */
    public static final ObjectReader ELEMENTS = JSON.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private static final int MOST_NAMES = 50;
    private static final int MOST_KNOWN_KEYS = 2000;
    private static final int LARGEST_PLAIN_SCALE = 100;

    private final List<String> wanted;
    private final Set<String> neverSeen;
    private final Set<String> undeclared = new LinkedHashSet<>();
    /** Rows share their keys, and normalizing one is slow. */
    private final Map<String, String> normalNames = new HashMap<>();

    private boolean hadObject;

    public JsonRows(List<Column> columns) {
        this.wanted = columns.stream().map(Column::header).toList();
        this.neverSeen = new LinkedHashSet<>(wanted);
    }

    /** The text is kept of a value that is no row. */
    public SourceRow row(long line, JsonNode object, Supplier<String> text) {
        if (!object.isObject()) {
            return SourceRow.malformed(line, text.get());
        }
        hadObject = true;
        Set<String> unused = new LinkedHashSet<>();
        object.fieldNames().forEachRemaining(unused::add);
        List<SourceRow.Value> values = new ArrayList<>();
        for (String path : wanted) {
            JsonNode found = find(object, path, unused);
            if (found != null) {
                neverSeen.remove(path);
            }
            values.add(value(found));
        }
        unused.stream().limit(Math.max(0, MOST_NAMES - undeclared.size())).forEach(undeclared::add);
        boolean hasDeclaredKey = unused.size() < object.size();
        return hasDeclaredKey ? SourceRow.of(line, values) : SourceRow.malformed(line, text.get());
    }

    /** It takes what the rows are called, as in "line of a.jsonl". */
    public List<String> notes(String rows) {
        List<String> notes = new ArrayList<>(TabularFile.undeclaredNote(undeclared));
        if (hadObject && !neverSeen.isEmpty()) {
            notes.add("In no " + rows + ", so NULL: " + String.join(", ", neverSeen) + ".");
        }
        return notes;
    }

    public List<String> undeclared() {
        return List.copyOf(undeclared);
    }

    /** What is left of a path with dots after this key; null if it does not lead through it. A key may have dots itself. */
    public static @Nullable String after(String key, String path) {
        return path.equals(key) ? "" : path.startsWith(key + ".") ? path.substring(key.length() + 1) : null;
    }

    /** Moves from the start of a value to that of the one at the path. False if there is none. */
    public static boolean seek(JsonParser parser, String path) throws IOException {
        if (path.isEmpty() || parser.currentToken() != JsonToken.START_OBJECT) {
            return path.isEmpty();
        }
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            String rest = after(key, path);
            if (rest != null && (rest.isEmpty() || parser.currentToken() == JsonToken.START_OBJECT)) {
                if (seek(parser, rest)) {
                    return true;
                }
            } else {
                parser.skipChildren();
            }
        }
        return false;
    }

    /** By its exact name, as a header would match, or as a path with dots. */
    @Nullable
    JsonNode find(JsonNode object, String path, Set<String> unused) {
        if (object.has(path)) {
            unused.remove(path);
            return object.get(path);
        }
        String normal = normal(path);
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            String rest = after(normal(field.getKey()), normal);
            if (rest != null) {
                unused.remove(field.getKey());
                return rest.isEmpty() ? field.getValue() : find(field.getValue(), rest, new HashSet<>());
            }
        }
        return null;
    }

    static SourceRow.Value value(@Nullable JsonNode node) {
        if (node == null || node.isNull()) {
            return SourceRow.Value.NULL;
        }
        if (node.isNumber()) {
            BigDecimal number = node.decimalValue();
            return new SourceRow.Value(
                    Math.abs((long) number.scale()) > LARGEST_PLAIN_SCALE ? number.toString() : number.toPlainString(),
                    Spelling.TYPED);
        }
        return new SourceRow.Value(node.isContainerNode() ? node.toString() : node.asText(), Spelling.QUOTED);
    }

    private String normal(String name) {
        if (normalNames.size() > MOST_KNOWN_KEYS) {
            normalNames.clear();
        }
        return normalNames.computeIfAbsent(name, Column::normalize);
    }
}
