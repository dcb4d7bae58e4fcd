package io.lading.engine.support;

import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a workbook from its XML, to get cells that no library would write. */
public final class Xlsx {
    private static final String TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String MAIN = " xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private final StringBuilder sheets = new StringBuilder();
    private final StringBuilder links = new StringBuilder();
    private String settings = "";

    public static String row(String... cells) {
        return "<row>" + String.join("", cells) + "</row>";
    }

    public static String header(String... names) {
        return row(Stream.of(names).map(Xlsx::text).toArray(String[]::new));
    }

    public static String text(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    public static String number(double number) {
        return number(number, 0);
    }

    public static String number(double number, int style) {
        return "<c s='" + style + "'><v>" + number + "</v></c>";
    }

    public Xlsx sheet(String rows, String... merged) {
        return namedSheet("Sheet" + parts.size(), "visible", rows, merged);
    }

    public Xlsx namedSheet(String name, String state, String rows, String... merged) {
        sheets.append("<sheet name='%s' state='%s' r:id='%1$s'/>".formatted(name, state));
        String ranges =
                Stream.of(merged).map("<mergeCell ref='%s'/>"::formatted).collect(joining());
        return part(
                name,
                "worksheet",
                "worksheet",
                "<sheetData>" + rows + "</sheetData><mergeCells>" + ranges + "</mergeCells>");
    }

    /** Styles from 1 on, each a format's code or the number of a built-in one. */
    public Xlsx formats(String... codes) {
        StringBuilder own = new StringBuilder();
        StringBuilder styles = new StringBuilder("<xf numFmtId='0'/>");
        for (int i = 0; i < codes.length; i++) {
            boolean isBuiltIn = codes[i].matches("[1-9]\\d*");
            own.append(isBuiltIn ? "" : "<numFmt numFmtId='%d' formatCode='%s'/>".formatted(164 + i, codes[i]));
            styles.append("<xf numFmtId='%s'/>".formatted(isBuiltIn ? codes[i] : 164 + i));
        }
        return part(
                "styles", "styles", "styleSheet", "<numFmts>" + own + "</numFmts><cellXfs>" + styles + "</cellXfs>");
    }

    public Xlsx sharedTexts(String items) {
        return part("sharedStrings", "sharedStrings", "sst", items);
    }

    /** Elements of the workbook's own part. */
    public Xlsx settings(String elements) {
        settings = elements;
        return this;
    }

    public byte[] bytes() {
        parts.put(
                "_rels/.rels",
                "<Relationships><Relationship Id='a' Type='" + TYPES
                        + "/officeDocument' Target='xl/workbook.xml'/></Relationships>");
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        parts.put(
                "xl/workbook.xml",
                "<workbook" + MAIN + " xmlns:r='" + TYPES + "'>" + settings + "<sheets>" + sheets
                        + "</sheets></workbook>");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private Xlsx part(String name, String type, String root, String content) {
        links.append("<Relationship Id='%s' Type='%s/%s' Target='%1$s.xml'/>".formatted(name, TYPES, type));
        parts.put("xl/" + name + ".xml", "<" + root + MAIN + ">" + content + "</" + root + ">");
        return this;
    }
}
