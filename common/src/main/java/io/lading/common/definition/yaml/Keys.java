package io.lading.common.definition.yaml;

import java.util.Set;

/**
 * The keys that one kind of mapping takes.
 *
 * @param planned refused by name, so that they are not taken for typing errors
 */
record Keys(Set<String> known, Set<String> planned) {
    private static final String RUNNING = "connection retries timeout pool priority";
    private static final String ORDER = RUNNING + " enabled when after reads";
    private static final String TUNING = "batch_rows max_rejected duplicates allow_empty";

    static final Keys PIPELINE =
            of("pipeline enabled owner zone window params defaults ignore_tables loads steps", "schedule trigger");
    static final Keys OWNER = of("email backup runbook", "");
    static final Keys WINDOW = of("from to", "");
    static final Keys DEFAULTS = of(RUNNING + " batch_rows max_rejected", "");
    static final Keys LOAD = of(
            "from columns derive rules lookups into " + TUNING + " " + ORDER,
            "checks rejects deletes max_deleted audit atomic shards");
    static final Keys SOURCE = of(
            "files separator encoding header quote nulls pick",
            "sheet settle archive ready expected_by table query connection watermark overlap change_tracking cdc");
    static final Keys COLUMN = of("type from format decimal default round trim store", "sensitive");
    static final Keys LOOKUP = of("table match take", "missing as_of");
    static final Keys TARGET = of(
            "table mode key surrogate column connection " + TUNING,
            "track effective deletes max_deleted audit checks atomic rejects");
    static final Keys STEP =
            of("sql script procedure params transaction on_lost writes " + ORDER, "ssis agent_job lineage");
    static final Keys RESOURCES = of("connections pools", "alerts environments");
    static final Keys CONNECTION = of("url user password", "");

    private static Keys of(String known, String planned) {
        return new Keys(Set.of(known.split(" ", -1)), Set.of(planned.split(" ", -1)));
    }
}
