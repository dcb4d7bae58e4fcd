package io.lading.sources.format;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.lading.common.convert.Spelling;
import io.lading.common.definition.Column;
import io.lading.common.definition.FileSource;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourcePart;
import io.lading.common.source.SourceRow;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file with one JSON object on each line. */
final class JsonLines implements RowReader {
    static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();
    private static final int MOST_NAMES = 50;
    private static final int LARGEST_PLAIN_SCALE = 100;

    private final SourcePart file;
    private final FileContent content;
    private final TextRows lines;
    private final List<String> wanted;
    private final Set<String> neverSeen;
    private final Set<String> undeclared = new LinkedHashSet<>();
    private boolean hadObject;
    private boolean hadLine;

    JsonLines(FileContent content, SourcePart file, FileSource source, List<Column> columns) {
        this.file = file;
        this.content = content;
        this.lines = new TextRows(content, source);
        this.wanted = columns.stream().map(Column::header).toList();
        this.neverSeen = new LinkedHashSet<>(wanted);
    }

    @Override
    public @Nullable SourceRow next() {
        for (TextRows.TextRow line = lines.next(); line != null; line = lines.next()) {
            if (!line.text().isBlank()) {
                if (!hadLine) {
                    refuseDocument(file.name(), line.text());
                }
                hadLine = true;
                return row(line);
            }
        }
        content.requireUnchanged(file);
        return null;
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(TabularFile.undeclaredNote(undeclared));
        if (hadObject && !neverSeen.isEmpty()) {
            notes.add("In no line of " + file.name() + ", so NULL: " + String.join(", ", neverSeen) + ".");
        }
        return notes;
    }

    @Override
    public List<String> undeclared() {
        return List.copyOf(undeclared);
    }

    @Override
    public void close() {
        content.close();
    }

    /** By its first line. */
    static void refuseDocument(String name, String line) {
        if (line.strip().equals("{") || line.strip().startsWith("[")) {
            throw new LadingException(
                    ErrorCode.SOURCE_MALFORMED,
                    name + " is one JSON document, while format: jsonl takes one object on each line."
                            + " Write it so; for an array, jq -c '.[]' does that.");
        }
    }

    private SourceRow row(TextRows.TextRow line) {
        JsonNode object;
        try {
            object = JSON.readTree(line.text());
        } catch (JsonProcessingException e) {
            return SourceRow.malformed(line.line(), line.text());
        }
        if (!object.isObject()) {
            return SourceRow.malformed(line.line(), line.text());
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
            values.add(found == null || found.isNull() ? SourceRow.Value.NULL : value(found));
        }
        unused.stream().limit(Math.max(0, MOST_NAMES - undeclared.size())).forEach(undeclared::add);
        boolean hasDeclaredKey = unused.size() < object.size();
        return hasDeclaredKey ? SourceRow.of(line.line(), values) : SourceRow.malformed(line.line(), line.text());
    }

    /** By its exact name, as a header would match, or as a path with dots. */
    private static @Nullable JsonNode find(JsonNode object, String path, Set<String> unused) {
        if (object.has(path)) {
            unused.remove(path);
            return object.get(path);
        }
        String normal = Column.normalize(path);
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            String name = Column.normalize(field.getKey());
            if (normal.equals(name) || normal.startsWith(name + ".")) {
                unused.remove(field.getKey());
                return normal.equals(name)
                        ? field.getValue()
                        : find(field.getValue(), normal.substring(name.length() + 1), new HashSet<>());
            }
        }
        return null;
    }

    static SourceRow.Value value(JsonNode node) {
        if (node.isNumber()) {
            BigDecimal number = node.decimalValue();
            return new SourceRow.Value(
                    Math.abs((long) number.scale()) > LARGEST_PLAIN_SCALE ? number.toString() : number.toPlainString(),
                    Spelling.TYPED);
        }
        return new SourceRow.Value(node.isContainerNode() ? node.toString() : node.asText(), Spelling.QUOTED);
    }
}
