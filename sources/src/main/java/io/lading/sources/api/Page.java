package io.lading.sources.api;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lading.common.http.Answer;
import io.lading.common.text.Sha256;
import io.lading.sources.format.JsonRows;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** One response. Only what stands beside its rows is held as a tree, and the rows are read from its bytes one by one. */
final class Page {
    private static final String HEADER = "header:";
    private static final Pattern LEADS_ON = Pattern.compile(
            "(?i)(@?odata\\.)?(next|next[-_]?(link|url|cursor|token|page|page[-_]?token|page[-_]?url|records[-_]?url)|has[-_]?(more|next|next[-_]?page))");
    private static final Pattern SAYS_MORE = Pattern.compile("(?i)has[-_]?(more|next|next[-_]?page)");
    /** Under other kinds of paging, a last page may have one of these too. */
    private static final Pattern CURSOR = Pattern.compile("(?i)after|(end[-_]?)?cursor|continuation([-_]?token)?");
    /** Beside its rows, a page may have others that it refers to. */
    private static final int MOST_OTHER_ELEMENTS = 100;

    private final URI url;
    private final Answer answer;
    private final String path;
    private final JsonNode outline;
    private final boolean wasRepeated;
    private boolean hasRows;
    private boolean hasNullForRows;
    private int size;
    private long firstByte;
    private long lastByte;
    private long lastRowByte;

