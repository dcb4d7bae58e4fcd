package io.lading.common.definition;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What lading.yaml declares: named connections, and pools with their sizes. */
public record Resources(Map<String, NamedConnection> connections, Map<String, Integer> pools) {
    public static final String FILE = "lading.yaml";

    /** Each part may hold references, which stay unresolved until a connection is opened. */
    public record NamedConnection(
            String url, @Nullable String user, @Nullable String password) {}
}
