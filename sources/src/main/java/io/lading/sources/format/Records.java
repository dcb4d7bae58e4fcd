package io.lading.sources.format;

import io.lading.common.convert.Spelling;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourceRow;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's rows as fields, before any header gives them names. */
interface Records extends AutoCloseable {
    int MOST_TITLE_ROWS = 100;

    /** One record, from the line on which it starts. */
    record Fields(long line, List<SourceRow.Value> values) {
        /** A view, so that asking for each field of a wide header does not copy them all. */
        List<String> texts() {
            return new AbstractList<>() {
                @Override
                public String get(int field) {
                    return values.get(field).text();
                }

                @Override
                public int size() {
                    return values.size();
                }
            };
        }

        int filled() {
            return (int)
                    values.stream().filter(value -> !value.text().isBlank()).count();
        }

        /** The number of fields up to the last that is not blank. */
        int reach() {
            int reach = values.size();
            while (reach > 0 && values.get(reach - 1).text().isBlank()) {
                reach--;
            }
            return reach;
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

        static Unclear ofQuotes(String file, long line) {
            return new Unclear(file + ", line " + line
                    + ": a quote is not closed, text follows a closing quote, or the row is over the limit of "
                    + FileContent.LONGEST_ROW_CHARS
                    + " characters. Inside quotes, write a quote twice. If the file writes it as \\\", set escape: backslash;"
                    + " if it uses no quoting, set quote: none.");
        }
    }

    /** A field without quotes. bcp writes empty text as a NUL, to tell it from NULL. */
    static SourceRow.Value plain(String text) {
        if (text.isEmpty()) {
            return SourceRow.Value.NULL;
        }
        return text.equals("\0") ? new SourceRow.Value("", Spelling.QUOTED) : new SourceRow.Value(text, Spelling.PLAIN);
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
