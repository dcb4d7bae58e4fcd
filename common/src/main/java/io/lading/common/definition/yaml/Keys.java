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
    private static final String TUNING =
            "key batch_rows max_rejected duplicates allow_empty checks rejects deletes max_deleted audit atomic";

    static final String OF_FILES =
            "format separator row_end widths sheet encoding header footer quote nulls pick ready settle control expected_by archive";
    static final String OF_DATABASES = "connection watermark overlap change_tracking cdc";

    static final Keys PIPELINE =
            of("pipeline enabled owner zone window params defaults ignore_tables loads steps", "schedule trigger");
    static final Keys OWNER = of("email backup runbook", "");
    static final Keys WINDOW = of("from to", "");
    static final Keys DEFAULTS = of(RUNNING + " batch_rows max_rejected", "");
    static final Keys LOAD = of("from columns derive rules lookups into " + TUNING + " " + ORDER, "shards");
    static final Keys SOURCE = of("files table query " + OF_FILES + " " + OF_DATABASES, "");
    static final Keys AUDIT = of("batch_id created modified", "");
    static final Keys PACKAGE = of("folder project package reference use32bit", "");
    static final Keys COLUMN = of("type from format decimal default round trim store sensitive", "");
    static final Keys LOOKUP = of("table match take missing as_of", "");
    static final Keys TARGET = of("table mode surrogate column track effective connection " + TUNING, "");
    static final Keys STEP =
            of("sql script procedure ssis agent_job params transaction on_lost writes " + ORDER, "lineage");
    static final Keys RESOURCES = of("connections pools", "alerts environments");
    static final Keys CONNECTION = of("url user password", "");

    private static Keys of(String known, String planned) {
        return new Keys(Set.of(known.split(" ", -1)), Set.of(planned.split(" ", -1)));
    }
}