    /** @param wasRepeated whether an earlier request for it may have been served in vain */
    Page(URI url, Answer answer, String path, boolean wasRepeated) throws IOException {
        this.url = url;
        this.answer = answer;
        this.path = path;
        this.wasRepeated = wasRepeated;
        if (answer.status() == HttpURLConnection.HTTP_NO_CONTENT) {
            this.outline = JsonNodeFactory.instance.objectNode();
            return;
        }
        try (JsonParser parser =
                JsonRows.JSON.createParser(answer.body()).disable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)) {
            if (parser.nextToken() == null) {
                throw new JsonEOFException(parser, null, "Unexpected end-of-input");
            }
            this.outline = outline(parser, path);
            if (parser.nextToken() != null) {
                throw new IOException("more follows the document");
            }
        }
    }

    URI url() {
        return url;
    }

    Answer answer() {
        return answer;
    }

    boolean wasRepeated() {
        return wasRepeated;
    }

    int size() {
        return size;
    }

    /** Whether it has the array, or is as empty as the responses of APIs that leave an empty array out. */
    boolean hasRowsOrNothing() {
        return hasRows || outline.isNull() || (outline.isObject() && outline.isEmpty());
    }

    /** Some APIs answer 200 with an error in the place of some or all of their rows. */
    boolean tellsOfError() {
        return Stream.of("ok", "success").map(outline::path).anyMatch(BooleanNode.FALSE::equals)
                || outline.path("status").asText().matches("(?i)error|fail(ed|ure)?")
                || Stream.of("error", "errors")
                        .map(outline::path)
                        .anyMatch(error -> error.isContainerNode()
                                ? !error.isEmpty()
                                : error.isTextual() ? !error.asText().isEmpty() : error.asBoolean());
    }

    /** Some APIs write null for no rows. With other keys than the page before it, it is more likely an error. */
    boolean isUnlike(Page before) {
        return hasNullForRows && !before.keys().containsAll(keys());
    }

    /** A count beside its rows that is higher than theirs. */
    Optional<String> higherTotal() {
        return Stream.of("", "meta.")
                .flatMap(holder ->
                        Stream.of("total", "total_count", "totalCount").map(holder::concat))
                .filter(path -> at(outline, path).isIntegralNumber()
                        && at(outline, path).asLong() > size)
                .map(path -> "a higher '" + path + "'")
                .findFirst();
    }

    List<String> keys() {
        return outline.propertyStream().map(Map.Entry::getKey).limit(20).toList();
    }

    /** Equal for pages that have the same rows. */
    String fingerprint() {
        MessageDigest digest = Sha256.digest();
        digest.update(answer.body(), (int) firstByte, (int) (lastByte - firstByte));
        return HexFormat.of().formatHex(digest.digest(), 0, 12);
    }

    /** The value at a path with dots, or in header:NAME. Empty if there is none, or if it is null, false or empty. */
    Optional<String> find(String where) {
        if (where.startsWith(HEADER)) {
            return answer.headers()
                    .firstValue(where.substring(HEADER.length()).strip())
                    .filter(text -> !text.isEmpty());
        }
        return Optional.of(at(outline, where))
                .filter(value -> value.isTextual() || value.isNumber())
                .map(value -> value.isNumber() ? value.decimalValue().toPlainString() : value.asText())
                .filter(text -> !text.isEmpty());
    }

    /** Whether the path is not there at all, or is that of a whole object. */
    boolean lacks(String where) {
        return where.startsWith(HEADER)
                ? find(where).isEmpty()
                : at(outline, where).isMissingNode() || at(outline, where).isContainerNode();
    }

    /** What shows that there are further pages, if anything does. */
    Optional<String> signOfMore(boolean isByCursor) {
        return Urls.nextLink(answer.headers())
                .map(link -> "a Link header")
                .or(() -> sign(outline, "", LEADS_ON))
                .or(() -> sign(outline, "", CURSOR).filter(any -> isByCursor));
    }

    /** The flag by which it says outright that it is not the last. */
    Optional<String> wordOfMore() {
        return sign(outline, "", SAYS_MORE);
    }

    /** At the start of the array. */
    JsonParser rows() throws IOException {
        JsonParser parser = JsonRows.JSON.createParser(answer.body());
        parser.nextToken();
        JsonRows.seek(parser, path);
        return parser;
    }

    /** @param rest what is left of the rows' path; null beside it */
    private JsonNode outline(JsonParser parser, @Nullable String rest) throws IOException {
        if ("".equals(rest)
                && (parser.currentToken() == JsonToken.START_ARRAY || parser.currentToken() == JsonToken.VALUE_NULL)) {
            return measure(parser);
        }
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                object.set(key, outline(parser, rest == null ? null : JsonRows.after(key, rest)));
            }
            return object;
        }
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            return Objects.<JsonNode>requireNonNullElse(JsonRows.ELEMENTS.readTree(parser), NullNode.instance);
        }
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (array.size() < MOST_OTHER_ELEMENTS) {
                array.add(outline(parser, null));
            } else {
                parser.skipChildren();
            }
        }
        return array;
    }

    /** Of the rows it keeps only the last, whose id may be the cursor. */
    private JsonNode measure(JsonParser parser) throws IOException {
        hasRows = true;
        ArrayNode last = JsonNodeFactory.instance.arrayNode();
        if (parser.currentToken() == JsonToken.VALUE_NULL) {
            hasNullForRows = true;
            return last;
        }
        firstByte = parser.currentTokenLocation().getByteOffset();
        if (firstByte < 0) {
            throw new IOException("it is not UTF-8");
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            lastRowByte = parser.currentTokenLocation().getByteOffset();
            parser.skipChildren();
            size++;
        }
        lastByte = parser.currentTokenLocation().getByteOffset();
        return size == 0
                ? last
                : last.add(
                        JsonRows.ELEMENTS.readTree(answer.body(), (int) lastRowByte, (int) (lastByte - lastRowByte)));
    }

    private static JsonNode at(JsonNode node, String path) {
        if (path.isEmpty()) {
            return node;
        }
        if (node.isArray()) {
            int place = NumberUtils.toInt(StringUtils.substringBefore(path, '.'), Integer.MAX_VALUE);
            return at(node.path(place < 0 ? node.size() + place : place), StringUtils.substringAfter(path, '.'));
        }
        return node.propertyStream()
                .flatMap(field ->
                        Stream.ofNullable(JsonRows.after(field.getKey(), path)).map(rest -> at(field.getValue(), rest)))
                .filter(found -> !found.isMissingNode())
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    private static Optional<String> sign(JsonNode node, String prefix, Pattern names) {
        return node.propertyStream()
                .flatMap(field -> {
                    JsonNode value = field.getValue();
                    boolean isSet = value.isBoolean()
                            ? value.asBoolean()
                            : value.isContainerNode()
                                    ? !value.isEmpty()
                                    : !value.isNull() && !value.asText().matches("(?i)|false|0");
                    return (isSet && names.matcher(field.getKey()).matches()
                                    ? Optional.of("'" + prefix + field.getKey() + "'")
                                    : sign(value, prefix + field.getKey() + ".", names))
                            .stream();
                })
                .findFirst();
    }
}
