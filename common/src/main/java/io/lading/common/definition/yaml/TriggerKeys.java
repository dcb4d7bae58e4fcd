package io.lading.common.definition.yaml;

import io.lading.common.definition.Arrival;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.TableName;
import java.time.Duration;

/** The keys of a pipeline's 'trigger'. */
final class TriggerKeys {
    /** How many runs waiting news starts. */
    enum Burst {
        QUEUE,
        COALESCE
    }

    /** For files of which nothing else tells that they are whole. */
    static final String USUAL_SETTLE = "5s";

    /** These stand on the trigger, or on each entry of its 'all'. */
    static final Keys OF_CAUSES = new Keys();

    static final Keys ALL = new Keys(OF_CAUSES);

    static final Key<String> TOPIC = OF_CAUSES.optional("topic", Type.TOPIC, "A Kafka topic.");
    static final Key<?> FILTER =
            OF_CAUSES.optional("filter", Type.json("object"), "The value, or the values, that each field must have.");
    static final Key<String> ID =
            OF_CAUSES.optional("id", Type.TEXT, "The field by which a repeated message is known.");
    static final Key<String> WINDOW = OF_CAUSES.optional(
            "window",
            Type.words("upstream").or(MessageWindow.ALL.mapping("messageWindow")),
            "The message's fields that give the window or, for a table, upstream: that of the run that wrote it.");
    static final Key<?> PARAMS =
            OF_CAUSES.optional("params", Type.TEXT.byName(), "The field that gives each parameter.");
    static final Key<FilePattern> FILES = OF_CAUSES.optional("files", Type.TEXT.readBy(FilePattern::new), "A glob.");
    static final Key<Arrival.Companion> READY = OF_CAUSES.implied(
            "ready", Type.COMPANION, "that of the load of these files", "A marker that must lie beside the file.");
    static final Key<Duration> SETTLE = OF_CAUSES.implied(
            "settle",
            Type.DURATION,
            "that of the load of these files, or else " + USUAL_SETTLE + " if there is no marker",
            "How long the file must have been unchanged.");
    static final Key<TableName> TABLE =
            OF_CAUSES.optional("table", Type.TABLE, "A table that another pipeline writes.");
    static final Key<String> CONNECTION =
            OF_CAUSES.defaulted("connection", Type.TEXT, StepOptions.WAREHOUSE, "The connection of the table.");

    static final Key<?> ALL_OF = ALL.optional(
            "all", OF_CAUSES.mapping("cause").list(), "Topics, files and tables, from each of which a run needs news.");
    static final Key<Burst> BURST = ALL.implied(
            "burst",
            Type.choice(Burst.values()),
            "queue for a lone topic, or else coalesce",
            "Whether waiting news that asks for the same run starts one each, or one in all.");

    private TriggerKeys() {}

    /** The keys of a topic's 'window'. */
    static final class MessageWindow {
        static final Keys ALL = new Keys();

        static final Key<String> FROM = ALL.optional("from", Type.TEXT, "The field with the window's start.");
        static final Key<String> TO = ALL.optional("to", Type.TEXT, "The field with the window's end.");
        static final Key<String> DAY =
                ALL.optional("day", Type.TEXT, "The field with a date, for a window of that one day.");

        private MessageWindow() {}
    }
}
