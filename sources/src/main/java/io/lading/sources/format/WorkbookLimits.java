package io.lading.sources.format;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.util.StreamReaderDelegate;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.lang3.mutable.MutableLong;

/** Refuses a workbook before it can use up the worker's memory. */
final class WorkbookLimits {
    /** A character takes three bytes at most, and the parser reads ahead. */
    private static final long MOST_BYTES_OF_ONE_TEXT = 4L * FileContent.LONGEST_ROW_CHARS;

    private static final int BYTES_OF_AN_OBJECT = 64;

    private final FileContent content;
    private final long mostHeld = Runtime.getRuntime().maxMemory() / 5;

    WorkbookLimits(FileContent content) {
        this.content = content;
    }

    /** The parser holds a text whole, so the bytes that it takes for one are counted as they pass. */
    XMLStreamReader parse(XMLInputFactory parsers, InputStream part) throws XMLStreamException {
        MutableLong sinceLastEvent = new MutableLong();
        InputStream counted = new ProxyInputStream(content.heeding(part)) {
            @Override
            protected void afterRead(int bytes) {
                if (sinceLastEvent.addAndGet(bytes) > MOST_BYTES_OF_ONE_TEXT) {
                    throw tooLong();
                }
            }
        };
        return new StreamReaderDelegate(parsers.createXMLStreamReader(counted)) {
            @Override
            public int next() throws XMLStreamException {
                sinceLastEvent.setValue(0);
                return super.next();
            }
        };
    }

    void checkRow(long characters) {
        if (characters > FileContent.LONGEST_ROW_CHARS) {
            throw tooLong();
        }
    }

    /** Of the things that stay in memory while the sheet is read. */
    void checkHeld(String what, long count, long characters) {
        if (count * BYTES_OF_AN_OBJECT + characters > mostHeld) {
            throw new LadingException(
                    ErrorCode.SOURCE_MALFORMED,
                    content.name() + " has " + what + " of more than " + mostHeld / FileUtils.ONE_MB
                            + " MB, a fifth of the worker's heap, which is the limit. Save it as CSV, or raise -Xmx in JAVA_OPTS.");
        }
    }

    private LadingException tooLong() {
        return new LadingException(
                ErrorCode.SOURCE_MALFORMED,
                content.name() + " has a cell or a row that is over the limit of " + FileContent.LONGEST_ROW_CHARS
                        + " characters.");
    }
}
