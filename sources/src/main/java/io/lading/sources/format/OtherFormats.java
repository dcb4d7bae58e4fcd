package io.lading.sources.format;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** Names the files that are no text, which would otherwise be blamed on their encoding. */
final class OtherFormats {
    private static final int SIGNATURE_BYTES = 10;
    private static final String EXPORT = "Export it as CSV or JSON Lines.";
    private static final String UNPACK = "Unpack it, or pack it with gzip under a name that ends in .gz.";

    /** @param signature its first bytes, read as ISO 8859-1 */
    private record Other(String signature, String extensions, String what, String advice) {}

    private static final List<Other> KNOWN = List.of(
            new Other("PAR1\\x15", "parquet", "a Parquet file", "Set format: parquet."),
            new Other("Obj\\x01", "avro", "an Avro file", EXPORT),
            new Other("ORC[\\x00-\\x08]", "orc", "an ORC file", EXPORT),
            new Other("%PDF-", "pdf", "a PDF document", EXPORT),
            new Other(
                    "\\xD0\\xCF\\x11\\xE0",
                    "",
                    "a workbook in the old xls format, or one with a password",
                    "Save it as xlsx."),
            new Other(
                    "PK(\\x03\\x04|\\x05\\x06)",
                    "zip",
                    "a zip archive",
                    "Give it a name that ends in .zip. If it is an xlsx workbook, set format: xlsx."),
            new Other("\\x1F\\x8B", "", "packed with gzip", "Give it a name that ends in .gz."),
            new Other(
                    "7z\\xBC\\xAF|\\xFD7zXZ|\\x28\\xB5\\x2F\\xFD|BZh\\d1AY&SY",
                    "7z|xz|zst|bz2",
                    "packed in a way that Lading cannot unpack",
                    UNPACK));

    private OtherFormats() {}

    /** Returns the stream, unread. */
    static InputStream refuse(String name, BufferedInputStream bytes) throws IOException {
        bytes.mark(SIGNATURE_BYTES);
        String start = new String(bytes.readNBytes(SIGNATURE_BYTES), StandardCharsets.ISO_8859_1);
        bytes.reset();
        for (Other other : KNOWN) {
            if (Pattern.compile(other.signature()).matcher(start).lookingAt()
                    || (!other.extensions().isEmpty() && name.matches("(?i).*\\.(" + other.extensions() + ")"))) {
                throw new LadingException(
                        ErrorCode.SOURCE_MALFORMED,
                        name + " is " + other.what()
                                + ", and the choices of 'format' are csv, fixed, xlsx, jsonl, json and parquet. "
                                + other.advice());
            }
        }
        return bytes;
    }
}
