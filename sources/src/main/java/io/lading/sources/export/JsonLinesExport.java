package io.lading.sources.export;

import com.fasterxml.jackson.core.JsonGenerator;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.sources.format.JsonRows;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object on each line, with exact numbers. */
final class JsonLinesExport implements RowWriter {
    private final JsonGenerator json;
    private final List<Column> columns;

    JsonLinesExport(OutputStream out, List<Column> columns) throws IOException {
        this.json = JsonRows.JSON.createGenerator(out).setRootValueSeparator(null);
        this.columns = columns;
    }

    @Override
    public void write(@Nullable String[] row) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < row.length; i++) {
            ColumnType type = columns.get(i).type();
            String value = row[i];
            json.writeFieldName(columns.get(i).name());
            if (value == null) {
                json.writeNull();
            } else if (type.kind() == ColumnType.Kind.BOOLEAN) {
                json.writeBoolean(value.equals("1"));
            } else if (type.isNumeric() && RowWriter.isFinite(value)) {
                json.writeNumber(value);
            } else {
                json.writeString(type.kind() == ColumnType.Kind.BINARY ? "0x" + value : value);
            }
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }

    @Override
    public void end() throws IOException {
        json.flush();
    }
}
