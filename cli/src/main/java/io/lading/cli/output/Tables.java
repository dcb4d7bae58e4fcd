package io.lading.cli.output;

import io.lading.server.rows.Rows;
import java.io.PrintWriter;
import java.util.List;

/** Rows as a command prints them: aligned for a person, or as JSON. */
public final class Tables {
    private Tables() {}

    public static Rows of(PrintWriter out, List<String> header, boolean json) {
        return json ? new JsonRows(out, header) : new AlignedRows(out, header);
    }
}
