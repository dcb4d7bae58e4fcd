package io.lading.cli.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaValidatorsConfig;
import com.networknt.schema.SpecVersion;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Project;
import io.lading.cli.support.Receiver;
import io.lading.common.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OpenLineageTest extends Contract {
    private static final String PATH = "api/v1/lineage";

    @BeforeEach
    void takeTheExample() {
        project.copy(Project.CHECKOUT.resolve("examples/lineage"));
    }

    @Test
    void aReceiverThatIsDownFailsNoRunAndHearsOfItLaterWithColumnsAndCounts() {
        try (Receiver web = new Receiver()) {
            project.write("lading.yaml", "openlineage: {url: \"%s\", namespace: dw}".formatted(web.url(PATH)));
            web.answerWith(500);
            run().succeeds();
            web.answerWith(200);
            warehouse.execute("UPDATE etl.lading_run SET lineage_due_at = submitted_at");
            cluster("coordinator");
            awaitRows("SELECT COUNT(lineage_due_at) FROM etl.lading_run", "0");

            List<JsonNode> events = read(web.received(PATH));
            assertThat(outline(events))
                    .containsExactly(
                            "START sales",
                            "START sales.load_sales",
                            "COMPLETE sales.load_sales",
                            "START sales.totals",
                            "COMPLETE sales.totals",
                            "COMPLETE sales");
            JsonNode load = events.get(2);
            assertThat(Stream.of(
                                    "/job/namespace",
                                    "/inputs/0/inputFacets/inputStatistics/rowCount",
                                    "/outputs/0/name",
                                    "/outputs/0/outputFacets/outputStatistics/rowCount",
                                    "/run/facets/parent/run/runId")
                            .map(path -> load.at(path).asText()))
                    .containsExactly(
                            "dw",
                            "5",
                            warehouse.name() + ".dw.sales",
                            "3",
                            events.get(0).at("/run/runId").asText());
            assertThat(events.get(4)
                            .at("/outputs/0/facets/columnLineage/fields/total/inputFields/0")
                            .toString())
                    .contains(".dw.sales\"", "\"amount\"", engine.pick("postgres://", "mssql://"));
        }
    }

    @Test
    void overKafkaAFailedRunAndItsResumeAreTwoRunsAndNoStepIsToldTwice() {
        String topic = "lineage-" + UUID.randomUUID();
        project.write("lading.yaml", "openlineage: {topic: " + topic + "}");
        project.edit("pipelines/sales.yaml", "AS target_key", "AS wrong_key");
        run().fails();
        project.edit("pipelines/sales.yaml", "AS wrong_key", "AS target_key");
        resume().succeeds();

        List<JsonNode> events = read(topics().read(topic, 100));
        assertThat(outline(events))
                .containsExactly(
                        "START sales",
                        "START sales.load_sales",
                        "COMPLETE sales.load_sales",
                        "START sales.totals",
                        "FAIL sales.totals",
                        "FAIL sales",
                        "START sales",
                        "START sales.totals",
                        "COMPLETE sales.totals",
                        "COMPLETE sales");
        assertThat(events.stream().map(event -> event.at("/run/runId").asText()).distinct())
                .hasSize(5);
    }

    @Test
    void aLoadFailsWithItsShard() {
        String topic = "lineage-" + UUID.randomUUID();
        project.remove("pipelines/sales.yaml");
        project.write("lading.yaml", "openlineage: {topic: " + topic + "}");
        load("{from: {files: inbox/part*.csv}, columns: {id: int}, shards: 2, into: {table: dw.items, mode: append}}");
        project.write("inbox/part1.csv", "other\n1\n");
        project.write("inbox/part2.csv", "id\n2\n");
        run().fails("part1.csv");

        assertThat(outline(read(topics().read(topic, 100))))
                .containsExactly(
                        "START nightly", "START nightly.load_items", "FAIL nightly.load_items", "FAIL nightly");
    }

    private static List<String> outline(List<JsonNode> events) {
        return events.stream()
                .map(event -> event.get("eventType").asText() + " "
                        + event.at("/job/name").asText())
                .toList();
    }

    private static List<JsonNode> read(List<String> texts) {
        List<JsonNode> events =
                texts.stream().map(text -> Json.read(text, JsonNode.class)).toList();
        Optional.ofNullable(System.getProperty("openlineage.spec"))
                .ifPresent(folder -> events.forEach(event -> validate(event, Path.of(folder))));
        return events;
    }

    /** The event and each of its facets, against the schema that it names. The client's jar does not hold the schemas. */
    private static void validate(JsonNode event, Path spec) {
        JsonSchemaFactory schemas = JsonSchemaFactory.getInstance(
                SpecVersion.VersionFlag.V202012,
                factory -> factory.schemaMappers(mappers -> mappers.mappings(url -> true, url -> spec.resolve(
                                (url.contains("/facets/") ? "facets/" : "") + url.substring(url.lastIndexOf('/') + 1))
                        .toUri()
                        .toString())));
        Stream.concat(Stream.of(event), event.findParents("_schemaURL").stream())
                .forEach(part -> assertThat(schemas.getSchema(
                                        SchemaLocation.of(part.path(part == event ? "schemaURL" : "_schemaURL")
                                                .asText()),
                                        SchemaValidatorsConfig.builder()
                                                .formatAssertionsEnabled(true)
                                                .build())
                                .validate(part))
                        .isEmpty());
    }
}
