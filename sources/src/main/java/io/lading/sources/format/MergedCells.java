package io.lading.sources.format;

import io.lading.common.source.SourceRow;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import javax.xml.stream.XMLStreamException;

/** Gives a merged cell's value to each row that it spans. Across columns it stays in the first, as a title does. */
final class MergedCells {
    private final Queue<Range> ahead =
            new PriorityQueue<>(Comparator.comparingInt(range -> range.first().row()));
    private final Map<Range, SourceRow.Value> open = new HashMap<>();

    private record Range(CellName first, CellName last) {}

    /** A sheet lists them after its rows, so they take a reading of their own. */
    MergedCells(Workbook book, Workbook.Sheet sheet, WorkbookLimits limits) throws IOException, XMLStreamException {
        book.walk(sheet.part(), xml -> {
            if (xml.getLocalName().equals("mergeCell")) {
                String[] corners = Workbook.attribute(xml, "ref").split(":", -1);
                ahead.add(new Range(CellName.parse(corners[0]), CellName.parse(corners[corners.length - 1])));
                limits.checkHeld("merged cells", ahead.size(), 0);
            }
        });
    }

    /** Takes the rows in their order. One that has nothing of its own stays blank. */
    void fill(int row, List<SourceRow.Value> values) {
        while (!ahead.isEmpty() && ahead.element().first().row() <= row) {
            Range range = ahead.remove();
            int column = range.first().column();
            open.put(
                    range,
                    range.first().row() == row && column < values.size() ? values.get(column) : SourceRow.Value.NULL);
        }
        if (open.isEmpty()) {
            return;
        }
        open.keySet().removeIf(range -> range.last().row() < row);
        // A covered cell may still hold a value, which nobody sees.
        for (Range range : open.keySet()) {
            int first = range.first().column() + (range.first().row() == row ? 1 : 0);
            for (int column = first; column <= range.last().column() && column < values.size(); column++) {
                values.set(column, SourceRow.Value.NULL);
            }
        }
        if (values.stream().anyMatch(value -> !value.text().isEmpty())) {
            open.forEach((range, value) -> put(values, range.first().column(), value));
        }
    }

    static void put(List<SourceRow.Value> values, int column, SourceRow.Value value) {
        while (values.size() <= column) {
            values.add(SourceRow.Value.NULL);
        }
        values.set(column, value);
    }
}
