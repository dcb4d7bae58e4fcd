package io.lading.sources.format;

import io.lading.common.definition.FileSource;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The records of a file that knows no quoting: one of fixed widths, or one with a row end of its own. */
final class CutRecords implements Records {
    private final TextRows rows;
    private final List<Integer> widths;
    private final Pattern separator;
    private final boolean isRuled;

    CutRecords(FileContent content, FileSource source, String separator, List<Integer> ruledWidths) {
        this.rows = new TextRows(content, source);
        this.isRuled = !ruledWidths.isEmpty();
        this.widths = isRuled ? ruledWidths : source.widths();
        this.separator = Pattern.compile(separator, Pattern.LITERAL);
    }

    @Override
    public @Nullable Fields read() {
        TextRows.TextRow row = rows.next();
        if (row == null) {
            return null;
        }
        List<String> texts = widths.isEmpty() ? List.of(separator.split(row.text(), -1)) : byWidths(row.text());
        List<String> kept = isRuled && !keepsToColumns(texts) ? List.of(row.text()) : texts;
        return new Fields(row.line(), kept.stream().map(Records::plain).toList());
    }

    /** In a printed table, a space stands before each further column. */
    private static boolean keepsToColumns(List<String> texts) {
        return texts.subList(0, texts.size() - 1).stream().allMatch(text -> text.endsWith(" "));
    }

    /** Editors drop a row's last spaces, so a short row has empty fields. What lies past the last width is one field too many. */
    private List<String> byWidths(String row) {
        List<String> texts = new ArrayList<>();
        int start = 0;
        for (int width : widths) {
            int end = row.offsetByCodePoints(start, Math.min(width, row.codePointCount(start, row.length())));
            texts.add(row.substring(start, end));
            start = end;
        }
        if (!row.substring(start).isBlank()) {
            texts.add(row.substring(start));
        }
        return texts;
    }
}
