package io.lading.sources.format;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import io.lading.common.source.SourceRow;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.codehaus.stax2.XMLInputFactory2;

/**
 * The parts of an xlsx file, as ECMA-376 lays them out. Lading reads them itself because the streaming libraries hide
 * merged cells, and do not tell a formula without a result from one that gives empty text.
 */
final class Workbook implements AutoCloseable {
    private static final String PROPERTIES = "docProps/app.xml";
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final ZipFile zip;
    private final WorkbookLimits limits;
    private final XMLInputFactory parsers = new InputFactoryImpl();
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private final List<CellFormat> formats = new ArrayList<>();
    private long sharedCharacters;
    private boolean countsFrom1904;
    private boolean awaitsCalculation;

    record Sheet(String name, boolean visible, String part) {}

    private record Link(String type, String part) {}

    /** Takes an element at its start. */
    @FunctionalInterface
    interface Visitor {
        void visit(XMLStreamReader xml) throws XMLStreamException;
    }

    Workbook(Path file, WorkbookLimits limits) throws IOException, XMLStreamException {
        this.limits = limits;
        parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        parsers.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Otherwise a fault in a text is thrown late, and unchecked.
        parsers.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        zip = ZipFile.builder().setPath(file).get();
        try {
            String main = partOf(links(""), "/officeDocument").orElse("xl/workbook.xml");
            Map<String, Link> links = links(main);
            walk(main, xml -> describe(xml, links));
            for (String part : partOf(links, "/sharedStrings").stream().toList()) {
                walk(part, xml -> {
                    if (xml.getLocalName().equals("si")) {
                        String text = richText(xml);
                        texts.add(text);
                        sharedCharacters += text.length();
                        limits.checkHeld("distinct texts", texts.size(), sharedCharacters);
                    }
                });
            }
            for (String part : partOf(links, "/styles").stream().toList()) {
                readFormats(part);
            }
        } catch (IOException | XMLStreamException | RuntimeException e) {
            zip.close();
            throw e;
        }
    }

    List<Sheet> sheets() {
        return sheets;
    }

    String sharedText(int index) throws XMLStreamException {
        if (index < 0 || index >= texts.size()) {
            throw new XMLStreamException("it has no text number " + index);
        }
        return texts.get(index);
    }

    SourceRow.Value number(BigDecimal number, int style) {
        return (style >= 0 && style < formats.size() ? formats.get(style) : CellFormat.GENERAL)
                .show(number, countsFrom1904);
    }

    /** Whether its writer has left the formulas for the spreadsheet to work out. */
    boolean awaitsCalculation() {
        return awaitsCalculation;
    }

    /** Closing the workbook closes it. */
    XMLStreamReader open(String part) throws IOException, XMLStreamException {
        return limits.parse(
                parsers, zip.getInputStream(entry(part).orElseThrow(() -> new IOException("it lacks " + part))));
    }

    void walk(String part, Visitor visitor) throws IOException, XMLStreamException {
        XMLStreamReader xml = open(part);
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                visitor.visit(xml);
            }
        }
        xml.close();
    }

    /** Visits the elements inside the one that has just started, up to its end. */
    static void within(XMLStreamReader xml, Visitor visitor) throws XMLStreamException {
        String name = xml.getLocalName();
        while (xml.next() != XMLStreamConstants.END_ELEMENT
                || !xml.getLocalName().equals(name)) {
            if (xml.isStartElement()) {
                visitor.visit(xml);
            }
        }
    }

    /** Its runs as one text, without the guide to pronunciation. */
    String richText(XMLStreamReader start) throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        within(start, xml -> {
            if (xml.getLocalName().equals("t")) {
                text.append(decoded(xml.getElementText()));
                limits.checkRow(text.length());
            } else if (xml.getLocalName().equals("rPh")) {
                within(xml, guide -> {});
            }
        });
        return text.toString();
    }

    /** In one pass, since _x005F_ is the underscore of a text that only looks like an escape. */
    static String decoded(String text) {
        return !text.contains("_x")
                ? text
                : ESCAPE.matcher(text)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    /** In any namespace; empty if there is none. */
    static String attribute(XMLStreamReader xml, String name) {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (xml.getAttributeLocalName(i).equals(name)) {
                return xml.getAttributeValue(i);
            }
        }
        return "";
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private void describe(XMLStreamReader xml, Map<String, Link> links) {
        switch (xml.getLocalName()) {
            case "workbookPr" -> countsFrom1904 |= attribute(xml, "date1904").matches("1|true");
            case "calcPr" ->
                awaitsCalculation = attribute(xml, "fullCalcOnLoad").matches("1|true");
            case "sheet" -> {
                Link link = links.get(attribute(xml, "id"));
                if (link != null && link.type().endsWith("/worksheet")) {
                    sheets.add(new Sheet(
                            decoded(attribute(xml, "name")),
                            attribute(xml, "state").matches("|visible"),
                            link.part()));
                }
            }
            default -> {}
        }
    }

    private void readFormats(String part) throws IOException, XMLStreamException {
        Map<String, String> codes = new HashMap<>();
        walk(part, list -> {
            if (list.getLocalName().equals("numFmts")) {
                within(list, xml -> codes.put(attribute(xml, "numFmtId"), attribute(xml, "formatCode")));
            } else if (list.getLocalName().equals("cellXfs")) {
                within(list, xml -> {
                    if (xml.getLocalName().equals("xf")) {
                        String id = attribute(xml, "numFmtId");
                        formats.add(CellFormat.of(codes.getOrDefault(id, CellFormat.builtIn(NumberUtils.toInt(id)))));
                    }
                });
            }
        });
    }

    /** A part's relationships, by their ids. */
    private Map<String, Link> links(String part) throws IOException, XMLStreamException {
        String folder = FilenameUtils.getPath(part);
        String list = folder + "_rels/" + FilenameUtils.getName(part) + ".rels";
        Map<String, Link> links = new LinkedHashMap<>();
        if (entry(list).isPresent()) {
            walk(list, xml -> {
                String target = attribute(xml, "Target");
                String path = target.startsWith("/") ? target.substring(1) : folder + target;
                links.put(
                        attribute(xml, "Id"),
                        new Link(
                                attribute(xml, "Type"), requireNonNullElse(FilenameUtils.normalize(path, true), path)));
            });
        }
        return links;
    }

    private Optional<String> partOf(Map<String, Link> links, String type) {
        return links.values().stream()
                .filter(link -> link.type().endsWith(type) && entry(link.part()).isPresent())
                .map(Link::part)
                .findFirst();
    }

    /** The names of parts know no case. */
    private Optional<ZipArchiveEntry> entry(String part) {
        return Collections.list(zip.getEntries()).stream()
                .filter(entry -> entry.getName().equalsIgnoreCase(part))
                .findFirst();
    }

    /** The program that has saved it last, if it says. */
    String application() throws IOException, XMLStreamException {
        StringBuilder name = new StringBuilder();
        if (zip.getEntry(PROPERTIES) != null) {
            XMLStreamReader xml = open(PROPERTIES);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT
                        && xml.getLocalName().equals("Application")) {
                    name.append(xml.getElementText());
                }
            }
        }
        return name.toString();
    }
}
