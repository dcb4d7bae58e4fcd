package io.lading.sources.format;

import io.lading.common.convert.Spelling;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourceRow;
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
