package io.lading.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.lading.cli.support.Started;
import io.lading.common.settings.Settings;
import io.lading.common.text.Json;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The image's files and those that are deployed beside it, each checked by the tool that will read it. */
class FilesIT {
    private static final Path DEPLOY = Path.of("").toAbsolutePath();
    private static final Path LADING = Image.FILES.resolve("bin/lading");

    @TempDir
    Path folder;

    @Test
    void theImageHasNoEmbeddedServicesAndSaysSo() {
        assertThat(Image.FILES.resolve("lib").toFile().list())
                .noneMatch(jar -> jar.matches("(lading-embedded|embedded-postgres|kafka_|scala|junit).*"))
                .anyMatch(jar -> jar.startsWith("lading-worker"));
        new Tools(folder)
                .call(LADING, "worker")
                .isRefused("no embedded services", Settings.DATABASE_URL, Settings.KAFKA_SERVERS);
        new Tools(folder).call(LADING, "migrate").isRefused("no embedded services", Settings.DATABASE_URL);
    }

    @Test
    void itsHeapFollowsTheMemoryLimit() {
        Tools limited = new Tools(folder, Map.of("JAVA_OPTS", "-XX:MaxRAM=1000m -XX:+PrintCommandLineFlags"));
        assertThat(limited.run(LADING, "--version")).contains("-XX:MaxHeapSize=" + (600 << 20));
    }

    @Test
    void withItsLibrariesTheDriverGetsAManagedIdentitysToken() throws IOException {
        HttpServer identity = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        identity.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(Json.write(Map.of(
                                        "access_token",
                                        "for " + exchange.getRequestURI().getQuery(),
                                        "expires_on",
                                        "4102444800"))
                                .getBytes(StandardCharsets.UTF_8));
            }
        });
        identity.start();
        try {
            // With these two, the library asks this address and no other.
            Tools hosted = new Tools(
                    folder,
                    Map.of(
                            "IDENTITY_ENDPOINT",
                            "http://127.0.0.1:" + identity.getAddress().getPort() + "/",
                            "IDENTITY_HEADER",
                            "test"));
            assertThat(hosted.run(
                            Started.JAVA,
                            "-cp",
                            Image.FILES + "/lib/*" + File.pathSeparator + DEPLOY.resolve("target/test-classes"),
                            EntraToken.class.getName()))
                    .startsWith("for ")
                    .contains("resource=https://database.example");
        } finally {
            identity.stop(0);
        }
    }

    @Test
    void theComposeFileIsValidAndAllThatItMountsIsThere() {
        Tools.assumePresent("docker-compose");
        JsonNode compose = new Tools(folder)
                .call("docker-compose", "-f", DEPLOY.resolve("compose.yaml"), "config", "--format=json")
                .succeeds()
                .json();

        assertThat(compose.findParents("source"))
                .filteredOn(mount -> mount.get("type").asText().equals("bind"))
                .isNotEmpty()
                .allSatisfy(mount ->
                        assertThat(Path.of(mount.get("source").asText())).exists());
        assertThat(compose.findParents("published"))
                .isNotEmpty()
                .allSatisfy(port -> assertThat(port.path("host_ip").asText()).isEqualTo("127.0.0.1"));
    }

    @Test
    void theRulesFireWhenTheyShouldAndTheDashboardsQueriesParse() {
        Tools.assumePresent("promtool");
        Tools tools = new Tools(folder);
        tools.run("promtool", "check", "config", DEPLOY.resolve("prometheus/prometheus.yml"));
        tools.run("promtool", "test", "rules", DEPLOY.resolve("prometheus/alerts.test.yml"));

        List<Map<String, String>> rules = Queries.ofDashboard().stream()
                .map(query -> Map.of("record", "panel", "expr", query.replace("$__rate_interval", "5m")))
                .toList();
        assertThat(tools.run(
                        "promtool",
                        "check",
                        "rules",
                        "--lint=none",
                        tools.write(
                                "panels.yml",
                                Json.write(Map.of("groups", List.of(Map.of("name", "panels", "rules", rules)))))))
                .contains(rules.size() + " rules found");
    }
}
