package io.lading.worker.source.file;

import io.lading.common.convert.Spelling;
import io.lading.common.definition.FileSource;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.worker.source.SourceRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's rows as fields, before any header gives them names. */
interface Records extends AutoCloseable {

    /** One record, from the line on which it starts. */
    record Fields(long line, List<SourceRow.Value> values) {
        List<String> texts() {
            return values.stream().map(SourceRow.Value::text).toList();
        }

        /** A lone "" is how a file of one column holds empty text. */
        boolean isBlank() {
            for (SourceRow.Value value : values) {
                if (!value.text().isBlank()) {
                    return false;
                }
            }
            return values.size() != 1 || values.get(0).spelling() == Spelling.PLAIN;
        }
    }

    /** Marks that leave it unclear where the records end. */
    final class Unclear extends LadingException {
        Unclear(String message) {
            super(ErrorCode.SOURCE_MALFORMED, message);
        }
    }

    static Records of(FileContent content, FileSource source, String separator) {
        FileSource.Format format = source.formatOf(content.name());
        if (format == FileSource.Format.XLSX) {
            return new SheetRecords(content, source.sheet());
        }
        return format == FileSource.Format.FIXED || source.rowEnd() != null
                ? new CutRecords(content, source, separator)
                : new CsvRecords(content, source, separator);
    }

    /** Null at the end of the file. */
    @Nullable
    Fields read();

    default @Nullable Fields nextFilled() {
        Fields fields = read();
        while (fields != null && fields.isBlank()) {
            fields = read();
        }
        return fields;
    }

    @Override
    default void close() {}
}
