package io.lading.sources.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.lading.common.convert.Guess;
import io.lading.common.convert.TypeGuess;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.error.UsageException;
import io.lading.common.source.SourceRow;
import io.lading.common.text.Json;
import io.lading.sources.blob.Contents;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/** The keys of a JSON file's objects as columns. Those of a nested object are columns too, under their paths. */
final class JsonSample {
    private final Map<String, TypeGuess> columns = new LinkedHashMap<>();
    private final Set<String> objects = new HashSet<>();
    private final Set<String> others = new HashSet<>();

    private JsonSample() {}

    /** By its name, or by a first line that starts an object. */
    static boolean isFor(Contents store, String name, FileSource source) {
        if (source.formatOf(name) != FileSource.Format.CSV || source.separator() != null) {
            return source.formatOf(name) == FileSource.Format.JSONL;
        }
        try (FileContent content = new FileContent(store, name)) {
            char[] start = new char[100];
            int length = IOUtils.read(content.text(source.encoding()), start);
            return new String(start, 0, length).matches("(?s)\\s*(\\[\\s*)?\\{\\s*\".*");
        } catch (IOException e) {
            // Reading it as a table says what is wrong.
            return false;
        }
    }

    static Sample of(Contents store, String name, FileSource source) {
        Optional<String> array = arrayOf(store, name, source);
        if (array.isPresent()) {
            return ofDocument(store, name, source, array.get());
        }
        JsonSample sample = new JsonSample();
        Misfits misfits = new Misfits();
        try (FileContent content = new FileContent(store, name)) {
            TextRows lines = new TextRows(content, source);
            for (TextRows.TextRow line = lines.next(); line != null; line = lines.next()) {
                if (!line.text().isBlank()) {
                    if (misfits.rows() == 0) {
                        JsonLines.refuseDocument(name, line.text());
                    }
                    misfits.count(line.line(), sample.takes(line.text()));
                }
            }
        }
        return sample.guess(
                name, source.formatOf(name) == FileSource.Format.JSONL ? List.of() : List.of("format: jsonl"), misfits);
    }

    /** The path of the first array of objects, if the file is one document and not an object on each line. */
    private static Optional<String> arrayOf(Contents store, String name, FileSource source) {
        try (FileContent content = new FileContent(store, name);
                JsonParser parser = JsonRows.JSON.createParser(content.text(source.encoding()))) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                return Optional.of("");
            }
            String path = null;
            for (JsonToken token = parser.currentToken();
                    token != null && !parser.getParsingContext().inRoot();
                    token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT
                        && path == null
                        && parser.getParsingContext().getParent().inArray()) {
                    path = parser.getParsingContext()
                            .getParent()
                            .getParent()
                            .pathAsPointer()
                            .toString()
                            .substring(1)
                            .replace('/', '.');
                }
            }
            return Optional.ofNullable(
                    parser.nextToken() == null && !name.matches("(?i).*\\.(jsonl|ndjson)(\\.gz)?") ? path : null);
        } catch (IOException e) {
            // Reading its lines says what is wrong.
            return Optional.empty();
        }
    }

    private static Sample ofDocument(Contents store, String name, FileSource source, String path) {
        JsonSample sample = new JsonSample();
        Misfits misfits = new Misfits();
        try (FileContent content = new FileContent(store, name)) {
            JsonElements elements = new JsonElements(content, source.encoding(), path);
            for (JsonNode row = elements.next(); row != null; row = elements.next()) {
                misfits.count(misfits.rows() + 1, sample.takes(row));
            }
        }
        return sample.guess(name, List.of(path.isEmpty() ? "format: json" : "rows: " + Json.write(path)), misfits);
    }

    private Sample guess(String name, List<String> settings, Misfits misfits) {
        List<String> remarks = misfits.remarks(name, "no JSON object", "Correct the file.");
        columns.keySet().removeIf(path -> objects.contains(path) && !others.contains(path));
        if (columns.isEmpty()) {
            throw new UsageException(name + " is empty.");
        }
        return new Sample(
                settings,
                columns.entrySet().stream()
                        .map(column -> new Sample.Field(
                                column.getKey(),
                                0,
                                objects.contains(column.getKey())
                                        ? new Guess("text", List.of(), null)
                                        : column.getValue().guess(Set.of())))
                        .toList(),
                remarks);
    }

    private boolean takes(String line) {
        try {
            return takes(JsonRows.JSON.readTree(line));
        } catch (JsonProcessingException e) {
            return false;
        }
    }

    private boolean takes(JsonNode row) {
        see("", row);
        return row.isObject() && !row.isEmpty();
    }

    private void see(String prefix, JsonNode object) {
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            String path = prefix + field.getKey();
            JsonNode node = field.getValue();
            // Keys that are data, such as ids, would have no end.
            if (columns.size() - objects.size() > Load.MOST_COLUMNS || objects.size() > Load.MOST_COLUMNS) {
                throw new UsageException(
                        "The file has more than " + Load.MOST_COLUMNS + " keys, which is the most that a load takes.");
            }
            TypeGuess type = columns.computeIfAbsent(path, unknown -> new TypeGuess());
            if (node.isObject()) {
                objects.add(path);
                see(path + ".", node);
            } else if (!node.isNull()) {
                others.add(path);
                SourceRow.Value value = JsonRows.value(node);
                type.see(value.text(), value.spelling());
            }
        }
    }
}
