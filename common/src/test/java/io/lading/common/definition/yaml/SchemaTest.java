package io.lading.common.definition.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.api.Test;

/** The editors' schemas, the manual and the reader have the same keys. */
class SchemaTest {
    private static final String REWRITE = "mvn -q -pl common test -Dtest=SchemaTest -Dschema.rewrite";

    @Test
    void theCommittedSchemasAreThoseOfTheDeclarations() throws IOException {
        assertCommitted(file("pipeline"), SchemaWriter.write("A Lading pipeline.", PipelineKeys.FILE));
        assertCommitted(file("lading"), SchemaWriter.write("A Lading project's lading.yaml.", ResourceKeys.FILE));
    }

    @Test
    void theManualsPageOfKeysIsThatOfTheDeclarations() throws IOException, IllegalAccessException {
        Keys ofTests = (Keys) FieldUtils.readDeclaredStaticField(TestReader.class, "ALL", true);
        assertCommitted(
                Path.of("../docs/keys.md"),
                KeysPage.write(PipelineKeys.FILE, ResourceKeys.FILE, ofTests.mapping("test")));
    }

    @Test
    void everyKeyHasOneSentenceAndADefaultThatItTakes() {
        assertThat(Stream.of(PipelineKeys.FILE, ResourceKeys.FILE).flatMap(file -> keysIn(file.shape())))
                .contains(ColumnKeys.TRIM, AlertKeys.Hook.FORMAT)
                .allSatisfy(key -> {
                    assertThat(key.description()).endsWith(".").doesNotContain(". ");
                    if (key.ifAbsent() instanceof Key.Default) {
                        assertThatCode(key::defaultValue).doesNotThrowAnyException();
                    }
                });
    }

    @Test
    void aKeyCannotJoinAGroupThatIsInUse() {
        Keys group = new Keys();
        new Keys(group).mapping("early");
        assertThatThrownBy(() -> group.optional("late", Type.TEXT, "Too late."))
                .hasMessageContaining("Declare 'late' above");
    }

    @Test
    void acceptsTheExamplesAndNotAWrongMode() throws IOException {
        JsonSchema schema = schema("pipeline");
        try (Stream<Path> files = Files.find(
                Path.of("../examples"), 3, (file, about) -> file.getParent().endsWith("pipelines"))) {
            assertThat(files.toList()).isNotEmpty().allSatisfy(file -> {
                String yaml = Files.readString(file);
                assertThat(schema.validate(yaml, InputFormat.YAML)).isEmpty();
                assertThat(schema.validate(
                                yaml.replaceAll("(mode|deletes): ", "$1: x").replace("script:", "skript:"),
                                InputFormat.YAML))
                        .isNotEmpty();
            });
        }
    }

    private static void assertCommitted(Path file, String generated) throws IOException {
        if (Boolean.getBoolean("schema.rewrite")) {
            Files.writeString(file, generated);
        }
        assertThat(file)
                .as("%s is generated. Rewrite it with: %s", file, REWRITE)
                .usingCharset(UTF_8)
                .hasContent(generated);
    }

    private static Stream<Key<?>> keysIn(Key.Shape shape) {
        if (shape instanceof Key.Mapping mapping) {
            return mapping.keys().stream().flatMap(key -> Stream.concat(Stream.of(key), keysIn(key.shape())));
        }
        if (shape instanceof Key.Either either) {
            return Stream.concat(keysIn(either.first()), keysIn(either.second()));
        }
        if (shape instanceof Key.ListOf list) {
            return keysIn(list.item());
        }
        return shape instanceof Key.MapOf map ? keysIn(map.value()) : Stream.empty();
    }

    private static Path file(String name) {
        return Path.of("../schema/" + name + ".schema.json");
    }

    private static JsonSchema schema(String name) throws IOException {
        return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(Files.readString(file(name)));
    }
}
