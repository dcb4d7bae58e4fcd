package io.lading.common.definition.yaml;

import static java.util.stream.Collectors.toSet;

import io.lading.common.definition.Arrival;
import io.lading.common.definition.Cron;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.Trigger;
import io.lading.common.definition.Unattended;
import io.lading.common.definition.yaml.TriggerKeys.MessageWindow;
import io.lading.common.error.UsageException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads a pipeline's schedule and trigger. */
record UnattendedReader(Yaml root, Map<String, Optional<String>> parameters, OptionsReader options, List<Load> loads) {
    private static final List<Key<?>> KINDS = List.of(TriggerKeys.TOPIC, TriggerKeys.FILES, TriggerKeys.TABLE);
    private static final int LONGEST_NAME = 300;

    Unattended read(ZoneId zone) {
        Yaml schedule = root.get(PipelineKeys.SCHEDULE);
        if (schedule.isPresent()) {
            requireParameters(schedule, Set.of());
        } else {
            root.refuse("a schedule", PipelineKeys.CATCH_UP);
        }
        return new Unattended(
                schedule.as(text -> new Cron(text, zone)).orElse(null),
                root.value(PipelineKeys.CATCH_UP),
                root.has(PipelineKeys.TRIGGER)
                        ? trigger(root.get(PipelineKeys.TRIGGER).only(TriggerKeys.ALL))
                        : Trigger.NONE,
                root.value(PipelineKeys.STALE_AFTER));
    }

    private Trigger trigger(Yaml trigger) {
        List<Yaml> entries = List.of(trigger);
        if (trigger.has(TriggerKeys.ALL_OF)) {
            trigger.refuse("the entries of 'all'", TriggerKeys.OF_CAUSES.list());
            entries = trigger.get(TriggerKeys.ALL_OF).items().stream()
                    .map(entry -> entry.only(TriggerKeys.OF_CAUSES))
                    .toList();
            if (entries.isEmpty()) {
                trigger.get(TriggerKeys.ALL_OF)
                        .problem("'all' needs at least one entry, as in [{topic: erp}, {topic: shop}]");
            }
        }
        Map<String, Integer> seen = new HashMap<>();
        List<Trigger.Cause> causes =
                entries.stream().flatMap(entry -> cause(entry, seen).stream()).toList();
        requireParameters(
                trigger,
                entries.stream()
                        .flatMap(entry -> entry.get(TriggerKeys.PARAMS).entries().keySet().stream())
                        .collect(toSet()));
        if (root.present(PipelineKeys.WINDOW, PipelineKeys.SCHEDULE).isEmpty()
                && entries.stream().noneMatch(entry -> entry.has(TriggerKeys.WINDOW))
                && causes.stream()
                        .noneMatch(cause -> cause instanceof Trigger.NewFile files
                                && files.source().pattern().needsWindow())) {
            loads.stream()
                    .filter(load -> load.options().enabled() && load.needsWindow())
                    .findFirst()
                    .ifPresent(load -> trigger.problem("the load '" + load.name()
                            + "' needs a window; give the pipeline or its trigger a 'window'"));
        }
        return new Trigger(
                causes,
                trigger.read(TriggerKeys.BURST)
                        .map(burst -> burst == TriggerKeys.Burst.COALESCE)
                        .orElse(causes.size() > 1 || causes.stream().noneMatch(Trigger.Messages.class::isInstance)));
    }

    private Optional<Trigger.Cause> cause(Yaml entry, Map<String, Integer> seen) {
        List<Yaml> kinds = entry.present(KINDS);
        if (kinds.size() != 1) {
            entry.problem("a trigger needs exactly one of " + Key.listed(KINDS) + "; several go in a list under 'all'");
            return Optional.empty();
        }
        Yaml subject = kinds.get(0);
        String label = StringUtils.left(subject.key() + " " + subject.text().orElse(""), LONGEST_NAME);
        int place = seen.merge(label.toLowerCase(Locale.ROOT), 1, Integer::sum);
        String name = place == 1 ? label : label + " (" + place + ")";
        if (!entry.has(TriggerKeys.TOPIC)) {
            entry.refuse("a topic", TriggerKeys.FILTER, TriggerKeys.ID, TriggerKeys.PARAMS);
        }
        if (!entry.has(TriggerKeys.FILES)) {
            entry.refuse("files", TriggerKeys.READY, TriggerKeys.SETTLE);
        }
        if (!entry.has(TriggerKeys.TABLE)) {
            entry.refuse("a table", TriggerKeys.CONNECTION);
        }
        if (entry.has(TriggerKeys.TOPIC)) {
            return subject.as(text -> messages(name, TriggerKeys.TOPIC.parse(text), entry));
        }
        return subject.as(text -> entry.has(TriggerKeys.FILES)
                ? files(name, TriggerKeys.FILES.parse(text), entry)
                : writtenTable(name, text, entry));
    }

