package io.lading.sources.format;

import io.lading.common.convert.Spelling;
import io.lading.common.source.SourceRow;

/** How databases' tools write NULL. In quotes, either is text. */
final class NullWords {
    static final String ESCAPED = "\\N";

    private NullWords() {}

    static boolean isWord(SourceRow.Value value) {
        return value.spelling() == Spelling.PLAIN && value.text().strip().equals("NULL");
    }

    static boolean isEscaped(SourceRow.Value value) {
        return value.spelling() == Spelling.PLAIN && value.text().equals(ESCAPED);
    }
}
