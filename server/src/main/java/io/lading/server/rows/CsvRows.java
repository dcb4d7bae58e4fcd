package io.lading.server.rows;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV in which NULL is an empty field, and empty text a quoted one. */
public final class CsvRows implements Rows {
    private static final Pattern FORMULA = Pattern.compile("[=+\\-@\\t\\r]");
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");

    private final CsvWriter writer;
    private final boolean forSpreadsheet;

    /** For a spreadsheet, it marks the text that would be taken for a formula. */
    public CsvRows(Writer out, List<String> header, boolean forSpreadsheet) {
        this.writer = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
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
        return FORMULA.matcher(text).lookingAt() && !NUMBER.matcher(text).matches() ? "'" + text : text;
    }
}
