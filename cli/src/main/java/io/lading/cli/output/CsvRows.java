package io.lading.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CSV in which NULL is an empty field, and empty text a quoted one. */
final class CsvRows implements Rows {
    private final CsvWriter writer;
    private final boolean forSpreadsheet;

    CsvRows(Writer out, List<String> header, boolean forSpreadsheet) {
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
            record.writeField(text != null && forSpreadsheet ? Printable.cell(text) : text);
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
}
