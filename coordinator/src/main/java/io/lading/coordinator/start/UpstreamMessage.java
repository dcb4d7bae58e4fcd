package io.lading.coordinator.start;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lading.common.control.Signal;
import io.lading.common.control.Signals;
import io.lading.common.definition.Trigger;
import io.lading.common.definition.Window;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * A producer's message, read as JSON. A CloudEvent has the same fields in either of its Kafka forms: its attributes at the
 * top, and its payload under data. Whatever is wrong with a message is a {@link LadingException}.
 */
final class UpstreamMessage {
    static final int LARGEST_BYTES = 64 * 1024;

    private static final String ATTRIBUTE_HEADER = "ce_";
    private static final int LONGEST_QUOTE = 100;

    /** Without an id, a message that is the same every night must not pass for a repeat. */
    private static final Duration SAME_CONTENT_REPEATS_WITHIN = Duration.ofHours(1);

    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
            .build();

    private final ConsumerRecord<byte[], byte[]> record;
    private final JsonNode root;

    UpstreamMessage(ConsumerRecord<byte[], byte[]> record) {
        this.record = record;
        if (record.serializedValueSize() > LARGEST_BYTES) {
            throw new LadingException(
                    ErrorCode.INVALID_MESSAGE,
                    "The message has " + record.serializedValueSize() + " bytes, and the limit is " + LARGEST_BYTES
                            + ".");
        }
        ObjectNode attributes = JSON.createObjectNode();
        for (Header header : record.headers()) {
            if (header.key().startsWith(ATTRIBUTE_HEADER) && header.value() != null) {
                attributes.put(
                        header.key().substring(ATTRIBUTE_HEADER.length()),
                        new String(header.value(), StandardCharsets.UTF_8));
            }
        }
        JsonNode body = parse(requireNonNullElse(record.value(), new byte[0]));
        this.root = attributes.has("specversion") ? attributes.set("data", body) : body;
        if (!root.isObject()) {
            throw new LadingException(ErrorCode.INVALID_MESSAGE, "The message is not a JSON object.");
        }
    }

    /** Empty if the filter turns it down. */
    Optional<Signals.Message> signal(Trigger.Messages cause, ZoneId zone, Clock clock) {
        if (!cause.filter().entrySet().stream().allMatch(wanted -> {
            JsonNode value = find(wanted.getKey());
            return value.isValueNode() && wanted.getValue().contains(value.asText());
        })) {
            return Optional.empty();
        }
        Map<String, String> parameters = new TreeMap<>();
        cause.parameters().forEach((name, field) -> parameters.put(name, text(field)));
        String id = cause.id() != null
                ? text(cause.id())
                : root.has("specversion") ? text("id") + " from " + text("source") : null;
        String place = id != null ? "event " + id : "partition " + record.partition() + ", offset " + record.offset();
        // A producer's clock may say anything.
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        Instant sent = record.timestamp() <= 0
                        || record.timestamp() > now.plus(Duration.ofDays(1)).toEpochMilli()
                ? now
                : Instant.ofEpochMilli(record.timestamp());
        return Optional.of(new Signals.Message(
                new Signal(
                        cause.name(),
                        id != null ? id : Arrays.toString(record.key()) + canonical(),
                        "topic " + record.topic() + ": " + place,
                        window(cause, zone),
                        parameters,
                        sent),
                id != null ? null : SAME_CONTENT_REPEATS_WITHIN));
    }

    /** The same whatever the order of the fields and the spaces between them. */
    private String canonical() {
        try {
            return JSON.writeValueAsString(root);
        } catch (JsonProcessingException e) {
            throw new LadingException(
                    ErrorCode.INVALID_MESSAGE, "The message cannot be read: " + e.getOriginalMessage());
        }
    }

    private static JsonNode parse(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (JsonProcessingException e) {
            throw new LadingException(ErrorCode.INVALID_MESSAGE, "The message is not JSON: " + e.getOriginalMessage());
        } catch (IOException | NumberFormatException e) {
            throw new LadingException(ErrorCode.INVALID_MESSAGE, "The message is not JSON: " + e.getMessage());
        }
    }

    private @Nullable Window window(Trigger.Messages cause, ZoneId zone) {
        String from = cause.windowFrom();
        String to = cause.windowTo();
        if (from == null) {
            return null;
        }
        Instant start = edge(from, zone);
        if (to == null && text(from).contains(":")) {
            throw new LadingException(
                    ErrorCode.INVALID_MESSAGE,
                    "The field " + from + " has a time of day, and a date such as 2026-01-31 is wanted.");
        }
        return new Window(
                start,
                to != null
                        ? edge(to, zone)
                        : LocalDate.ofInstant(start, zone)
                                .plusDays(1)
                                .atStartOfDay(zone)
                                .toInstant());
    }

    private Instant edge(String field, ZoneId zone) {
        String text = StringUtils.abbreviate(text(field), LONGEST_QUOTE);
        Instant edge;
        try {
            edge = Window.parseEdge(text, zone);
        } catch (UsageException e) {
            throw new LadingException(ErrorCode.INVALID_MESSAGE, "The field " + field + ": " + e.getMessage());
        }
        if (!text.matches("(?!0|9999)\\d{4}-.*") || !edge.equals(edge.truncatedTo(ChronoUnit.MICROS))) {
            throw new LadingException(
                    ErrorCode.INVALID_MESSAGE,
                    "The field " + field + ": '" + text
                            + "' must be in the years 1000 to 9998, and no finer than a microsecond.");
        }
        return edge;
    }

    private String text(String field) {
        JsonNode value = find(field);
        if (!value.isValueNode() || value.isNull()) {
            throw new LadingException(
                    ErrorCode.INVALID_MESSAGE,
                    value.isContainerNode()
                            ? "The field " + field + " is not a single value."
                            : "The message has no value for " + field + ".");
        }
        if (value.asText()
                .codePoints()
                .anyMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE)) {
            throw new LadingException(
                    ErrorCode.INVALID_MESSAGE, "The field " + field + " holds a NUL or half a character.");
        }
        return value.asText();
    }

    private JsonNode find(String field) {
        return root.has(field)
                ? root.get(field)
                : root.at("/" + field.replace("~", "~0").replace("/", "~1").replace('.', '/'));
    }
}
