package io.lading.cli.output;

import io.lading.common.text.Json;
import io.lading.server.rows.Rows;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An array with an object for each row. */
final class JsonRows implements Rows {
    private final PrintWriter out;
    private final List<String> header;
    private boolean started;

    JsonRows(PrintWriter out, List<String> header) {
        this.out = out;
        this.header = header;
    }

    @Override
    public void add(List<? extends @Nullable Object> row) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < header.size(); i++) {
            // Two columns may have one name, or none.
            fields.put(fields.containsKey(header.get(i)) ? header.get(i) + "_" + (i + 1) : header.get(i), row.get(i));
        }
        out.print((started ? ",\n" : "[") + Json.write(fields));
        started = true;
    }

    @Override
    public void end() {
        out.println(started ? "]" : "[]");
    }
}
