package io.lading.sources.format;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.FileSource;
import io.lading.common.source.SourcePart;
import io.lading.sources.blob.Contents;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file's blank rows and its total are data if its control file counts them. Only a file that has such a row is read again to see. */
final class StatedCount {
    private static final Pattern ROWS = Pattern.compile("(?im)^rows=(\\d{1,18})$");

    private final Contents store;
    private final SourcePart file;
    private final FileSource source;
    private final Layout layout;
    private @Nullable Boolean isOfAll;

    StatedCount(Contents store, SourcePart file, FileSource source, Layout layout) {
        this.store = store;
        this.file = file;
        this.source = source;
        this.layout = layout;
    }

    boolean isOfEveryRow() {
        if (isOfAll == null) {
            Matcher stated = ROWS.matcher(requireNonNullElse(file.control(), ""));
            isOfAll = stated.find() && Long.parseLong(stated.group(1)) == rowsUnderHeader();
        }
        return isOfAll;
    }

    private long rowsUnderHeader() {
        long headerLine = layout.header() == null ? 0 : layout.header().line();
        long rows = 0;
        try (FileContent content = new FileContent(store, file.name());
                Records records = layout.cut().open(content, source)) {
            for (Records.Fields row = records.read(); row != null; row = records.read()) {
                rows += row.line() > headerLine ? 1 : 0;
            }
        }
        return rows;
    }
}
