package io.lading.sources.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.SqlStep;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** CSV in UTF-8, in which NULL is an empty field. Text is quoted wherever a reader might trim it, or take it for NULL. */
final class CsvExport implements RowWriter {
    private final CsvWriter csv;
    private final int[] binaries;

    CsvExport(OutputStream out, List<Column> columns, SqlStep.Export export) {
        this.csv = CsvWriter.builder()
                .fieldSeparator(export.separator().charAt(0))
                .quoteStrategy(new Exact())
                .build(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        this.binaries = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).type().kind() == ColumnType.Kind.BINARY)
                .toArray();
        if (export.header()) {
            csv.writeRecord(columns.stream().map(Column::name).toList());
        }
    }

    @Override
    public void write(@Nullable String[] row) {
        for (int binary : binaries) {
            // Without its prefix, no bytes at all would be NULL.
            row[binary] = row[binary] == null ? null : "0x" + row[binary];
        }
        csv.writeRecord(row);
    }

    @Override
    public void end() throws IOException {
        csv.flush();
    }

    private static final class Exact implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            char first = value.charAt(0);
            char last = value.charAt(value.length() - 1);
            return first <= ' '
                    || first > '~'
                    || last <= ' '
                    || last > '~'
                    || first == '\\'
                    || first == '('
                    || value.startsWith("--")
                    || value.equalsIgnoreCase("NULL");
        }
    }
}
