package io.lading.sources.format;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.lading.common.convert.Guess;
import io.lading.common.convert.TypeGuess;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.error.UsageException;
import io.lading.common.source.SourceRow;
import io.lading.sources.blob.BlobStore;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/** The keys of a JSON Lines file as columns. Those of a nested object are columns too, under their paths. */
final class JsonSample {
    private final Map<String, TypeGuess> columns = new LinkedHashMap<>();
    private final Set<String> objects = new HashSet<>();
    private final Set<String> others = new HashSet<>();

    private JsonSample() {}

    /** By its name, or by a first line that starts an object. */
    static boolean isFor(BlobStore store, String name, FileSource source) {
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

    static Sample of(BlobStore store, String name, FileSource source) {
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
        List<String> remarks = misfits.remarks(name, "no JSON object", "Correct the file.");
        sample.columns.keySet().removeIf(path -> sample.objects.contains(path) && !sample.others.contains(path));
        if (sample.columns.isEmpty()) {
            throw new UsageException(name + " is empty.");
        }
        return new Sample(
                source.formatOf(name) == FileSource.Format.JSONL ? List.of() : List.of("format: jsonl"),
                sample.columns.entrySet().stream()
                        .map(column -> new Sample.Field(
                                column.getKey(),
                                0,
                                sample.objects.contains(column.getKey())
                                        ? new Guess("text", List.of(), null)
                                        : column.getValue().guess(Set.of())))
                        .toList(),
                remarks);
    }

    private boolean takes(String line) {
        try {
            JsonNode row = JsonLines.JSON.readTree(line);
            see("", row);
            return row.isObject() && !row.isEmpty();
        } catch (JsonProcessingException e) {
            return false;
        }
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
                SourceRow.Value value = JsonLines.value(node);
                type.see(value.text(), value.spelling());
            }
        }
    }
}
