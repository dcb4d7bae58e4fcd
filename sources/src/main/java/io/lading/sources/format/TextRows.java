package io.lading.sources.format;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.FileSource;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** A text file cut at its row ends. A line end in the row end matches LF, CRLF and the end of the file. */
final class TextRows {
    private final FileContent content;
    private final Charset encoding;
    private final BufferedReader text;
    /** The row end without its final line end. */
    private final String mark;

    private final boolean endsLine;
    private long nextLine = 1;

    record TextRow(long line, String text) {}

    TextRows(FileContent content, FileSource source) {
        String rowEnd = requireNonNullElse(source.rowEnd(), "\n");
        this.content = content;
        this.encoding = source.encoding();
        this.text = content.text(encoding);
        this.endsLine = rowEnd.endsWith("\n");
        this.mark = endsLine ? rowEnd.substring(0, rowEnd.length() - 1) : rowEnd;
    }

    /** Null at the end of the file. */
    @Nullable
    TextRow next() {
        long line = nextLine;
        StringBuilder row = new StringBuilder();
        try {
            for (int c = text.read(); c >= 0; c = text.read()) {
                nextLine += c == '\n' ? 1 : 0;
                if (!endsLine && row.isEmpty() && (c == '\r' || c == '\n') && mark.indexOf(c) < 0) {
                    line = nextLine;
                    continue;
                }
                row.append((char) c);
                if ((!endsLine || c == '\n') && dropEnd(row)) {
                    return new TextRow(line, row.toString());
                }
                if (row.length() > FileContent.LONGEST_ROW_CHARS) {
                    throw new Records.Unclear(content.name() + ", line " + line + ": the row is over the limit of "
                            + FileContent.LONGEST_ROW_CHARS + " characters. Check 'row_end'.");
                }
            }
        } catch (IOException e) {
            throw content.explain(e, encoding);
        }
        if (row.isEmpty()) {
            return null;
        }
        return new TextRow(
                line,
                endsWith(row, row.length(), mark) ? row.substring(0, row.length() - mark.length()) : row.toString());
    }

    private boolean dropEnd(StringBuilder row) {
        int end = !endsLine ? row.length() : row.length() - (endsWith(row, row.length(), "\r\n") ? 2 : 1);
        boolean ends = endsWith(row, end, mark);
        if (ends) {
            row.setLength(end - mark.length());
        }
        return ends;
    }

    private static boolean endsWith(StringBuilder row, int end, String suffix) {
        return end >= suffix.length()
                && row.substring(end - suffix.length(), end).equals(suffix);
    }
}
