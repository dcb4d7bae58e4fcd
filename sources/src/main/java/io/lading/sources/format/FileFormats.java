package io.lading.sources.format;

import io.lading.common.definition.Column;
import io.lading.common.definition.FileSource;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourcePart;
import io.lading.sources.blob.Contents;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/** The one place that names the formats. */
public final class FileFormats {
    private FileFormats() {}

    /**
     * A file's rows, with their values in the order of these columns. The reader fails at its end if the file has changed.
     *
     * @param areOwn whether the columns are those of the load's files, of which one may lack some
     */
    public static RowReader read(
            Contents store, SourcePart file, FileSource source, List<Column> columns, boolean areOwn) {
        if (!ZipMembers.isArchive(file.name())) {
            return plain(store, file, source, columns, areOwn);
        }
        ZipMembers archive = new ZipMembers(store, file.name(), file, source);
        if (archive.isWorkbook()) {
            archive.close();
            return plain(store, file, source, columns, areOwn);
        }
        return new ZipRows(archive, member -> plain(archive, SourcePart.named(member), source, columns, areOwn));
    }

    /** A name that ends in .json leaves open whether it is a document. */
    static FileSource.Format formatOf(Contents store, String name, FileSource source) {
        FileSource.Format format = source.formatOf(name);
        return format == FileSource.Format.JSONL && source.format() == null && JsonDocument.isArray(store, name, source)
                ? FileSource.Format.JSON
                : format;
    }

    private static RowReader plain(
            Contents store, SourcePart file, FileSource source, List<Column> columns, boolean areOwn) {
        FileSource.Format format = formatOf(store, file.name(), source);
        if (format == FileSource.Format.PARQUET) {
            return new ParquetRows(new ParquetFile(store, file.name(), file), columns, areOwn);
        }
        if (!format.isLaidOut()) {
            Supplier<RowReader> objects = () -> over(
                    store,
                    file,
                    content -> format == FileSource.Format.JSON
                            ? new JsonDocument(content, file, source, columns)
                            : new JsonLines(content, file, source, columns));
            return new SettledRows(objects, file.name(), source, columns, false, () -> true);
        }
        Layout layout = Layout.of(store, file.name(), source, columns);
        StatedCount stated = new StatedCount(store, file, source, layout);
        return new SettledRows(
                () -> rows(store, file, source, layout, stated::isOfEveryRow),
                file.name(),
                source,
                columns,
                layout.underline() != null,
                stated::isOfEveryRow);
    }

    static RowReader rows(
            Contents store, SourcePart file, FileSource source, Layout layout, BooleanSupplier takesEveryRow) {
        return over(store, file, content -> new TabularFile(content, layout, file, source, takesEveryRow));
    }

    private static RowReader over(Contents store, SourcePart file, Function<FileContent, RowReader> reader) {
        FileContent content = new FileContent(store, file.name());
        try {
            return reader.apply(content);
        } catch (RuntimeException e) {
            content.close();
            throw e;
        }
    }
}
