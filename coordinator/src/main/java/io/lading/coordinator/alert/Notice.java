package io.lading.coordinator.alert;

import static java.util.stream.Collectors.joining;

import io.lading.common.control.Alerts;
import io.lading.common.definition.AlertRoutes;
import io.lading.common.definition.Pipeline;
import io.lading.common.error.Runbook;
import io.lading.common.text.Json;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An alert in the forms that its routes take. Users' text stays text in each. */
record Notice(Alerts.Raised alert, Pipeline pipeline) {
    String title() {
        return "[Lading] " + alert.pipeline() + ": " + alert.kind().headline()
                + (alert.batchId() == null ? "" : " (run " + alert.batchId() + ")");
    }

    String text() {
        Map<String, @Nullable Object> lines = new LinkedHashMap<>();
        lines.put("Pipeline", alert.pipeline());
        lines.put("Run", alert.batchId());
        lines.put("Step", alert.step());
        lines.put("Source", alert.source());
        lines.put("Raised", alert.raisedAt().truncatedTo(ChronoUnit.SECONDS));
        lines.put("Runbook", pipeline.owner().get("runbook"));
        lines.put("Manual", Runbook.section(alert.kind().name()));
        lines.put("Go on with", alert.command());
        return alert.message() + "\n\n"
                + lines.entrySet().stream()
                        .filter(line -> line.getValue() != null)
                        .map(line -> line.getKey() + ": " + line.getValue())
                        .collect(joining("\n"));
    }

    String json(AlertRoutes.Format format) {
        return Json.write(
                switch (format) {
                    case GENERIC -> generic();
                    case SLACK ->
                        Map.of(
                                "mrkdwn",
                                false,
                                "text",
                                (title() + "\n" + text())
                                        .replace("&", "&amp;")
                                        .replace("<", "&lt;")
                                        .replace(">", "&gt;"));
                    case TEAMS ->
                        Map.of(
                                "type",
                                "message",
                                "attachments",
                                List.of(Map.of(
                                        "contentType", "application/vnd.microsoft.card.adaptive", "content", card())));
                });
    }

    private Map<String, @Nullable Object> generic() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("incident", alert.incident());
        fields.put("kind", alert.kind());
        fields.put("title", title());
        fields.put("pipeline", alert.pipeline());
        fields.put("batch_id", alert.batchId());
        fields.put("step", alert.step());
        fields.put("source", alert.source());
        fields.put("message", alert.message());
        fields.put("owner", pipeline.owner().get("email"));
        fields.put("runbook", pipeline.owner().get("runbook"));
        fields.put("manual", Runbook.section(alert.kind().name()));
        fields.put("command", alert.command());
        fields.put("raised_at", alert.raisedAt().toString());
        return fields;
    }

    /** Of text runs, which unlike text blocks are not read as Markdown. */
    private Map<String, Object> card() {
        Stream<Map<String, String>> runs = Stream.concat(
                Stream.of(Map.of("type", "TextRun", "text", title(), "weight", "Bolder")),
                text().lines().filter(line -> !line.isBlank()).map(line -> Map.of("type", "TextRun", "text", line)));
        return Map.of(
                "type",
                "AdaptiveCard",
                "version",
                "1.2",
                "body",
                runs.map(run -> Map.of("type", "RichTextBlock", "inlines", List.of(run)))
                        .toList());
    }
}
