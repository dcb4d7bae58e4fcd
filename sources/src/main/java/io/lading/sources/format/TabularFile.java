package io.lading.sources.format;

import static java.util.stream.Collectors.joining;

import io.lading.common.convert.Spelling;
import io.lading.common.definition.FileSource;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourcePart;
import io.lading.common.source.SourceRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a delimited file, a fixed-width file or a sheet, with their fields in the order of the load's columns. */
final class TabularFile implements RowReader {
    private static final int MOST_NAMED_COLUMNS = 50;

    private final SourcePart file;
    private final FileSource source;
    private final Layout layout;
    private final FileContent content;
    private final Records records;
    private final boolean isSheet;
    private final BooleanSupplier takesEveryRow;

    /** The file has just the load's columns, in their order. */
    private final boolean needsNoPicking;
    /** Rows are held back until it is clear that they are not the footer. */
    private final Deque<Records.Fields> held = new ArrayDeque<>();

    private int titleRows;
    private boolean isPrintedByPsql;
    private Records.@Nullable Fields above;

    TabularFile(FileContent content, Layout layout, SourcePart file, FileSource source, BooleanSupplier takesEveryRow) {
        this.takesEveryRow = takesEveryRow;
        this.file = file;
        this.source = source;
        this.layout = layout;
        this.content = content;
        this.records = layout.cut().open(content, source);
        this.isSheet = source.formatOf(file.name()) == FileSource.Format.XLSX;
        this.needsNoPicking = !isSheet
                && layout.rowWidth() == layout.width()
                && layout.positions()
                        .equals(IntStream.range(0, layout.width()).boxed().toList());
    }

    static List<String> undeclaredNote(Collection<String> names) {
        return names.isEmpty()
                ? List.of()
                : List.of("Not declared, so not loaded: "
                        + names.stream().limit(MOST_NAMED_COLUMNS).collect(joining(", ")) + ".");
    }

    /** At the end it checks that what it has read is what was pinned. */
    @Override
    public @Nullable SourceRow next() {
        Records.Fields header = layout.header();
        for (Records.Fields row = records.read(); row != null; row = records.read()) {
            if (row.isBlank() && ((header != null && row.line() < header.line()) || !takesEveryRow.getAsBoolean())) {
                continue;
            }
            if (header != null && row.line() < header.line()) {
                // As full as a row of data, it may be one.
                if (layout.width() > 1 && row.filled() >= layout.width()) {
                    return malformed(row);
                }
                titleRows++;
            } else if (header == null || !layout.isHeaderItself(row)) {
                held.add(row);
                // A tool's lines are known only after the footer is, since 'footer' may count them.
                Records.Fields due = held.size() > source.footerRows() ? held.remove() : null;
                if (due != null && isData(due)) {
                    return row(due);
                }
            }
        }
        content.requireUnchanged(file);
        return null;
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(undeclaredNote(layout.undeclared()));
        if (titleRows > 0) {
            notes.add("Rows above the header, taken for titles: " + titleRows + ".");
        }
        return notes;
    }

    @Override
    public List<String> undeclared() {
        return layout.undeclared().stream().limit(MOST_NAMED_COLUMNS).toList();
    }

    @Override
    public void close() {
        try (content) {
            records.close();
        }
    }

    private boolean isData(Records.Fields row) {
        if (!row.isBlank() && ToolLines.isOne(row, source)) {
            isPrintedByPsql |= row.texts().get(0).startsWith("--");
            return false;
        }
        if (isPrintedByPsql && above != null && ToolLines.continues(row, above)) {
            throw new Records.Unclear(file.name() + ", line " + row.line()
                    + ": psql has printed a value on more than one line. Export the rows with psql --csv.");
        }
        above = row;
        return true;
    }

    private SourceRow row(Records.Fields fields) {
        List<SourceRow.Value> values = fields.values();
        boolean fits = (isSheet || values.size() == layout.rowWidth())
                && (values.size() <= layout.width() || fields.reach() <= layout.width());
        if (!fits || repeatsHeader(values)) {
            return malformed(fields);
        }
        if (needsNoPicking) {
            return SourceRow.of(fields.line(), values);
        }
        List<SourceRow.Value> wanted = new ArrayList<>(layout.positions().size());
        for (int position : layout.positions()) {
            wanted.add(position < values.size() ? values.get(position) : SourceRow.Value.NULL);
        }
        return SourceRow.of(fields.line(), wanted);
    }

    private SourceRow malformed(Records.Fields fields) {
        return SourceRow.malformed(
                fields.line(),
                fields.values().stream()
                        .map(value -> value.spelling() == Spelling.QUOTED
                                ? '"' + value.text().replace("\"", "\"\"") + '"'
                                : value.text())
                        .collect(
                                joining(source.widths().isEmpty() ? layout.cut().separator() : "")));
    }

    /** Files joined end to end bring their byte order marks along. */
    private boolean repeatsHeader(List<SourceRow.Value> values) {
        Records.Fields header = layout.header();
        if (header == null || values.size() != layout.width()) {
            return false;
        }
        for (int i = values.size() - 1; i >= 0; i--) {
            String text = values.get(i).text();
            if (!(i == 0 ? text.replace("\uFEFF", "") : text)
                    .equals(header.values().get(i).text())) {
                return false;
            }
        }
        return true;
    }
}
