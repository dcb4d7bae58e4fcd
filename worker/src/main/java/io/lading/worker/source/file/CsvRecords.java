package io.lading.worker.source.file;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.lading.common.definition.FileSource;
import io.lading.common.error.LadingException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A delimited file's records that are not blank, under one separator. */
final class CsvRecords implements AutoCloseable {
    private static final int LONGEST_RECORD_CHARS = 4 * 1024 * 1024;
    /** A noncharacter, for files in which a quote is only data. */
    private static final char NO_QUOTE = '\uFFFF';

    private final String name;
    private final FileSource source;
    private final Collector collector = new Collector();
    private final CsvReader<Fields> reader;
    private final Iterator<Fields> records;

    /** One record, from the line on which it starts. */
    record Fields(long line, List<String> texts, BitSet quoted) {}

    /** Quotes that leave it unclear where the records end. */
    static final class BrokenQuoting extends LadingException {
        BrokenQuoting(String message) {
            super(message);
        }
    }

    CsvRecords(Path folder, String name, FileSource source, String separator, MessageDigest digest) {
        this.name = name;
        this.source = source;
        try {
            InputStream bytes = BOMInputStream.builder()
                    .setInputStream(new DigestInputStream(Files.newInputStream(folder.resolve(name)), digest))
                    .setByteOrderMarks(
                            source.encoding().equals(StandardCharsets.UTF_16LE)
                                    ? ByteOrderMark.UTF_16LE
                                    : ByteOrderMark.UTF_8)
                    .get();
            this.reader = CsvReader.builder()
                    .fieldSeparator(separator)
                    .quoteCharacter(source.quoted() ? '"' : NO_QUOTE)
                    .trimWhitespacesAroundQuotes(source.quoted() && !separator.isBlank())
                    .allowUnclosedQuote(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .maxBufferSize(LONGEST_RECORD_CHARS)
                    .build(
                            collector,
                            new InputStreamReader(bytes, source.encoding().newDecoder()));
        } catch (IOException e) {
            throw FileFinder.cannotRead(name, e);
        }
        this.records = reader.iterator();
    }

    /** Null at the end of the file. */
    @Nullable
    Fields next() {
        try {
            while (records.hasNext()) {
                Fields fields = records.next();
                if (!isBlank(fields)) {
                    return fields;
                }
            }
            return null;
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CharacterCodingException) {
                throw new LadingException(
                        name + " is not " + source.encoding().name()
                                + " text. Give its 'encoding', such as windows-1252 or utf-16, or save it as UTF-8.",
                        e);
            }
            throw FileFinder.cannotRead(name, e);
        } catch (CsvParseException e) {
            throw new BrokenQuoting(name + ", line " + collector.line
                    + ": a quote is not closed, text follows a closing quote, or the row is over the limit of "
                    + LONGEST_RECORD_CHARS
                    + " characters. Inside quotes, write a quote twice; if the file uses no quoting, set quote: none.");
        }
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw FileFinder.cannotRead(name, e);
        }
    }

    private static boolean isBlank(Fields fields) {
        for (String text : fields.texts()) {
            if (!text.isBlank()) {
                return false;
            }
        }
        // A lone "" is how a file of one column holds empty text.
        return fields.texts().size() != 1 || fields.quoted().isEmpty();
    }

    private static final class Collector extends AbstractBaseCsvCallbackHandler<Fields> {
        private List<String> texts = List.of();
        private BitSet quoted = new BitSet();
        private long line;
        private int chars;

        @Override
        protected void handleBegin(long startingLine) {
            texts = new ArrayList<>(texts.size());
            quoted = new BitSet();
            line = startingLine;
            chars = 0;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean isQuoted) {
            chars += length + 1;
            if (chars > LONGEST_RECORD_CHARS) {
                throw new CsvParseException("record too long");
            }
            texts.add(length == 0 ? "" : new String(buffer, offset, length));
            quoted.set(index, isQuoted);
        }

        @Override
        protected Fields buildRecord() {
            return new Fields(line, texts, quoted);
        }
    }
}
