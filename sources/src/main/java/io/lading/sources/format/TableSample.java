package io.lading.sources.format;

import io.lading.common.convert.Guess;
import io.lading.common.convert.TypeGuess;
import io.lading.common.definition.Column;
import io.lading.common.definition.FileSource;
import io.lading.common.error.UsageException;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourcePart;
import io.lading.common.source.SourceRow;
import io.lading.common.text.Json;
import io.lading.sources.blob.Contents;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of all the rows of a delimited file or a sheet, with one way of quoting. */
final class TableSample {
    private static final int MOST_FOOTER_ROWS = 5;

    private final Contents store;
    private final String name;
    private final FileSource source;
    private final Layout layout;
    private final List<TypeGuess> types;
    private final BitSet filled = new BitSet();
    private final Misfits misfits = new Misfits();
    private final List<String> notes = new ArrayList<>();
    private boolean sawNullWord;
    private boolean sawEscapedNull;
    private boolean sawQuotedField;

    private TableSample(
            Contents store, String name, Sample.Given given, boolean quoted, FileSource.@Nullable Escape escape) {
        this.store = store;
        this.name = name;
        FileSource whole = given.source(name, quoted, escape, 0);
        Layout found = new LayoutGuess(store, name, whole, given).find();
        this.source = given.source(name, quoted, escape, footerRows(store, name, whole, found));
        this.layout = source.footerRows() == 0 ? found : new LayoutGuess(store, name, source, given).find();
        this.types = Stream.generate(TypeGuess::new).limit(layout.width()).toList();
    }

    /** The usual quoting is tried first. Another counts only if every row then fits. */
    static Sample of(Contents store, String name, Sample.Given given) {
        Records.Unclear problem;
        try {
            TableSample usual = new TableSample(store, name, given, true, null).read();
            if (!usual.sawEscapedNull || usual.source.formatOf(name) != FileSource.Format.CSV) {
                return usual.describe();
            }
            return new TableSample(store, name, given, true, FileSource.Escape.BACKSLASH)
                    .read()
                    .describe();
        } catch (Records.Unclear e) {
            problem = e;
        }
        return attempt(() -> new TableSample(store, name, given, true, FileSource.Escape.BACKSLASH))
                .or(() -> attempt(() -> new TableSample(store, name, given, false, null))
                        .filter(raw -> !raw.sawEscapedNull))
                .or(() -> attempt(() -> new TableSample(store, name, given, false, FileSource.Escape.BACKSLASH)))
                .orElseThrow(() -> problem)
                .describe();
    }

    private static Optional<TableSample> attempt(Supplier<TableSample> other) {
        try {
            return Optional.of(other.get().read())
                    .filter(sample -> !sample.misfits.any() && (sample.source.quoted() || !sample.sawQuotedField));
        } catch (Records.Unclear | UsageException e) {
            return Optional.empty();
        }
    }

    /** The last rows, as far as they are a labelled total or a line of words. */
    private static int footerRows(Contents store, String name, FileSource source, Layout layout) {
        Deque<Records.Fields> last = new ArrayDeque<>();
        long start = layout.header() == null ? 1 : layout.header().line();
        try (FileContent content = new FileContent(store, name);
                Records records = layout.cut().open(content, source)) {
            for (Records.Fields row = records.nextFilled(); row != null; row = records.nextFilled()) {
                if (row.line() > start) {
                    last.addFirst(row);
                }
                if (last.size() > MOST_FOOTER_ROWS + 1) {
                    last.removeLast();
                }
            }
        }
        List<Records.Fields> backwards = List.copyOf(last);
        boolean startsWithData = !last.isEmpty()
                && last.getLast().texts().stream()
                        .filter(text -> !text.isBlank())
                        .limit(1)
                        .anyMatch(TypeGuess::looksLikeData);
        int count = (int) backwards.stream()
                .takeWhile(row -> ToolLines.isOne(row, source) || isFooter(row, layout, startsWithData))
                .count();
        boolean needsNoSetting = backwards.stream().limit(count).allMatch(row -> ToolLines.isOne(row, source));
        return needsNoSetting || count == backwards.size() ? 0 : count;
    }

