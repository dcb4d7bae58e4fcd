package io.lading.common.definition.yaml;

import io.lading.common.definition.StepOptions;
import io.lading.common.definition.TableName;
import java.time.Duration;

/** The keys that steps and loads share. */
final class OptionKeys {
    /** These may also stand in a load's 'into'. */
    static final Keys OF_TARGETS = new Keys();
    /** These may also stand in a pipeline's 'defaults'. */
    static final Keys INHERITED = new Keys(OF_TARGETS);

    static final Keys ALL = new Keys(INHERITED);

    static final Key<String> CONNECTION =
            OF_TARGETS.defaulted("connection", Type.TEXT, StepOptions.WAREHOUSE, "A connection of lading.yaml.");
    static final Key<Integer> RETRIES = INHERITED.implied(
            "retries", Type.integer(0), "three, after transient errors alone", "Further attempts after any failure.");
    static final Key<Duration> TIMEOUT =
            INHERITED.optional("timeout", Type.DURATION, "The longest that one attempt may take, such as 30m.");
    static final Key<String> POOL = INHERITED.optional("pool", Type.TEXT, "A pool of lading.yaml.");
    static final Key<Integer> PRIORITY =
            INHERITED.defaulted("priority", Type.integer(-1000), "0", "Higher starts first.");
    static final Key<Boolean> ENABLED =
            ALL.defaulted("enabled", Type.FLAG, "true", "If false it is skipped, and what follows it runs.");
    static final Key<StepOptions.When> WHEN = ALL.implied(
            "when",
            Type.choice(StepOptions.When.ALWAYS, StepOptions.When.FAILED),
            "only if they succeeded",
            "Runs whatever became of the steps before it, or only if one failed.");
    static final Key<String> AFTER = ALL.optional("after", Type.TEXT.oneOrMore(), "Steps and loads that come first.");
    static final Key<TableName> READS =
            ALL.implied("reads", Type.TABLE.oneOrMore(), "inferred", "Tables whose writers come first.");

    static final Key<Duration> FRESH_WITHIN = ALL.optional(
            "fresh_within",
            Type.DURATION,
            "How long its table may go without being loaded before an alert, such as 26h.");

    private OptionKeys() {}
}
