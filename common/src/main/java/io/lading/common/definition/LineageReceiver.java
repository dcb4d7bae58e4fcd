package io.lading.common.definition;

import org.jspecify.annotations.Nullable;

/** Where OpenLineage events go: to a URL or to a topic. The URL and the key may be references. */
public record LineageReceiver(
        @Nullable String url,
        @Nullable String apiKey,
        @Nullable String topic,
        String namespace) {}
