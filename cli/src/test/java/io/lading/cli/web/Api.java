package io.lading.cli.web;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import io.lading.common.text.Json;
import io.lading.engine.support.Io;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Calls the API, and holds every JSON answer against the OpenAPI document that it serves. */
final class Api {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final String address;
    private final List<String> headers;
    private final JsonNode document;

    record Answer(HttpResponse<String> response) {
        JsonNode is(int status) {
            assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
            return Json.read(response.body(), JsonNode.class);
        }

        void isProblem(int status, String words) {
            assertThat(is(status).get("detail").asText()).contains(words);
            assertThat(response.headers().firstValue("Content-Type").orElseThrow())
                    .startsWith("application/problem+json");
        }
    }

    Api(String address) {
        this(
                address,
                List.of(),
                Json.read(
                        Io.get(() ->
                                IOUtils.toString(URI.create(address + "/api/v1/openapi.json"), StandardCharsets.UTF_8)),
                        JsonNode.class));
    }

    private Api(String address, List<String> headers, JsonNode document) {
        this.address = address;
        this.headers = headers;
        this.document = document;
    }

    Api with(String header, String value) {
        return new Api(
                address,
                Stream.concat(headers.stream(), Stream.of(header, value)).toList(),
                document);
    }

    JsonNode document() {
        return document;
    }

    Answer get(String path) {
        return send("GET", path, HttpRequest.BodyPublishers.noBody());
    }

    /** Single quotes stand for double ones. */
    Answer post(String path, String json) {
        return send("POST", path, HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')));
    }

    /** Some fields of each item in a page, with spaces between them. */
    List<String> items(String path, String fields) {
        return pick(get(path).is(200).get("items"), fields);
    }

    static List<String> pick(JsonNode items, String fields) {
        return items.valueStream()
                .map(item -> Stream.of(fields.split(" "))
                        .map(field -> item.at("/" + field).asText())
                        .collect(joining(" ")))
                .toList();
    }

    Answer send(String method, String path, HttpRequest.BodyPublisher body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address + "/api/v1" + path))
                .method(method, body)
                .header("Content-Type", "application/json");
        for (int i = 0; i < headers.size(); i += 2) {
            request.setHeader(headers.get(i), headers.get(i + 1));
        }
        HttpResponse<String> response = Io.get(() -> HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()));
        String type =
                response.headers().firstValue("Content-Type").orElseThrow().replaceFirst(";.*", "");
        if (type.endsWith("json") && response.statusCode() != 404) {
            validate(method, response, type);
        }
        return new Answer(response);
    }

    private void validate(String method, HttpResponse<String> response, String type) {
        JsonNode operation = document.get("paths")
                .propertyStream()
                .filter(path -> response.uri().getPath().matches(path.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst()
                .orElseThrow()
                .getValue()
                .get(method.toLowerCase(Locale.ROOT));
        ObjectNode schema = operation
                .get("responses")
                .get(response.statusCode() < 300 ? "2XX" : "default")
                .get("content")
                .get(type)
                .get("schema")
                .deepCopy();
        assertThat(JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
                        .getSchema(schema.<JsonNode>set("components", document.get("components")))
                        .validate(Json.read(response.body(), JsonNode.class)))
                .isEmpty();
    }
}
