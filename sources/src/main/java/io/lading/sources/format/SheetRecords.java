package io.lading.sources.format;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.lading.common.convert.Spelling;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourceRow;
import io.lading.sources.blob.BlobStore;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of a workbook, each up to its last filled cell. */
final class SheetRecords implements Records {
    /** What a spreadsheet shows of a number; the digits after them are binary noise. */
    private static final MathContext SHOWN_DIGITS = new MathContext(15);

    private static final Pattern NOT_FORMAT_LETTERS = Pattern.compile("\"[^\"]*\"|\\[[^\\]]*]|[\\\\_*].|(?i:general)");
    private static final Pattern TIME_LETTERS = Pattern.compile("[dmyhs]", Pattern.CASE_INSENSITIVE);

    private final String name;
    private final Path copy;
    private @Nullable ReadableWorkbook workbook;
    private Iterator<Row> rows = Collections.emptyIterator();

    /** A workbook is read from its end, so it is copied to a file that can be. */
    SheetRecords(FileContent content, @Nullable String sheet) {
        this.name = content.name();
        try {
            this.copy = Files.createTempFile("lading", ".xlsx");
        } catch (IOException e) {
            throw BlobStore.cannotRead(name, e);
        }
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                content.bytes().transferTo(out);
            }
            workbook = new ReadableWorkbook(copy.toFile(), new ReadingOptions(true, true));
            rows = choose(workbook, sheet).openStream().iterator();
        } catch (IOException | RuntimeException e) {
            close();
            throw e instanceof LadingException known ? known : notAWorkbook(e);
        }
    }

    @Override
    public @Nullable Fields read() {
        try {
            if (!rows.hasNext()) {
                return null;
            }
            Row row = rows.next();
            List<SourceRow.Value> values = new ArrayList<>();
            row.forEach(cell -> values.add(cell == null ? SourceRow.Value.NULL : value(cell)));
            while (!values.isEmpty() && values.get(values.size() - 1).text().isEmpty()) {
                values.remove(values.size() - 1);
            }
            return new Fields(row.getRowNum(), values);
        } catch (ExcelReaderException | IllegalArgumentException e) {
            throw notAWorkbook(e);
        }
    }

    @Override
    public void close() {
        try {
            Files.deleteIfExists(copy);
            if (workbook != null) {
                workbook.close();
            }
        } catch (IOException e) {
            throw BlobStore.cannotRead(name, e);
        }
    }

    private Sheet choose(ReadableWorkbook book, @Nullable String wanted) {
        return book.getSheets()
                .filter(sheet -> wanted == null || sheet.getName().equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow(() -> new LadingException(
                        ErrorCode.SOURCE_MISMATCH,
                        name + " has no sheet '" + wanted + "'. It has: "
                                + book.getSheets().map(Sheet::getName).collect(joining(", "))));
    }

    private static SourceRow.Value value(Cell cell) {
        if (cell.getValue() instanceof BigDecimal number) {
            return new SourceRow.Value(spell(cell, number), Spelling.TYPED);
        }
        String text = cell.getValue() == null
                ? requireNonNullElse(cell.getRawValue(), "")
                : cell.getValue().toString();
        return new SourceRow.Value(text, Spelling.PLAIN);
    }

    private static String spell(Cell cell, BigDecimal number) {
        String format = NOT_FORMAT_LETTERS
                .matcher(requireNonNullElse(cell.getDataFormatString(), ""))
                .replaceAll("");
        if (TIME_LETTERS.matcher(format).find() && number.signum() >= 0) {
            LocalDateTime time = cell.asDate();
            return number.compareTo(BigDecimal.ONE) < 0
                    ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
                    : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replaceFirst("T00:00:00$", "");
        }
        String digits = (number.scale() > 0 ? number.round(SHOWN_DIGITS).stripTrailingZeros() : number).toPlainString();
        // A postal code is a number that its format pads with zeros.
        return format.matches("0+") && digits.matches("\\d+")
                ? "0".repeat(Math.max(0, format.length() - digits.length())) + digits
                : digits;
    }

    private LadingException notAWorkbook(Exception cause) {
        return new LadingException(
                ErrorCode.SOURCE_MALFORMED,
                name + " is not a whole xlsx workbook (" + cause.getMessage()
                        + "). Save it as xlsx, without a password.",
                cause);
    }
}
