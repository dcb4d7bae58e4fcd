package io.lading.sources.format;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.lading.common.convert.Spelling;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourceRow;
import io.lading.sources.blob.BlobStore;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.lang3.mutable.MutableLong;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of a workbook, each up to its last filled cell. */
final class SheetRecords implements Records {
    private final String name;
    private final Path copy;
    private final WorkbookLimits limits;
    private final Workbook book;
    private final MergedCells merged;
    private final XMLStreamReader xml;
    /** In Lading's own exports, empty text and the word NULL are text. */
    private final boolean isExport;

    private int row;

    /** What a cell's element holds. Null is for what it lacks. */
    private static final class Cell {
        private @Nullable String formula;
        private @Nullable String saved;
    }

    /** A workbook is read from its end, so it is copied to a file that can be. */
    SheetRecords(FileContent content, @Nullable String wanted) {
        this.name = content.name();
        this.limits = new WorkbookLimits(content);
        this.copy = content.temporaryCopy();
        Workbook opened = null;
        try {
            opened = new Workbook(copy, limits);
            Workbook.Sheet sheet = choose(opened.sheets(), wanted);
            this.book = opened;
            this.isExport = opened.application().equals("Lading");
            this.merged = new MergedCells(opened, sheet, limits);
            this.xml = opened.open(sheet.part());
        } catch (IOException | XMLStreamException | RuntimeException e) {
            release(opened);
            throw e instanceof LadingException known ? known : notAWorkbook(e);
        }
    }

    @Override
    public @Nullable Fields read() {
        try {
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT
                        && xml.getLocalName().equals("row")) {
                    return row();
                }
            }
            return null;
        } catch (XMLStreamException | IllegalArgumentException e) {
            throw notAWorkbook(e);
        }
    }

    @Override
    public void close() {
        release(book);
    }

    private void release(@Nullable Workbook opened) {
        try {
            if (opened != null) {
                opened.close();
            }
            Files.deleteIfExists(copy);
        } catch (IOException e) {
            throw BlobStore.cannotRead(name, e);
        }
    }

    private Workbook.Sheet choose(List<Workbook.Sheet> sheets, @Nullable String wanted) {
        return sheets.stream()
                .filter(sheet -> wanted == null ? sheet.visible() : sheet.name().equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow(() -> new LadingException(
                        ErrorCode.SOURCE_MISMATCH,
                        name
                                + (wanted == null
                                        ? " has no visible sheet; choose one with 'sheet'"
                                        : " has no sheet '" + wanted + "'")
                                + ". It has: "
                                + sheets.stream().map(Workbook.Sheet::name).collect(joining(", "))));
    }

    /** A row or a cell that does not say where it is follows the one before. */
    private Fields row() throws XMLStreamException {
        row = NumberUtils.toInt(Workbook.attribute(xml, "r"), row + 1);
        List<SourceRow.Value> values = new ArrayList<>();
        MutableLong characters = new MutableLong();
        Workbook.within(xml, element -> {
            if (element.getLocalName().equals("c")) {
                String given = Workbook.attribute(element, "r");
                CellName place = given.isEmpty() ? new CellName(values.size(), row) : CellName.parse(given);
                SourceRow.Value value = value(place);
                limits.checkRow(characters.addAndGet(value.text().length()));
                MergedCells.put(values, place.column(), value);
            }
        });
        merged.fill(row, values);
        while (!values.isEmpty() && values.get(values.size() - 1).equals(SourceRow.Value.NULL)) {
            values.remove(values.size() - 1);
        }
        return new Fields(row, values);
    }

    private SourceRow.Value value(CellName place) throws XMLStreamException {
        String type = Workbook.attribute(xml, "t");
        int style = NumberUtils.toInt(Workbook.attribute(xml, "s"));
        Cell cell = new Cell();
        Workbook.within(xml, element -> {
            switch (element.getLocalName()) {
                case "f" -> cell.formula = element.getElementText();
                case "v" -> cell.saved = Workbook.decoded(element.getElementText());
                case "is" -> cell.saved = book.richText(element);
                default -> {}
            }
        });
        String saved = requireNonNullElse(cell.saved, "");
        if (cell.formula != null && lacksResult(cell.saved, type)) {
            return new SourceRow.Value("=" + cell.formula + Spelling.IN_CELL + place, Spelling.UNSAVED_FORMULA);
        }
        if (type.equals("inlineStr") && isExport) {
            return new SourceRow.Value(saved, Spelling.QUOTED);
        }
        if (saved.isEmpty()) {
            return SourceRow.Value.NULL;
        }
        return switch (type) {
            case "s" -> new SourceRow.Value(book.sharedText(Integer.parseInt(saved.strip())), Spelling.PLAIN);
            case "str", "inlineStr" -> new SourceRow.Value(saved, Spelling.PLAIN);
            case "b" -> new SourceRow.Value(String.valueOf(saved.matches("1|true")), Spelling.PLAIN);
            case "d" -> new SourceRow.Value(saved.replaceFirst("^T|T00:00:00(\\.0+)?Z?$|Z$", ""), Spelling.TYPED);
            case "e" -> error(saved, place);
            default -> number(saved, style, place);
        };
    }

    /** Some scripts save a zero for every formula, and ask the spreadsheet to calculate when it opens the file. */
    private boolean lacksResult(@Nullable String saved, String type) {
        return saved == null || (saved.isEmpty() ? !type.equals("str") : saved.equals("0") && book.awaitsCalculation());
    }

    private SourceRow.Value number(String saved, int style, CellName place) {
        try {
            BigDecimal number = new BigDecimal(saved.strip());
            boolean isDouble = Math.abs((long) number.scale()) < Double.MAX_EXPONENT;
            return isDouble ? book.number(number, style) : error(saved, place);
        } catch (NumberFormatException e) {
            return error(saved, place);
        }
    }

    private static SourceRow.Value error(String shown, CellName place) {
        return new SourceRow.Value(shown + Spelling.IN_CELL + place, Spelling.CELL_ERROR);
    }

    private LadingException notAWorkbook(Exception cause) {
        return new LadingException(
                ErrorCode.SOURCE_MALFORMED,
                name + " is not a whole xlsx workbook ("
                        + ExceptionUtils.getRootCause(cause).getMessage() + "). Save it as xlsx, without a password.",
                cause);
    }
}
