package io.lading.sources.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.io.IOException;
import java.nio.charset.Charset;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/** The elements of one array in a JSON document. It holds one at a time. */
final class JsonElements {
    /** The parser reads a little ahead. */
    private static final long MOST_CHARS = FileContent.LONGEST_ROW_CHARS + 16_000L;

    private final FileContent content;
    private final Charset encoding;
    private final String path;
    private final JsonParser parser;
    private long charsLeft = Long.MAX_VALUE;
    private boolean hasEnded;

    JsonElements(FileContent content, Charset encoding, String path) {
        this.content = content;
        this.encoding = encoding;
        this.path = path;
        try {
            this.parser = JsonRows.JSON.createParser(new ProxyReader(content.text(encoding)) {
                @Override
                protected void afterRead(int chars) throws IOException {
                    charsLeft -= Math.max(0, chars);
                    if (charsLeft < 0) {
                        throw malformed("has a row that is over the limit of " + FileContent.LONGEST_ROW_CHARS
                                + " characters. Check 'rows'.");
                    }
                }
            });
            parser.nextToken();
            if (!JsonRows.seek(parser, path)
                    || (parser.currentToken() != JsonToken.START_ARRAY
                            && parser.currentToken() != JsonToken.VALUE_NULL)) {
                throw malformed(
                        path.isEmpty()
                                ? "is no JSON array. If it has one inside an object, name that with 'rows'."
                                : "has no array at '" + path + "'. Check 'rows'.");
            }
            this.hasEnded = parser.currentToken() == JsonToken.VALUE_NULL;
        } catch (IOException e) {
            throw explain(e);
        }
    }

    /** Null after the last, once the rest of the document has proved whole. */
    @Nullable
    JsonNode next() {
        try {
            charsLeft = MOST_CHARS;
            if (!hasEnded && parser.nextToken() != JsonToken.END_ARRAY) {
                return JsonRows.ELEMENTS.readTree(parser);
            }
            hasEnded = true;
            charsLeft = Long.MAX_VALUE;
            while (!parser.getParsingContext().inRoot()) {
                parser.nextToken();
            }
            if (parser.nextToken() != null) {
                throw malformed("has more after the end of its JSON document. Give each document a file of its own"
                        + (path.isEmpty() ? ", or write one object on each line." : "."));
            }
            return null;
        } catch (IOException e) {
            throw explain(e);
        }
    }

    /** The parser's own words may quote a value. */
    private LadingException explain(IOException error) {
        if (!(error instanceof JsonProcessingException fault)) {
            return content.explain(error, encoding);
        }
        String words = String.valueOf(fault.getOriginalMessage());
        return malformed(
                words.startsWith("Unexpected end-of-input")
                        ? "is cut short. It can be loaded when it is whole."
                        : (words.startsWith("Duplicate field") ? "has a key twice in one object" : "is not valid JSON")
                                + (fault.getLocation() == null
                                        ? ": " + words
                                        : ", in line " + fault.getLocation().getLineNr() + " at character "
                                                + fault.getLocation().getColumnNr())
                                + ".");
    }

    private LadingException malformed(String words) {
        return new LadingException(ErrorCode.SOURCE_MALFORMED, content.name() + " " + words);
    }
}
