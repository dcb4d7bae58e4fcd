package io.lading.sources.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.lading.common.definition.ApiPaging;
import io.lading.common.definition.ApiSource;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.Template;
import io.lading.common.definition.TimeFormat;
import io.lading.common.error.UsageException;
import io.lading.common.http.Web;
import io.lading.common.source.SourceContext;
import io.lading.sources.format.JsonRows;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URI;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The requests of one reading. Each value of the run is encoded for its place. */
final class Calls {
    private final ApiSource source;
    private final RunValues values;
    private final ZoneId zone;
    private final @Nullable String position;
    private final boolean isNumber;
    private final String base;

    /** @param position null to ask for all rows */
    Calls(ApiSource source, SourceContext context, String base, @Nullable String position) {
        RunValues run = context.parameters().values();
        Map<String, String> parameters = new HashMap<>(run.parameters());
        if (position != null) {
            parameters.put(ApiSource.POSITION, position);
        }
        this.source = source;
        this.values = new RunValues(run.batchId(), run.window(), parameters);
        this.zone = context.parameters().zone();
        this.position = position;
        this.isNumber = position != null
                && position.matches("-?(0|[1-9]\\d*)(\\.\\d+)?")
                && source.watermarkAmong(context.load().columns())
                        .filter(column -> column.type().isNumeric() || column.format() instanceof TimeFormat.Epoch)
                        .isPresent();
        this.base = base;
    }

    /** @param token a cursor, a URL, an offset or a page's number; null for a first page that has none */
    Call of(@Nullable String token) {
        ApiPaging paging = source.paging();
        Map<String, String> query = new LinkedHashMap<>();
        source.parameters().forEach((name, value) -> {
            if (!lacksPosition(value)) {
                query.put(name, fill(value));
            }
        });
        JsonNode body = source.body() == null ? null : fill(read(source.body()));
        if (token != null && paging.parameter().isEmpty()) {
            return new Call(URI.create(token), body == null ? null : body.toString());
        }
        if (token != null && paging.inBody() && body instanceof ObjectNode object) {
            List<String> path = List.of(paging.parameter().split("\\.", -1));
            ObjectNode holder = object;
            for (String key : path.subList(0, path.size() - 1)) {
                holder = holder.withObjectProperty(key);
            }
            holder.set(
                    path.get(path.size() - 1),
                    paging.isCounted() ? DecimalNode.valueOf(new BigDecimal(token)) : TextNode.valueOf(token));
        } else if (token != null) {
            query.put(paging.parameter(), token);
        }
        String path = Urls.fit(source.path().fill(values, zone, Template.MOMENT, Calls::segment))
                .replace("[", "%5B")
                .replace("]", "%5D")
                .replaceFirst("^/", "");
        return new Call(
                URI.create(base + (path.isEmpty() ? "" : "/" + path) + (query.isEmpty() ? "" : "?" + Web.form(query))),
                body == null ? null : body.toString());
    }

    private static String segment(String value) {
        if (value.matches("\\.{0,2}")) {
            throw new UsageException(
                    "A value of the run is '" + value + "', which in 'path' would lead to another part of the API.");
        }
        return Web.encode(value);
    }

    private JsonNode fill(JsonNode written) {
        if (written.isTextual()) {
            return isNumber && written.asText().equals("{" + ApiSource.POSITION + "}")
                    ? DecimalNode.valueOf(new BigDecimal(requireNonNull(position)))
                    : TextNode.valueOf(fill(new Template(written.asText())));
        }
        Predicate<JsonNode> isKept = value -> !value.isTextual() || !lacksPosition(new Template(value.asText()));
        if (written.isArray()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(written.valueStream().filter(isKept).map(this::fill).toList());
        }
        if (!written.isObject()) {
            return written;
        }
        ObjectNode filled = JsonNodeFactory.instance.objectNode();
        written.propertyStream()
                .filter(field -> isKept.test(field.getValue()))
                .forEach(field -> filled.set(field.getKey(), fill(field.getValue())));
        return filled;
    }

    private String fill(Template text) {
        return text.fill(values, zone, Template.MOMENT, value -> value);
    }

    private boolean lacksPosition(Template text) {
        return position == null && source.watermark() != null && text.names().contains(ApiSource.POSITION);
    }

    private static JsonNode read(String json) {
        try {
            return JsonRows.JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
