package io.lading.common.definition.yaml;

import io.lading.common.definition.TableName;
import io.lading.common.definition.WindowRule;
import io.lading.common.error.UsageException;
import io.lading.common.text.Suggestions;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;

/** The keys of a pipeline's file. */
final class PipelineKeys {
    static final Keys OF_DEFAULTS = new Keys(OptionKeys.INHERITED, TuningKeys.INHERITED);
    static final Keys ALL = new Keys();

    static final Key<String> NAME =
            ALL.required("pipeline", Type.TEXT.readBy(Names.STEP::check), "daily_orders", "Its name.");
    static final Key<Boolean> ENABLED = ALL.defaulted("enabled", Type.FLAG, "true", "If false, new runs are refused.");
    static final Key<?> OWNER = ALL.optional("owner", Owner.ALL.mapping("owner"), "Whom to ask when it fails.");
    static final Key<ZoneId> ZONE = ALL.defaulted(
            "zone",
            Type.TEXT.readBy(PipelineKeys::zone),
            "UTC",
            "The zone of the schedule and the window, such as Europe/Berlin.");
    static final Key<WindowRule.Previous> WINDOW = ALL.implied(
            "window",
            Type.choice(WindowRule.Previous.values()).or(FixedWindow.ALL.mapping("window")),
            "between the schedule's last two slots",
            "The last whole period before the run, or a fixed one.");
    static final Key<String> SCHEDULE =
            ALL.optional("schedule", Type.TEXT, "Minute, hour, day, month and weekday, as in 0 2 * * *.");
    static final Key<Boolean> CATCH_UP = ALL.defaulted("catch_up", Type.FLAG, "false", "Runs missed slots late.");
    static final Key<?> TRIGGER = ALL.optional(
            "trigger",
            TriggerKeys.ALL.mapping("trigger"),
            "What starts runs: a topic, files, a table, or all of several.");
    static final Key<Duration> STALE_AFTER =
            ALL.defaulted("stale_after", Type.DURATION, "6h", "How long a run may take before an alert.");
    static final Key<?> PARAMS =
            ALL.optional("params", Type.ANY_SCALAR.byName(), "What --param sets, each with its default if it has one.");
    static final Key<?> DEFAULTS =
            ALL.optional("defaults", OF_DEFAULTS.mapping("defaults"), "For steps and loads that do not set their own.");
    static final Key<TableName> IGNORE_TABLES =
            ALL.optional("ignore_tables", Type.TABLE.oneOrMore(), "Tables that do not order the steps.");
    static final Key<?> LOADS = ALL.optional(
            "loads",
            LoadKeys.ALL.mapping("load").byName(),
            "Loads by name, each of which expands to stage_NAME, validate_NAME and load_NAME.");
    static final Key<?> STEPS = ALL.optional(
            "steps",
            StepKeys.ALL.mapping("step", StepKeys.ACTIONS.list(), List.of()).byName(),
            "Pieces of work, by name.");

    static final Type<?> FILE = ALL.mapping("pipeline", List.of(), List.of(LOADS, STEPS));

    private PipelineKeys() {}

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new UsageException(
                    "unknown zone '" + name + "'" + Suggestions.nearest(name, ZoneId.getAvailableZoneIds()));
        }
    }

    /** The keys of 'owner'. */
    static final class Owner {
        static final Keys ALL = new Keys();

        static final Key<String> EMAIL = ALL.optional("email", Type.ADDRESSES, "Who is sent its alerts.");
        static final Key<String> BACKUP = ALL.optional("backup", Type.ADDRESSES, "Who else is sent its alerts.");
        static final Key<String> RUNBOOK = ALL.optional("runbook", Type.TEXT, "Where to read what to do.");

        private Owner() {}
    }

    /** The keys of 'window'. */
    static final class FixedWindow {
        static final Keys ALL = new Keys();

        static final Key<String> FROM = ALL.required("from", Type.TEXT, "2026-01-01", "Its start.");
        static final Key<String> TO = ALL.required("to", Type.TEXT, "2026-02-01", "Its end, which is not in it.");

        private FixedWindow() {}
    }
}
