package io.lading.common.definition.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The editors' schemas and the reader take the same keys. */
class SchemaTest {
    @Test
    void offersExactlyTheKeysThatAreRead() throws IOException {
        JsonNode pipeline = schema("pipeline").getSchemaNode();
        JsonNode project = schema("lading").getSchemaNode();
        assertKeys(pipeline, Keys.PIPELINE);
        Map.of(
                        "owner",
                        Keys.OWNER,
                        "window",
                        Keys.WINDOW,
                        "defaults",
                        Keys.DEFAULTS,
                        "load",
                        Keys.LOAD,
                        "source",
                        Keys.SOURCE,
                        "column",
                        Keys.COLUMN,
                        "lookup",
                        Keys.LOOKUP,
                        "target",
                        Keys.TARGET,
                        "step",
                        Keys.STEP)
                .forEach((name, keys) -> assertKeys(pipeline.get("definitions").get(name), keys));
        assertKeys(pipeline.at("/definitions/auditColumns"), Keys.AUDIT);
        assertKeys(pipeline.at("/definitions/package"), Keys.PACKAGE);
        assertKeys(pipeline.at("/definitions/trigger"), Keys.TRIGGER);
        assertKeys(pipeline.at("/definitions/cause"), Keys.CAUSE);
        assertKeys(pipeline.at("/definitions/messageWindow"), Keys.MESSAGE_WINDOW);
        assertKeys(pipeline.at("/definitions/links"), Keys.LINKS);
        assertKeys(project, Keys.RESOURCES);
        Map.of(
                        "environment",
                        Keys.ENVIRONMENT,
                        "alerts",
                        Keys.ROUTES,
                        "email",
                        Keys.MAIL,
                        "webhook",
                        Keys.WEBHOOK,
                        "retention",
                        Keys.RETENTION)
                .forEach((name, keys) -> assertKeys(project.get("definitions").get(name), keys));
        assertKeys(project.at("/definitions/connection"), Keys.CONNECTION);
    }

    @Test
    void acceptsTheExamplesAndNotAWrongMode() throws IOException {
        JsonSchema schema = schema("pipeline");
        try (Stream<Path> files = Files.find(
                Path.of("../examples"), 3, (file, about) -> file.getParent().endsWith("pipelines"))) {
            assertThat(files.toList()).isNotEmpty().allSatisfy(file -> {
                String yaml = Files.readString(file);
                assertThat(schema.validate(yaml, InputFormat.YAML)).isEmpty();
                assertThat(schema.validate(yaml.replace("mode: ", "mode: x"), InputFormat.YAML))
                        .isNotEmpty();
            });
        }
    }

    private static void assertKeys(JsonNode mapping, Keys keys) {
        assertThat(mapping.get("properties").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(keys.known());
    }

    private static JsonSchema schema(String name) throws IOException {
        return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
                .getSchema(Files.readString(Path.of("../schema/" + name + ".schema.json")));
    }
}
