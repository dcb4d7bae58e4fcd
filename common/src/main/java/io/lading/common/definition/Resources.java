package io.lading.common.definition;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What lading.yaml declares, under the chosen environment.
 *
 * @param connections those to databases
 * @param pools with their sizes
 * @param parameters the environment's defaults for pipelines' params
 */
public record Resources(
        Map<String, NamedConnection> connections,
        Map<String, ApiServer> apis,
        Map<String, SftpServer> sftpServers,
        Map<String, Integer> pools,
        AlertRoutes alerts,
        Retention retention,
        @Nullable LineageReceiver openLineage,
        Map<String, String> parameters) {
    public static final String FILE = "lading.yaml";

    /** Each part may hold references, which stay unresolved until a connection is opened. */
    public record NamedConnection(
            String url, @Nullable String user, @Nullable String password) {}
}
