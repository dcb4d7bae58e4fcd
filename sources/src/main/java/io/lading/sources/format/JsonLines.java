package io.lading.sources.format;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.lading.common.definition.Column;
import io.lading.common.definition.FileSource;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourcePart;
import io.lading.common.source.SourceRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file with one JSON object on each line. */
final class JsonLines implements RowReader {
    private final SourcePart file;
    private final FileContent content;
    private final TextRows lines;
    private final JsonRows rows;
    private boolean hadLine;

    JsonLines(FileContent content, SourcePart file, FileSource source, List<Column> columns) {
        this.file = file;
        this.content = content;
        this.lines = new TextRows(content, source);
        this.rows = new JsonRows(columns);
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
        return rows.notes("line of " + file.name());
    }

    @Override
    public List<String> undeclared() {
        return rows.undeclared();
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
                    name
                            + " is one JSON document, while format: jsonl takes one object on each line. Set format: json and, if its array is inside an object, name that with 'rows'.");
        }
    }

    private SourceRow row(TextRows.TextRow line) {
        try {
            return rows.row(line.line(), JsonRows.JSON.readTree(line.text()), line::text);
        } catch (JsonProcessingException e) {
            return SourceRow.malformed(line.line(), line.text());
        }
    }
}
