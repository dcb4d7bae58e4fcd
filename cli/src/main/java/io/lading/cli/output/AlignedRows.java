package io.lading.cli.output;

import io.lading.server.rows.Rows;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Columns for people to read, with numbers to the right. */
final class AlignedRows implements Rows {
    private static final int WIDEST_CELL = 120;
    /** The last column pushes no other aside, and often holds a message that ends with its cause. */
    private static final int WIDEST_LAST_CELL = 500;

    private final PrintWriter out;
    private final List<List<String>> lines = new ArrayList<>();
    private final BitSet numeric = new BitSet();

    AlignedRows(PrintWriter out, List<String> header) {
        this.out = out;
        lines.add(header);
    }

    @Override
    public void add(List<? extends @Nullable Object> row) {
        List<String> cells = new ArrayList<>();
        for (Object value : row) {
            if (value instanceof Number) {
                numeric.set(cells.size());
            }
            String text = value == null ? "" : Printable.line(value.toString());
            cells.add(StringUtils.abbreviate(text, cells.size() == row.size() - 1 ? WIDEST_LAST_CELL : WIDEST_CELL));
        }
        lines.add(cells);
    }

    @Override
    public void end() {
        int[] widths = IntStream.range(0, lines.get(0).size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        for (List<String> line : lines) {
            StringJoiner text = new StringJoiner("  ");
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - line.get(column).length());
                text.add(numeric.get(column) ? padding + line.get(column) : line.get(column) + padding);
            }
            out.println(text.toString().stripTrailing());
        }
    }
}
