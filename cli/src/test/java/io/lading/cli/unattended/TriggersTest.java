package io.lading.cli.unattended;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lading.cli.support.Contract;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Signal;
import io.lading.common.event.Broker;
import io.lading.common.text.Json;
import io.lading.engine.support.Waits;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TriggersTest extends Contract {
    private static final String NOTE = """
            params: {region: none}
            steps: {note: {sql: "INSERT INTO ran VALUES (:batch_id, :region, :window_start)"}}
            """;
    private static final String RAN = "SELECT region, since FROM ran ORDER BY batch_id";
    private static final String RECEIVED = "SELECT COUNT(*) FROM etl.trigger_log";

    private final String topic = "upstream-" + UUID.randomUUID();

    @BeforeEach
    void createLog() {
        warehouse.execute("CREATE TABLE ran (batch_id bigint, region varchar(100), since «timestamp|datetime2»)");
    }

    @Test
    void eachEventStartsOneRunWithItsValuesBoundAndBadOnesAreSetAside() {
        pipeline(
                "trigger: {topic: %s, filter: {type: [done, redone]}, window: {day: data.day}, params: {region: data.region}}\n%s"
                        .formatted(topic, NOTE));
        topics().send(List.of(new ProducerRecord<>(
                topic,
                0,
                System.currentTimeMillis() - 60_000,
                null,
                event("done", "old", "before the trigger", "2026-01-01"))));
        cluster("coordinator", "coordinator", "worker");
        String hostile = "x'); DROP TABLE ran; --";
        ProducerRecord<String, String> binary =
                new ProducerRecord<>(topic, "{\"region\": \"binary\", \"day\": \"2026-01-03\"}");
        Map.of("ce_specversion", "1.0", "ce_type", "redone", "ce_id", "3", "ce_source", "erp")
                .forEach((name, value) -> binary.headers().add(name, value.getBytes(StandardCharsets.UTF_8)));
        topics().send(
                        topic,
                        event("done", "1", hostile, "2026-01-02"),
                        "not JSON",
                        event("started", "2", "filtered", "2026-01-02"),
                        event("done", "1", "a repeat", "2026-01-02"),
                        event("done", "4", "x".repeat(70_000), "2026-01-02"),
                        event("done", "5", "north", "the 5th"),
                        "{\"type\": \"done\"}");
        topics().send(List.of(binary));
        topics().send(
                        topic,
                        "{\"type\": \"done\", \"data\": {\"region\": 1.50, \"day\": \"2026-01-04\"}}",
                        "{\"data\":{\"day\":\"2026-01-04\",\"region\":1.50},\"type\":\"done\"}",
                        event("done", "6", "last", "2026-01-05"));

        awaitRows(
                RAN,
                hostile + "|2026-01-02T00:00",
                "binary|2026-01-03T00:00",
                "1.50|2026-01-04T00:00",
                "last|2026-01-05T00:00");
        Waits.patiently().untilAsserted(() -> assertThat(published(Broker.DEAD_LETTERS, topic)
                        .map(letter -> letter.get("offset") + " "
                                + letter.get("reason").asText()))
                .satisfiesExactly(
                        letter -> assertThat(letter).startsWith("2 The message is not JSON"),
                        letter -> assertThat(letter).startsWith("5 ").contains("the limit is 65536"),
                        letter -> assertThat(letter).startsWith("6 The field data.day: 'the 5th' is not a date"),
                        letter -> assertThat(letter).isEqualTo("7 The message has no value for data.region.")));
        assertThat(warehouse.rows("SELECT kind FROM etl.alert_log")).containsOnly("UNUSABLE_MESSAGE");
        String store = warehouse.row("SELECT store_id FROM etl.lading_store");
        Waits.patiently().untilAsserted(() -> assertThat(published(Broker.RUN_OUTCOMES, store)
                        .map(outcome -> outcome.get("type").asText() + " " + outcome.at("/data/batch_id") + " "
                                + outcome.at("/data/window_end").asText()))
                .containsExactlyElementsOf(warehouse.rows("SELECT batch_id FROM ran ORDER BY batch_id").stream()
                        .map(id -> "io.lading.run.completed " + id + " 2026-01-0" + (Integer.parseInt(id) + 2)
                                + "T00:00:00Z")
                        .toList()));
    }

    @ParameterizedTest
    @CsvSource({"queue, north north south north", "coalesce, north south"})
    void aBurstWaitsOutAPause(String burst, String regions) {
        pipeline("window: previous_day\ntrigger: {topic: %s, burst: %s, params: {region: data.region}}\n%s"
                .formatted(topic, burst, NOTE));
        cluster("coordinator", "worker");
        project.lading("pause", "--reason", "a test").succeeds();
        topics().send(
                        topic,
                        event("done", "1", "north", ""),
                        event("done", "2", "north", ""),
                        event("done", "3", "south", ""),
                        event("done", "4", "north", ""));
        awaitRows(RECEIVED + " WHERE trigger_status = 'WAITING'", "4");
        project.lading("unpause").succeeds();
        awaitRows(RECEIVED + " WHERE batch_id IN (SELECT batch_id FROM ran)", "4");
        assertThat(warehouse.rows("SELECT region FROM ran ORDER BY batch_id")).containsExactly(regions.split(" "));
    }

    @Test
    void allWaitsForEachProducerToNameTheSameWindow() {
        pipeline("""
                stale_after: 2s
                trigger:
                  all:
                    - {topic: %s, filter: {type: erp}, window: {day: data.day}, params: {region: data.region}}
                    - {topic: %1$s, filter: {type: shop}, window: {day: data.day}}
                %s""".formatted(topic, NOTE));
        cluster("coordinator", "worker");
        topics().send(
                        topic,
                        event("erp", "1", "first", "2026-01-01"),
                        event("erp", "2", "second", "2026-01-02"),
                        event("shop", "3", "", "2026-01-02"));
        awaitRows(RAN, "second|2026-01-02T00:00");
        awaitRows(
                "SELECT kind FROM etl.alert_log WHERE source_read LIKE '%event 1 from%' AND command LIKE '%--from 2026-01-01 --to 2026-01-02%'",
                "STALE_RUN");
        topics().send(topic, event("shop", "4", "", "2026-01-01"));
        awaitRows(RAN, "second|2026-01-02T00:00", "first|2026-01-01T00:00");
    }

    @Test
    void aFileStartsItsPipelineOnceItIsReadyAndTheTableThatItFillsStartsTheNext() {
        pipeline("""
                window: {from: 2026-02-01, to: 2026-02-02}
                trigger: {files: inbox/*.csv}
                loads:
                  items: {from: {files: inbox/*.csv, ready: .done}, columns: {id: int}, into: {table: dw.items, mode: append}}
                """);
        project.write(
                "pipelines/totals.yaml", "pipeline: totals\ntrigger: {table: dw.items, window: upstream}\n" + NOTE);
        project.write("inbox/unready.csv", "id\n9\n");
        project.write("inbox/first.csv", "id\n1\n");
        project.write("inbox/first.csv.done", "");
        cluster("coordinator", "coordinator", "worker");
        awaitRows(RAN, "none|2026-02-01T00:00");
        // It loads nothing, so it starts nothing.
        run("nightly").succeeds();
        awaitRows("SELECT COUNT(*) FROM etl.lading_run WHERE announced = 1", "3");
        assertThat(warehouse.rows("SELECT description FROM etl.trigger_log ORDER BY received_at"))
                .containsExactly("file: inbox/first.csv", "table dw.items: run 1 of nightly");
        assertThat(warehouse.rows("SELECT id FROM dw.items")).containsExactly("1");
    }

    @Test
    void aDatedFileGivesItsRunItsWindowHoweverLateItComes() {
        pipeline("""
          trigger: {files: "inbox/2_{window_start:yyyyMMdd}*.csv", settle: 1s}
          loads:
            items: {from: {files: "inbox/2_{window_start:yyyyMMdd}*.csv"}, columns: {day: date}, into: {table: dw.items, mode: window, column: day}}
          """);
        project.write("inbox/2_20260101_0930.csv", "day\n2026-01-01\n");
        project.write("inbox/2_20260103.csv", "day\n2026-01-03\n");
        cluster("coordinator", "worker");
        awaitRows("SELECT batch_status, rows_loaded FROM etl.batch_control", "COMPLETED|1", "COMPLETED|1");
        assertThat(warehouse.rows("SELECT day FROM dw.items ORDER BY day")).containsExactly("2026-01-01", "2026-01-03");
    }

    @Test
    void newsOfDifferentDaysIsNotCoalescedAndHalfOfAllIsSettledByAPersonsRun() {
        pipeline("window: previous_day\nstale_after: 1s\ntrigger: {all: [{table: a}, {table: b}]}\n" + NOTE);
        project.lading("apply").succeeds();
        try (ControlStore store = new ControlStore(warehouse.login(), project.settings(), 1)) {
            store.signals()
                    .add(
                            "nightly",
                            Stream.of("a 02T01", "a 02T02", "a 03T01", "b 02T03", "b 03T03", "a 04T01")
                                    .map(news -> new Signal(
                                            "table " + news.charAt(0),
                                            news,
                                            news,
                                            null,
                                            Map.of(),
                                            Instant.parse("2026-01-" + news.substring(2) + ":00:00Z")))
                                    .toList());
        }
        cluster("coordinator", "worker");
        awaitRows(RAN, "none|2026-01-01T00:00", "none|2026-01-02T00:00");
        awaitRows("SELECT description FROM etl.trigger_log WHERE batch_id IS NULL", "a 04T01");
        run().succeeds();
        awaitRows("SELECT batch_id FROM etl.trigger_log WHERE description = 'a 04T01'", "3");
    }

    @Test
    void aTopicOrATableThatNeverAppearsIsToldAndStopsNoOther() {
        pipeline("window: previous_day\ntrigger: {topic: %s}\n%s".formatted(topic, NOTE));
        project.write(
                "pipelines/typo.yaml",
                "pipeline: typo\nstale_after: 1s\ntrigger: {all: [{topic: %s-typo}, {table: dw.typo}]}\n%s"
                        .formatted(topic, NOTE));
        cluster("coordinator", "worker");
        assertThat(project.lading("apply").err()).contains("typo waits for the table dw.typo");
        awaitRows(
                "SELECT pipeline_name, kind FROM etl.alert_log ORDER BY kind",
                "typo|UNREAD_TOPIC",
                "typo|UNWRITTEN_TABLE");
        topics().send(topic, "{}");
        awaitRows("SELECT COUNT(*) FROM ran", "1");
    }

    private Stream<JsonNode> published(String ladingTopic, String ours) {
        return topics().read(ladingTopic, 10_000).stream()
                .filter(text -> text.contains(ours))
                .map(text -> Json.read(text, JsonNode.class));
    }

    private static String event(String type, String id, String region, String day) {
        return Json.write(Map.of(
                "specversion",
                "1.0",
                "type",
                type,
                "source",
                "erp",
                "id",
                id,
                "data",
                Map.of("region", region, "day", day)));
    }
}
