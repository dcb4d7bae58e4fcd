package io.lading.common.source;

/** Opens the connector for a load's kind of source. */
@FunctionalInterface
public interface SourceConnectors {
    SourceConnector open(SourceContext context);
}
