package io.lading.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lading.cli.support.Call;
import io.lading.cli.support.Started;
import io.lading.common.settings.Settings;
import io.lading.common.text.Json;
import io.lading.engine.support.Io;
import io.lading.engine.support.Ports;
import io.lading.engine.support.Waits;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The image's files, run as plain processes in the way that its Dockerfile and a manifest say. */
final class Image implements AutoCloseable {
    static final Path FILES = Path.of("target/image").toAbsolutePath();

    private final Path project;
    private final Map<String, Map<String, String>> secrets;
    private final List<Started> processes = new ArrayList<>();
    private final List<String> dockerfile = Io.get(() -> Files.readAllLines(Path.of("Dockerfile")));

    /** A container that serves HTTP. */
    record Server(Started process, JsonNode container, int port) {
        int probe(String kind) {
            JsonNode probe = container.at("/" + kind + "Probe/httpGet");
            assertThat(probe.get("port")).isEqualTo(container.at("/ports/0/name"));
            return get(probe.get("path").asText()).statusCode();
        }

        Server awaitReady() {
            Waits.patiently()
                    .ignoreExceptions()
                    .pollInterval(Duration.ofMillis(250))
                    .until(() -> !process.isAlive() || probe("readiness") == 200);
            assertThat(process.isAlive()).as(process::err).isTrue();
            assertThat(List.of(probe("startup"), probe("liveness"))).containsOnly(200);
            return this;
        }

        HttpResponse<String> get(String path) {
            HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                    .build();
            return Io.get(() -> HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()));
        }
    }

    /** @param project stands for /project */
    Image(Path project, Map<String, Map<String, String>> secrets) {
        this.project = project;
        this.secrets = secrets;
    }

    Call run(JsonNode container) {
        return start(container, environment(container)).end();
    }

    /** A pod would have an address to itself. This has a port on loopback. */
    Server serve(JsonNode container) {
        Map<String, String> environment = environment(container);
        int port = Ports.free();
        assertThat(environment.put("LADING_HTTP_HOST", "127.0.0.1")).isEqualTo("0.0.0.0");
        assertThat(environment.put(Settings.HTTP_PORT, String.valueOf(port)))
                .isEqualTo(container.at("/ports/0/containerPort").asText());
        return new Server(start(container, environment), container, port);
    }

    @Override
    public void close() {
        processes.forEach(Started::kill);
    }

    private Started start(JsonNode container, Map<String, String> environment) {
        assertThat(container.get("workingDir").asText())
                .isEqualTo(instruction("WORKDIR"))
                .isEqualTo("/project");
        String entry = Json.read(instruction("ENTRYPOINT"), String[].class)[0];
        List<String> command =
                new ArrayList<>(List.of(entry.replace(instruction("COPY target/image"), FILES.toString())));
        container.get("args").forEach(argument -> command.add(argument.asText()));
        long memory = Long.parseLong(container
                .at("/resources/limits/memory")
                .asText()
                .replace("Mi", "")
                .replace("Gi", "000"));
        environment.put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:MaxRAM=" + memory + "m");
        Started started = new Started(
                project.getParent(), Started.builder(command, environment).directory(project.toFile()));
        processes.add(started);
        return started;
    }

    private Map<String, String> environment(JsonNode container) {
        Map<String, String> environment = new HashMap<>();
        container
                .path("envFrom")
                .forEach(from -> environment.putAll(
                        secrets.get(from.at("/secretRef/name").asText())));
        for (JsonNode each : container.get("env")) {
            JsonNode secret = each.at("/valueFrom/secretKeyRef");
            environment.put(
                    each.get("name").asText(),
                    each.has("value")
                            ? each.get("value").asText()
                            : secrets.get(secret.get("name").asText())
                                    .get(secret.get("key").asText()));
        }
        return environment;
    }

    private String instruction(String start) {
        return dockerfile.stream()
                .filter(line -> line.startsWith(start + " "))
                .findFirst()
                .orElseThrow()
                .substring(start.length() + 1);
    }
}
