package io.lading.sources.format;

import io.lading.common.convert.Spelling;
import io.lading.common.definition.FileSource;
import io.lading.common.source.SourceRow;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of a delimited file with backslash escapes, as MySQL and PostgreSQL's COPY write them. FastCSV knows none. */
final class EscapedRecords implements Records {
    private static final int END = -1;
    private static final String LETTERS = "0bfnrtvZ";
    private static final String MEANINGS = "\0\b\f\n\r\t\013\032";

    private final FileContent content;
    private final FileSource source;
    private final String separator;
    private final BufferedReader text;
    private long line = 1;
    private long firstLine;
    private int chars;
    private boolean rowHasEnded;

    EscapedRecords(FileContent content, FileSource source, String separator) {
        this.content = content;
        this.source = source;
        this.separator = separator;
        this.text = content.text(source.encoding());
    }

    @Override
    public @Nullable Fields read() {
        try {
            if (isAtEnd()) {
                return null;
            }
            firstLine = line;
            chars = 0;
            rowHasEnded = false;
            List<SourceRow.Value> values = new ArrayList<>();
            while (!rowHasEnded) {
                values.add(source.quoted() && takes("\"") ? quoted() : unquoted());
            }
            return new Fields(firstLine, values);
        } catch (IOException e) {
            throw content.explain(e, source.encoding());
        }
    }

    private SourceRow.Value quoted() throws IOException {
        StringBuilder field = new StringBuilder();
        for (int c = next(); c != '"' || takes("\""); c = next()) {
            field.append(c == '\\' ? meaning(next()) : present(c));
        }
        if (!endsField()) {
            throw unclear();
        }
        return new SourceRow.Value(field.toString(), Spelling.QUOTED);
    }

    private SourceRow.Value unquoted() throws IOException {
        StringBuilder field = new StringBuilder();
        boolean isEscaped = takes("\\N");
        if (isEscaped) {
            if (endsField()) {
                return SourceRow.Value.NULL;
            }
            field.append('N');
        }
        while (!endsField()) {
            int c = next();
            isEscaped |= c == '\\';
            field.append(c == '\\' ? meaning(next()) : (char) c);
        }
        // What was worth an escape is no padding.
        return isEscaped ? new SourceRow.Value(field.toString(), Spelling.QUOTED) : Records.plain(field.toString());
    }

    private boolean endsField() throws IOException {
        if (takes(separator)) {
            return true;
        }
        rowHasEnded = takes("\n") || takes("\r\n") || isAtEnd();
        line += rowHasEnded ? 1 : 0;
        return rowHasEnded;
    }

    private char meaning(int escaped) {
        int letter = LETTERS.indexOf(present(escaped));
        return letter < 0 ? (char) escaped : MEANINGS.charAt(letter);
    }

    private char present(int c) {
        if (c == END) {
            throw unclear();
        }
        return (char) c;
    }

    private int next() throws IOException {
        count(1);
        int c = text.read();
        line += c == '\n' ? 1 : 0;
        return c;
    }

    /** Passes over these characters if they come next. */
    private boolean takes(String expected) throws IOException {
        text.mark(expected.length());
        for (int i = 0; i < expected.length(); i++) {
            if (text.read() != expected.charAt(i)) {
                text.reset();
                return false;
            }
        }
        count(expected.length());
        return true;
    }

    private boolean isAtEnd() throws IOException {
        text.mark(1);
        boolean isAtEnd = text.read() == END;
        text.reset();
        return isAtEnd;
    }

    private void count(int more) {
        chars += more;
        if (chars > FileContent.LONGEST_ROW_CHARS) {
            throw unclear();
        }
    }

    private Unclear unclear() {
        return new Unclear(content.name() + ", line " + firstLine
                + ": a quote is not closed, text follows a closing quote, the file ends in a backslash, or the row is over the limit of "
                + FileContent.LONGEST_ROW_CHARS
                + " characters. Check 'escape'; if the file uses no quoting, set quote: none.");
    }
}
