package io.lading.sources.format;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.lading.common.convert.Spelling;
import io.lading.common.definition.FileSource;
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
    private final Collector collector = new Collector();
    private final Iterator<Fields> records;

    CsvRecords(FileContent content, FileSource source, String separator) {
        this.content = content;
        this.source = source;
        this.records = CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(source.quoted() ? '"' : NO_QUOTE)
                .trimWhitespacesAroundQuotes(source.quoted() && !separator.isBlank())
                .allowUnclosedQuote(false)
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
            throw new Unclear(content.name() + ", line " + collector.line
                    + ": a quote is not closed, text follows a closing quote, or the row is over the limit of "
                    + FileContent.LONGEST_ROW_CHARS
                    + " characters. Inside quotes, write a quote twice; if the file uses no quoting, set quote: none.");
        }
    }

    private static final class Collector extends AbstractBaseCsvCallbackHandler<Fields> {
        private List<SourceRow.Value> values = List.of();
        private long line;
        private int chars;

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
            values.add(
                    length == 0 && !isQuoted
                            ? SourceRow.Value.NULL
                            : new SourceRow.Value(
                                    new String(buffer, offset, length), isQuoted ? Spelling.QUOTED : Spelling.PLAIN));
        }

        @Override
        protected Fields buildRecord() {
            return new Fields(line, values);
        }
    }
}
