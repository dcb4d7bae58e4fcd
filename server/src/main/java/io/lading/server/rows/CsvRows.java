package io.lading.server.rows;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** CSV in which NULL is an empty field, and empty text a quoted one. */
public final class CsvRows implements Rows {
    /** A spreadsheet may trim what is blank or invisible, take off a quote, and read a full-width sign as the usual one. */
    private static final Pattern FORMULA = Pattern.compile("[\\p{Z}\\p{C}\"]*+[=+\\-@＝＋－＠]");

    /** Where a cell begins for a spreadsheet that splits at semicolons or tabs, and so does not see the quotes. */
    private static final Pattern CELL_START = Pattern.compile("(?<=[;\\t\\r\\n])");

    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");

    private final CsvWriter writer;
    private final boolean forSpreadsheet;

    /** For a spreadsheet, it marks the text that would be taken for a formula. */
    public CsvRows(Writer out, List<String> header, boolean forSpreadsheet) {
        this.writer = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(forSpreadsheet ? new AgainstSplitting() : QuoteStrategies.EMPTY)
                .build(out);
        this.forSpreadsheet = forSpreadsheet;
        add(header);
    }

    @Override
    public void add(List<? extends @Nullable Object> row) {
        CsvWriter.CsvWriterRecord record = writer.writeRecord();
        for (Object value : row) {
            String text = value instanceof BigDecimal number ? number.toPlainString() : Objects.toString(value, null);
            record.writeField(text != null && forSpreadsheet ? cell(text) : text);
        }
        record.endRecord();
    }

    @Override
    public void end() {
        try {
            writer.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String cell(String text) {
        return CELL_START
                .splitAsStream(text)
                .map(piece -> isFormula(piece) ? "'" + piece : piece)
                .collect(joining());
    }

    private static boolean isFormula(String piece) {
        return FORMULA.matcher(piece).lookingAt()
                && !NUMBER.matcher(StringUtils.strip(piece, " ;\t\r\n")).matches();
    }

    private static final class AgainstSplitting implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            return StringUtils.containsAny(value, ';', '\t');
        }
    }
}
