package io.lading.sources.format;

import io.lading.common.definition.Column;
import io.lading.common.definition.FileSource;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourcePart;
import io.lading.sources.blob.BlobStore;
import java.util.List;

/** The one place that names the formats. */
public final class FileFormats {
    private FileFormats() {}

    /** A file's rows, with their values in the order of these columns. The reader fails at its end if the file has changed. */
    public static RowReader read(BlobStore store, SourcePart file, FileSource source, List<Column> columns) {
        FileContent content = new FileContent(store, file.name());
        try {
            return switch (source.formatOf(file.name())) {
                case JSONL -> new JsonLines(content, file, source, columns);
                case CSV, FIXED, XLSX ->
                    new TabularFile(content, Layout.of(store, file.name(), source, columns), file, source);
            };
        } catch (RuntimeException e) {
            content.close();
            throw e;
        }
    }
}
