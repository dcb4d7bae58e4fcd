package io.lading.sources.format;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.lading.common.convert.Spelling;
import io.lading.common.definition.FileSource;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourceRow;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A delimited file's records, under one separator. */
final class CsvRecords implements Records {
    /** A noncharacter, for files in which a quote is only data. */
    private static final char NO_QUOTE = '\uFFFF';

    private final FileContent content;
    private final FileSource source;
    private final Collector collector;
    private final Iterator<Fields> records;

    CsvRecords(FileContent content, FileSource source, String separator) {
        this.content = content;
        this.source = source;
        this.collector = new Collector(source.quoted());
        this.records = CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(source.quoted() ? '"' : NO_QUOTE)
                .trimWhitespacesAroundQuotes(source.quoted() && !separator.isBlank())
                .allowUnclosedQuote(false)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(FileContent.LONGEST_ROW_CHARS)
                .build(collector, content.text(source.encoding()))
                .iterator();
    }

    @Override
    public @Nullable Fields read() {
        try {
            return records.hasNext() ? records.next() : null;
        } catch (UncheckedIOException e) {
            throw content.explain(requireNonNull(e.getCause()), source.encoding());
        } catch (CsvParseException e) {
            // The library wraps whatever the stream throws.
            throw e.getCause() instanceof LadingException known
                    ? known
                    : Unclear.ofQuotes(content.name(), collector.line);
        }
    }

    private static final class Collector extends AbstractBaseCsvCallbackHandler<Fields> {
        private final boolean knowsQuotes;
        private List<SourceRow.Value> values = List.of();
        private long line;
        private int chars;

        Collector(boolean knowsQuotes) {
            this.knowsQuotes = knowsQuotes;
        }

        @Override
        protected void handleBegin(long startingLine) {
            values = new ArrayList<>(values.size());
            line = startingLine;
            chars = 0;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean isQuoted) {
            chars += length + 1;
            if (chars > FileContent.LONGEST_ROW_CHARS) {
                throw new CsvParseException("record too long");
            }
            String text = new String(buffer, offset, length);
            values.add(isQuoted ? new SourceRow.Value(text, Spelling.QUOTED) : unquoted(text));
        }

        /** Banks write ="007" to keep a spreadsheet from dropping the zeros. As data, it would have been quoted. */
        private SourceRow.Value unquoted(String text) {
            return knowsQuotes && text.startsWith("=\"") && text.indexOf('"', 2) == text.length() - 1
                    ? new SourceRow.Value(text.substring(2, text.length() - 1), Spelling.QUOTED)
                    : Records.plain(text);
        }

        @Override
        protected Fields buildRecord() {
            // An empty line is one empty field.
            return new Fields(line, values.isEmpty() ? List.of(SourceRow.Value.NULL) : values);
        }
    }
}
