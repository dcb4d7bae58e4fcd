package io.lading.sources.format;

import io.lading.common.definition.FileSource;
import io.lading.sources.blob.Contents;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A file's first rows that are not blank, cut in one way.
 *
 * @param broken what ended them early, if anything did
 */
record Opening(Cut cut, List<Records.Fields> rows, Records.@Nullable Unclear broken) {
    /** Enough to tell how many fields the rows have. */
    private static final int ROWS_AFTER_HEADER = 20;

    /** It ends some rows after the first for which the test holds. */
    static Opening of(Contents store, String name, FileSource source, Cut cut, Predicate<Records.Fields> isHeader) {
        List<Records.Fields> rows = new ArrayList<>();
        int most = Records.MOST_TITLE_ROWS + 1;
        boolean found = false;
        long chars = 0;
        try (FileContent content = new FileContent(store, name);
                Records records = cut.open(content, source)) {
            while (rows.size() < most && chars <= 2L * FileContent.LONGEST_ROW_CHARS) {
                Records.Fields row = records.nextFilled();
                if (row == null) {
                    return new Opening(cut, rows, null);
                }
                rows.add(row);
                chars +=
                        row.texts().stream().mapToInt(text -> text.length() + 1).sum();
                if (!found && isHeader.test(row)) {
                    found = true;
                    most = rows.size() + ROWS_AFTER_HEADER + source.footerRows();
                }
            }
            return new Opening(cut, rows, null);
        } catch (Records.Unclear e) {
            return new Opening(cut, rows, e);
        }
    }

    /** The rows from this place on, without a tool's own lines and what may be the footer. */
    List<Records.Fields> data(int first, FileSource source) {
        return rows.subList(first, Math.max(first, rows.size() - source.footerRows())).stream()
                .filter(row -> !ToolLines.isOne(row, source))
                .toList();
    }

    /** The commonest number of fields; 0 without rows. */
    static int usualWidth(List<Records.Fields> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(row -> row.values().size(), Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }
}
