package io.lading.sources.format;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.lading.common.definition.Column;
import io.lading.common.definition.FileSource;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourcePart;
import io.lading.common.source.SourceRow;
import io.lading.sources.blob.Contents;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A file that is one JSON document. Its rows are known by their places in the array, since a program often writes them all on one line. */
final class JsonDocument implements RowReader {
    private final SourcePart file;
    private final FileContent content;
    private final JsonElements elements;
    private final JsonRows rows;
    private long number;

    JsonDocument(FileContent content, SourcePart file, FileSource source, List<Column> columns) {
        this.file = file;
        this.content = content;
        this.elements = new JsonElements(content, source.encoding(), requireNonNullElse(source.rows(), ""));
        this.rows = new JsonRows(columns);
    }

    /** Whether a file that is named as JSON is one array, and not JSON Lines. */
    static boolean isArray(Contents store, String name, FileSource source) {
        try (FileContent content = new FileContent(store, name)) {
            char[] start = new char[100];
            return new String(start, 0, IOUtils.read(content.text(source.encoding()), start))
                    .stripLeading()
                    .startsWith("[");
        } catch (IOException e) {
            // Reading its lines says what is wrong.
            return false;
        }
    }

    @Override
    public @Nullable SourceRow next() {
        JsonNode element = elements.next();
        if (element == null) {
            content.requireUnchanged(file);
            return null;
        }
        return rows.row(++number, element, element::toString);
    }

    @Override
    public List<String> notes() {
        return rows.notes("row of " + file.name());
    }

    @Override
    public List<String> undeclared() {
        return rows.undeclared();
    }

    @Override
    public void close() {
        content.close();
    }
}