    private Trigger.Cause writtenTable(String name, String table, Yaml entry) {
        String connection =
                entry.get(TriggerKeys.CONNECTION).as(options::database).orElse(TriggerKeys.CONNECTION.defaultValue());
        return new Trigger.WrittenTable(
                name,
                connection + "/" + TriggerKeys.TABLE.parse(table).identity(),
                entry.read(TriggerKeys.WINDOW).isPresent());
    }

    private Trigger.Cause messages(String name, String topic, Yaml entry) {
        if (topic.equals("lading.dead-letters")) {
            throw new UsageException("a trigger cannot read the topic to which its own bad messages go");
        }
        Map<String, List<String>> filter = new LinkedHashMap<>();
        entry.get(TriggerKeys.FILTER)
                .entries()
                .keySet()
                .forEach(field -> filter.put(
                        field,
                        entry.get(TriggerKeys.FILTER).required(field, "VALUE").list(text -> text)));
        Map<String, String> fields = new LinkedHashMap<>();
        for (Yaml parameter : entry.get(TriggerKeys.PARAMS).entries().values()) {
            parameter.checked(
                    () -> Names.known(parameter.key(), parameters.keySet(), "entry in the pipeline's params named"));
            entry.get(TriggerKeys.PARAMS)
                    .required(parameter.key(), "data.region")
                    .text()
                    .ifPresent(field -> fields.put(parameter.key(), field));
        }
        Yaml window = entry.get(TriggerKeys.WINDOW).only(MessageWindow.ALL);
        if (window.isMapping()
                && window.present(MessageWindow.FROM, MessageWindow.TO).size()
                        != (window.has(MessageWindow.DAY) ? 0 : 2)) {
            window.problem(
                    "'window' names the message's fields, as in {from: data.start, to: data.end} or {day: data.date}");
        }
        return new Trigger.Messages(
                name,
                topic,
                filter,
                entry.read(TriggerKeys.ID).orElse(null),
                window.get(MessageWindow.FROM)
                        .or(window.get(MessageWindow.DAY))
                        .text()
                        .orElse(null),
                window.read(MessageWindow.TO).orElse(null),
                fields);
    }

    /** A file counts once the load that has the same pattern would take it. */
    private Trigger.Cause files(String name, FilePattern pattern, Yaml entry) {
        pattern.check(parameters.keySet());
        entry.refuse("a topic or a table", TriggerKeys.WINDOW);
        Arrival ofLoad = loads.stream()
                .flatMap(load -> load.source() instanceof FileSource files
                                && files.pattern().anyRunGlob().equals(pattern.anyRunGlob())
                        ? Stream.of(files.arrival())
                        : Stream.<Arrival>empty())
                .findFirst()
                .orElse(new Arrival(null, null, null, null, null));
        Arrival.Companion ready = entry.read(TriggerKeys.READY).orElse(ofLoad.ready());
        Duration settle = entry.read(TriggerKeys.SETTLE).orElse(ofLoad.settle());
        return new Trigger.NewFile(
                name,
                FileSource.watched(
                        pattern,
                        new Arrival(
                                ready,
                                ready == null && settle == null
                                        ? TriggerKeys.SETTLE.parse(TriggerKeys.USUAL_SETTLE)
                                        : settle,
                                ofLoad.control(),
                                null,
                                ofLoad.archive()),
                        ConnectionsReader.serverOf(pattern, options.resources())));
    }

    private void requireParameters(Yaml start, Set<String> given) {
        parameters.forEach((name, fallback) -> {
            if (fallback.isEmpty() && !given.contains(name)) {
                start.problem(
                        "the " + start.key() + " gives no value for '" + name + "', so it needs a default in 'params'");
            }
        });
    }
}
