package io.lading.sources.format;

import io.lading.common.definition.Column;
import io.lading.common.definition.FileSource;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourcePart;
import io.lading.sources.blob.BlobStore;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The one place that names the formats. */
public final class FileFormats {
    private FileFormats() {}

    /** A file's rows, with their values in the order of these columns. The reader fails at its end if the file has changed. */
    public static RowReader read(BlobStore store, SourcePart file, FileSource source, List<Column> columns) {
        if (source.formatOf(file.name()) == FileSource.Format.JSONL) {
            Supplier<RowReader> lines =
                    () -> over(store, file, content -> new JsonLines(content, file, source, columns));
            return new SettledRows(lines, file.name(), source, columns, false);
        }
        Layout layout = Layout.of(store, file.name(), source, columns);
        return new SettledRows(
                () -> rows(store, file, source, layout), file.name(), source, columns, layout.underline() != null);
    }

    static RowReader rows(BlobStore store, SourcePart file, FileSource source, Layout layout) {
        return over(store, file, content -> new TabularFile(content, layout, file, source));
    }

    private static RowReader over(BlobStore store, SourcePart file, Function<FileContent, RowReader> reader) {
        FileContent content = new FileContent(store, file.name());
        try {
            return reader.apply(content);
        } catch (RuntimeException e) {
            content.close();
            throw e;
        }
    }
}