    /**
     * A row that was cut short is none, or each later file would lose its last row.
     *
     * @param startsWithData whether the other rows start with a number or the like, so that a word there stands out
     */
    private static boolean isFooter(Records.Fields row, Layout layout, boolean startsWithData) {
        List<SourceRow.Value> values =
                row.values().stream().filter(value -> !value.text().isBlank()).toList();
        if (values.isEmpty() || layout.width() == 1) {
            return false;
        }
        String first = values.get(0).text();
        if (Sums.isLabel(first)) {
            return (startsWithData || row.filled() < layout.width())
                    && values.stream()
                            .skip(1)
                            .allMatch(value -> !value.spelling().isWritten() || TypeGuess.looksLikeData(value.text()));
        }
        return startsWithData
                && values.size() == 1
                && first.strip().matches("(?s)\\D.*")
                && !TypeGuess.looksLikeData(first);
    }

    private TableSample read() {
        SourcePart pinned;
        try (FileContent content = new FileContent(store, name)) {
            pinned = SourcePart.of(name, 0, content.sha256());
        }
        try (RowReader rows = FileFormats.rows(store, pinned, source, layout, () -> false)) {
            for (SourceRow row = rows.next(); row != null; row = rows.next()) {
                misfits.count(row.line(), row.malformed() == null);
                sawEscapedNull |= row.malformed() != null
                        && row.malformed().contains(layout.cut().separator() + NullWords.ESCAPED);
                for (int i = 0; i < row.values().size(); i++) {
                    see(i, row.values().get(i));
                }
            }
            notes.addAll(rows.notes());
        }
        return this;
    }

    private void see(int column, SourceRow.Value value) {
        String text = value.text().strip();
        if (!text.isEmpty()) {
            filled.set(column);
        }
        sawQuotedField |= text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
        if (NullWords.isWord(value)) {
            sawNullWord = true;
        } else if (NullWords.isEscaped(value)) {
            sawEscapedNull = true;
        } else {
            types.get(column).see(value.text(), value.spelling());
        }
    }

    private Sample describe() {
        Records.Fields header = layout.header();
        List<String> remarks = new ArrayList<>(misfits.remarks(
                name,
                "not cut into its " + layout.width() + " columns",
                "Correct the file, or give the separator with --separator."));
        remarks.addAll(notes);
        Set<Character> shown =
                types.stream().flatMap(type -> type.decimalMark().stream()).collect(Collectors.toSet());
        // Semicolons are usual where the comma is the decimal mark.
        Set<Character> marks = shown.isEmpty() && layout.cut().separator().equals(";") ? Set.of('.', ',') : shown;
        List<String> headers = new ArrayList<>();
        List<Guess> guesses = new ArrayList<>();
        for (int i = 0; i < layout.width(); i++) {
            headers.add(header == null ? "" : header.texts().get(i).strip());
            guesses.add(types.get(i).guess(marks));
        }
        if (header == null) {
            remarks.add("No row was taken for a header. If the first is one, start again with --header.");
        } else if (layout.underline() == null
                && guesses.stream().allMatch(guess -> guess.type().matches("varchar.*|text"))) {
            remarks.add("Line " + header.line() + " was taken for the header, though all columns are text."
                    + " If it is data, start again with --no-header.");
        }
        if (source.footerRows() > 0) {
            remarks.add(
                    "Rows at the end, taken for a footer: " + source.footerRows() + ". Every file has to have them.");
        }
        if (sawNullWord) {
            remarks.add("The word NULL was taken to stand for no value.");
        }
        List<Sample.Field> fields = IntStream.range(0, layout.width())
                // A separator at the edge of a row makes no column.
                .filter(i -> header == null || filled.get(i) || !headers.get(i).isEmpty())
                .mapToObj(i -> new Sample.Field(headers.get(i), position(headers, i), guesses.get(i)))
                .toList();
        return new Sample(settings(), fields, remarks);
    }

    private int position(List<String> headers, int field) {
        String own = Column.normalize(headers.get(field));
        boolean isUnique = !own.isEmpty()
                && headers.stream().map(Column::normalize).filter(own::equals).count() == 1;
        return layout.header() == null || isUnique ? 0 : field + 1;
    }

    private List<String> settings() {
        List<String> keys = new ArrayList<>();
        if (!layout.cut().separator().equals(",") && !layout.cut().isRuled()) {
            keys.add("separator: " + Json.write(layout.cut().separator()));
        }
        if (layout.header() == null) {
            keys.add("header: false");
        }
        if (!source.quoted()) {
            keys.add("quote: none");
        }
        if (source.escape() != null) {
            keys.add("escape: backslash");
        }
        if (source.footerRows() > 0) {
            keys.add("footer: " + source.footerRows());
        }
        if (sawNullWord) {
            keys.add("nulls: [\"NULL\"]");
        }
        return keys;
    }
}
