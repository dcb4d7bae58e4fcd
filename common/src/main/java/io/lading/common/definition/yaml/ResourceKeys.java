package io.lading.common.definition.yaml;

import java.time.Duration;

/** The keys of lading.yaml. */
final class ResourceKeys {
    /** These may also stand in an environment. */
    private static final Keys OVERLAID = new Keys();

    static final Keys OF_ENVIRONMENTS = new Keys(OVERLAID);
    static final Keys ALL = new Keys(OVERLAID);

    static final Key<?> CONNECTIONS = OVERLAID.optional(
            "connections",
            ConnectionKeys.ALL.mapping("connection").byName(),
            "Databases, APIs and SFTP servers, by name.");
    static final Key<Integer> POOLS =
            OVERLAID.optional("pools", Type.integer(1).byName(), "How many steps of each pool may run at once.");
    static final Key<?> ALERTS = OVERLAID.optional("alerts", AlertKeys.ALL.mapping("alerts"), "Where alerts go.");
    static final Key<?> RETENTION =
            OVERLAID.optional("retention", Kept.ALL.mapping("retention"), "How long things are kept.");
    static final Key<?> OPENLINEAGE = OVERLAID.optional(
            "openlineage",
            Receiver.ALL.mapping("openlineage").or(Type.NULL),
            "Where OpenLineage events go: to a url or to a topic.");
    static final Key<?> PARAMS =
            OF_ENVIRONMENTS.optional("params", Type.json("object"), "Defaults for pipelines' params.");
    static final Key<?> ENVIRONMENTS = ALL.optional(
            "environments",
            OF_ENVIRONMENTS.mapping("environment").byName(),
            "Overlays, chosen by --env, whose entries replace those of the same name.");

    static final Type<?> FILE = ALL.mapping("lading");

    private ResourceKeys() {}

    /** The keys of 'retention'. */
    static final class Kept {
        static final Keys ALL = new Keys();

        static final Key<Duration> HISTORY =
                ALL.implied("history", Type.DURATION, "for ever", "Runs, alerts and the trigger log.");
        static final Key<Duration> REJECTS =
                ALL.implied("rejects", Type.DURATION, "for ever", "Rejected rows and the quality log.");
        static final Key<Duration> STAGING =
                ALL.implied("staging", Type.DURATION, "for ever", "Staged rows that were kept.");
        static final Key<Duration> LINEAGE = ALL.implied("lineage", Type.DURATION, "for ever", "Rows' lineage.");

        private Kept() {}
    }

    /** The keys of 'openlineage'. */
    static final class Receiver {
        static final Keys ALL = new Keys();

        static final Key<String> URL =
                ALL.optional("url", Type.URL, "Where events are posted; a reference, if it holds a secret.");
        static final Key<?> API_KEY =
                ALL.optional("api_key", Type.SECRET, "The receiver's key, as ${env:NAME} or ${file:PATH}.");
        static final Key<String> TOPIC = ALL.optional("topic", Type.TOPIC, "A Kafka topic for the events.");
        static final Key<String> NAMESPACE =
                ALL.defaulted("namespace", Type.TEXT, "lading", "The namespace of the jobs.");

        static final Key<String> NAMESPACES = ALL.optional(
                "namespaces",
                Type.TEXT.byName(),
                "By connection, a namespace for its tables in place of the usual one.");

        private Receiver() {}
    }
}
