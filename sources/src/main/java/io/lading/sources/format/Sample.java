package io.lading.sources.format;

import io.lading.common.definition.DeliveryRules;
import static java.util.Objects.requireNonNull;

import io.lading.common.convert.TypeGuess;
import io.lading.common.definition.Arrival;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourcePart;
import io.lading.common.source.SourceRow;
import io.lading.sources.blob.BlobStore;
import io.lading.sources.blob.DiskStore;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a file's columns seem to be, judged by all its rows.
 *
 * @param hasNullWord whether it writes NULL as that word
 */
public record Sample(
        String separator, boolean header, boolean hasNullWord, List<String> headers, List<TypeGuess> types) {
    private static final Pattern LOOKS_LIKE_DATA = Pattern.compile("[+-]?[\\d.,:/ -]+");

    public static Sample of(Path file, @Nullable String separator, Charset encoding) {
        BlobStore store = new DiskStore(requireNonNull(file.toAbsolutePath().getParent()));
        String name = file.getFileName().toString();
        FileSource asGiven = source(name, separator, encoding, true);
        if (asGiven.formatOf(name) == FileSource.Format.JSONL) {
            throw new UsageException(
                    "A sample is a delimited file or a workbook. For JSON Lines, write the columns by hand.");
        }
        String best = ",";
        List<Records.Fields> rows = List.of();
        LadingException problem = new UsageException(name + " is empty.");
        for (String candidate : Layout.separators(asGiven, name)) {
            try {
                List<Records.Fields> opening = Layout.opening(store, name, asGiven, candidate, row -> false);
                if (usualWidth(opening) > usualWidth(rows)) {
                    best = candidate;
                    rows = opening;
                }
            } catch (Records.Unclear e) {
                problem = e;
            }
        }
        if (rows.isEmpty()) {
            throw problem;
        }
        Records.Fields first = firstFullRow(rows);
        boolean header = first.texts().stream()
                .noneMatch(text -> LOOKS_LIKE_DATA.matcher(text.strip()).matches());
        Layout layout = new Layout(
                best,
                header ? first : null,
                first.values().size(),
                IntStream.range(0, first.values().size()).boxed().toList());
        List<TypeGuess> types =
                Stream.generate(TypeGuess::new).limit(layout.width()).toList();
        boolean hasNullWord = read(store, source(name, best, encoding, header), layout, types);
        return new Sample(
                best,
                header,
                hasNullWord,
                first.texts().stream().map(text -> header ? text.strip() : "").toList(),
                types);
    }

    private static boolean read(BlobStore store, FileSource source, Layout layout, List<TypeGuess> types) {
        String name = source.pattern().text();
        SourcePart pinned;
        try (FileContent content = new FileContent(store, name)) {
            pinned = SourcePart.of(name, 0, content.sha256());
        }
        boolean hasNullWord = false;
        try (RowReader rows = new TabularFile(new FileContent(store, name), layout, pinned, source)) {
            for (SourceRow row = rows.next(); row != null; row = rows.next()) {
                for (int i = 0; i < row.values().size(); i++) {
                    SourceRow.Value value = row.values().get(i);
                    if (value.text().equals("NULL")) {
                        hasNullWord = true;
                    } else {
                        types.get(i).see(value.text(), value.spelling());
                    }
                }
            }
        }
        return hasNullWord;
    }

    /** Titles are narrower, or padded with empty fields. */
    private static Records.Fields firstFullRow(List<Records.Fields> rows) {
        int width = usualWidth(rows);
        return rows.stream()
                .filter(row ->
                        2 * row.texts().stream().filter(text -> !text.isBlank()).count() > width)
                .findFirst()
                .orElse(rows.get(0));
    }

    private static int usualWidth(List<Records.Fields> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(row -> row.values().size(), Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    private static FileSource source(String name, @Nullable String separator, Charset encoding, boolean header) {
        return new FileSource(
                new FilePattern(name),
                new Arrival(null, null, null, null, null),
                null,
                separator,
                null,
                List.of(),
                null,
                encoding,
                header,
                true,
                0,
                List.of(), DeliveryRules.UNSAID);
    }
}
