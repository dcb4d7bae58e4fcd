package io.lading.common.definition.yaml;

import java.util.Set;

/** The keys that one kind of mapping takes. */
record Keys(Set<String> known) {
    private static final String RUNNING = "connection retries timeout pool priority";
    private static final String ORDER = RUNNING + " enabled when after reads";
    private static final String WATCHING = "alert_row_change alert_rejected lineage";
    private static final String TUNING =
            "key batch_rows max_rejected duplicates allow_empty checks rejects deletes max_deleted audit atomic "
                    + WATCHING;

    static final String OF_FILES =
            "format separator row_end widths sheet encoding header footer quote nulls pick ready settle control expected_by archive";
    static final String OF_DATABASES = "connection watermark overlap change_tracking cdc";

    static final Keys PIPELINE = of(
            "pipeline enabled owner zone window params defaults ignore_tables loads steps schedule catch_up trigger stale_after");
    static final String OF_CAUSES = "topic filter id window params files ready settle table connection";
    static final Keys CAUSE = of(OF_CAUSES);
    static final Keys TRIGGER = of(OF_CAUSES + " all burst");
    static final Keys MESSAGE_WINDOW = of("from to day");
    static final Keys OWNER = of("email backup runbook");
    static final Keys WINDOW = of("from to");
    static final Keys DEFAULTS = of(RUNNING + " batch_rows max_rejected " + WATCHING);
    static final Keys LOAD = of("from columns derive rules lookups into shards " + TUNING + " " + ORDER);
    static final Keys SOURCE = of("files table query " + OF_FILES + " " + OF_DATABASES);
    static final Keys AUDIT = of("batch_id created modified");
    static final Keys PACKAGE = of("folder project package reference use32bit");
    static final Keys COLUMN = of("type from format decimal default round trim store sensitive");
    static final Keys LOOKUP = of("table match take missing as_of");
    static final Keys TARGET = of("table mode surrogate column track effective connection " + TUNING);
    static final Keys STEP =
            of("sql script procedure ssis agent_job params transaction on_lost writes lineage " + ORDER);
    static final Keys LINKS = of("from to keys");
    static final Keys RESOURCES = of("connections pools alerts retention openlineage environments");
    static final Keys ENVIRONMENT = of("connections pools alerts retention openlineage params");
    static final Keys ROUTES = of("email webhooks heartbeat no_worker_after");
    static final Keys MAIL = of("host port security user password from to");
    static final Keys WEBHOOK = of("url format");
    static final Keys RETENTION = of("history rejects staging lineage");
    static final Keys RECEIVER = of("url api_key topic namespace");
    static final Keys CONNECTION = of("url user password");

    private static Keys of(String known) {
        return new Keys(Set.of(known.split(" ", -1)));
    }
}
