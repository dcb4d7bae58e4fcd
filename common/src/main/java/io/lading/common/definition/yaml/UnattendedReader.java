package io.lading.common.definition.yaml;

import static java.util.stream.Collectors.toSet;

import io.lading.common.definition.Arrival;
import io.lading.common.definition.Cron;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.TableName;
import io.lading.common.definition.Trigger;
import io.lading.common.definition.Unattended;
import io.lading.common.error.UsageException;
import io.lading.common.text.Durations;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads a pipeline's schedule and trigger. */
record UnattendedReader(
        Yaml root, Map<String, Optional<String>> parameters, Set<String> connections, List<Load> loads) {
    private static final Pattern TOPIC = Pattern.compile("(?!\\.\\.?$)[\\w.-]{1,249}");
    private static final Duration DEFAULT_STALE_AFTER = Duration.ofHours(6);
    private static final Duration DEFAULT_SETTLE = Duration.ofSeconds(5);
    private static final int LONGEST_NAME = 300;

    Unattended read(ZoneId zone) {
        Yaml schedule = root.get("schedule");
        if (schedule.isPresent()) {
            requireParameters(schedule, Set.of());
        } else {
            root.refuse("catch_up", "a schedule");
        }
        return new Unattended(
                schedule.as(text -> new Cron(text, zone)).orElse(null),
                root.get("catch_up").flag(false),
                root.get("trigger").isPresent() ? trigger(root.get("trigger").only(Keys.TRIGGER)) : Trigger.NONE,
                root.get("stale_after").as(Durations::parse).orElse(DEFAULT_STALE_AFTER));
    }

    private Trigger trigger(Yaml trigger) {
        List<Yaml> entries = List.of(trigger);
        if (trigger.get("all").isPresent()) {
            trigger.refuse(Keys.OF_CAUSES, "the entries of 'all'");
            entries = trigger.get("all").items().stream()
                    .map(entry -> entry.only(Keys.CAUSE))
                    .toList();
            if (entries.isEmpty()) {
                trigger.get("all").problem("'all' needs at least one entry, as in [{topic: erp}, {topic: shop}]");
            }
        }
        Map<String, Integer> seen = new HashMap<>();
        List<Trigger.Cause> causes =
                entries.stream().flatMap(entry -> cause(entry, seen).stream()).toList();
        requireParameters(
                trigger,
                entries.stream()
                        .flatMap(entry -> entry.get("params").entries().keySet().stream())
                        .collect(toSet()));
        if (root.present("window schedule").isEmpty()
                && entries.stream().noneMatch(entry -> entry.get("window").isPresent())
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
                trigger.get("burst")
                        .choice("queue", "coalesce")
                        .map("coalesce"::equals)
                        .orElse(causes.size() > 1 || causes.stream().noneMatch(Trigger.Messages.class::isInstance)));
    }

    private Optional<Trigger.Cause> cause(Yaml entry, Map<String, Integer> seen) {
        List<Yaml> kinds = entry.present("topic files table");
        if (kinds.size() != 1) {
            entry.problem("a trigger needs exactly one of topic, files and table; several go in a list under 'all'");
            return Optional.empty();
        }
        Yaml subject = kinds.get(0);
        String label = StringUtils.left(subject.key() + " " + subject.text().orElse(""), LONGEST_NAME);
        int place = seen.merge(label.toLowerCase(Locale.ROOT), 1, Integer::sum);
        String name = place == 1 ? label : label + " (" + place + ")";
        if (!subject.key().equals("topic")) {
            entry.refuse("filter id params", "a topic");
        }
        if (!subject.key().equals("files")) {
            entry.refuse("ready settle", "files");
        }
        if (!subject.key().equals("table")) {
            entry.refuse("connection", "a table");
        }
        return subject.as(text -> switch (subject.key()) {
            case "topic" -> messages(name, text, entry);
            case "files" -> files(name, new FilePattern(text), entry);
            default ->
                new Trigger.WrittenTable(
                        name,
                        entry.get("connection")
                                        .as(given -> Names.known(given, connections, "connection"))
                                        .orElse(StepOptions.WAREHOUSE)
                                + "/" + TableName.parse(text).identity(),
                        entry.get("window").choice("upstream").isPresent());
        });
    }

    static String topic(String written) {
        if (!TOPIC.matcher(written).matches()) {
            throw new UsageException("'" + written
                    + "' cannot be a topic; use up to 249 letters, digits, dots, hyphens and underscores");
        }
        return written;
    }

    private Trigger.Cause messages(String name, String topic, Yaml entry) {
        if (topic(topic).equals("lading.dead-letters")) {
            throw new UsageException("a trigger cannot read the topic to which its own bad messages go");
        }
        Map<String, List<String>> filter = new LinkedHashMap<>();
        entry.get("filter")
                .entries()
                .keySet()
                .forEach(field -> filter.put(
                        field, entry.get("filter").required(field, "VALUE").list(text -> text)));
        Map<String, String> fields = new LinkedHashMap<>();
        for (Yaml parameter : entry.get("params").entries().values()) {
            parameter.checked(
                    () -> Names.known(parameter.key(), parameters.keySet(), "entry in the pipeline's params named"));
            entry.get("params")
                    .required(parameter.key(), "data.region")
                    .text()
                    .ifPresent(field -> fields.put(parameter.key(), field));
        }
        Yaml window = entry.get("window").only(Keys.MESSAGE_WINDOW);
        if (window.isMapping()
                && window.present("from to").size() != (window.get("day").isPresent() ? 0 : 2)) {
            window.problem(
                    "'window' names the message's fields, as in {from: data.start, to: data.end} or {day: data.date}");
        }
        return new Trigger.Messages(
                name,
                topic,
                filter,
                entry.get("id").text().orElse(null),
                window.get("from").or(window.get("day")).text().orElse(null),
                window.get("to").text().orElse(null),
                fields);
    }

    /** A file counts once the load that has the same pattern would take it. */
    private Trigger.Cause files(String name, FilePattern pattern, Yaml entry) {
        pattern.check(parameters.keySet());
        entry.refuse("window", "a topic or a table");
        Arrival ofLoad = loads.stream()
                .flatMap(load -> load.source() instanceof FileSource files
                                && files.pattern().anyRunGlob().equals(pattern.anyRunGlob())
                        ? Stream.of(files.arrival())
                        : Stream.<Arrival>empty())
                .findFirst()
                .orElse(new Arrival(null, null, null, null, null));
        Arrival.Companion ready =
                entry.get("ready").as(Arrival.Companion::parse).orElse(ofLoad.ready());
        Duration settle = entry.get("settle").as(Durations::parse).orElse(ofLoad.settle());
        return new Trigger.NewFile(
                name,
                FileSource.watched(
                        pattern,
                        new Arrival(
                                ready,
                                ready == null && settle == null ? DEFAULT_SETTLE : settle,
                                ofLoad.control(),
                                null,
                                ofLoad.archive())));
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
