package io.lading.common.definition;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where OpenLineage events go: to a URL or to a topic. The URL and the key may be references.
 *
 * @param namespaces by connection, for the tables whose namespace is not to come from their URL
 */
public record LineageReceiver(
        @Nullable String url,
        @Nullable String apiKey,
        @Nullable String topic,
        String namespace,
        Map<String, String> namespaces) {}
