package io.lading.benchmark;

import static java.util.stream.Collectors.joining;

import io.lading.common.settings.Settings;
import io.lading.common.text.Json;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Lading as it is deployed, with default settings: a coordinator, which holds the broker, and workers, each a process. */
final class Cluster {
    static final String LADING = Bench.CHECKOUT.resolve("lading").toString();

    private static final Map<String, String> SMALL_HEAP = Map.of("JAVA_OPTS", "-Xmx256m");
    private static final Duration PAUSE = Duration.ofMillis(100);

    private final Bench bench;
    private final Server server;
    private final Map<String, String> settings = new HashMap<>();
    private final List<Process> processes = new ArrayList<>();
    private final HttpClient http = HttpClient.newHttpClient();
    private final int port = Bench.freePort();

    /** A run that has completed, and the seconds from its submission to its end. */
    record Run(long id, double seconds) {}

    /** @param url by which its processes reach the server */
    Cluster(Bench bench, Server server, String url) throws Exception {
        this.bench = bench;
        this.server = server;
        settings.putAll(server.settings());
        settings.putAll(Map.of(Settings.DATABASE_URL, url, Settings.HTTP_PORT, "0"));
        int kafka = Bench.freePort();
        lading("apply");
        serve(
                "coordinator",
                Map.of(Settings.HTTP_PORT, String.valueOf(port), "LADING_EMBEDDED_KAFKA_PORT", String.valueOf(kafka)));
        settings.put(Settings.KAFKA_SERVERS, "127.0.0.1:" + kafka);
    }

    /** With one worker of 8 slots. */
    static Cluster start(Bench bench, Server server) throws Exception {
        return new Cluster(bench, server, server.login().url()).addWorkers(1, Map.of());
    }

    /** With one worker, in a heap of 256 MB. */
    static Cluster startSmall(Bench bench, Server server) throws Exception {
        return new Cluster(bench, server, server.login().url()).addWorkers(1, SMALL_HEAP);
    }

    Cluster addWorkers(int count, Map<String, String> own) throws Exception {
        for (int i = 0; i < count; i++) {
            serve("worker", own);
        }
        return this;
    }

    void lading(String command) throws IOException, InterruptedException {
        bench.run(settings, LADING, command);
    }

    /** The seconds of a cold command, in a heap of 256 MB. */
    double timeSmall(String... arguments) throws Exception {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(SMALL_HEAP);
        return Comparison.seconds(() -> bench.run(
                all, Stream.concat(Stream.of(LADING), Stream.of(arguments)).toArray(String[]::new)));
    }

    /** It is forced, so that it does the same work each time. */
    Run run(String pipeline) throws Exception {
        post("runs", Map.of("pipeline", pipeline, "force", true));
        return awaitLastRun();
    }

    /** As a schedule would start it. */
    Run runOnWhatIsNew(String pipeline) throws Exception {
        post("runs", Map.of("pipeline", pipeline));
        return awaitLastRun();
    }

    /** Its seconds include the checks that come before the submission. */
    Run undo(Run run) throws Exception {
        String asked = server.text("SELECT CAST(clock_timestamp() AS text)");
        post("runs/" + run.id() + "/undo", Map.of("reason", "To measure it"));
        long id = awaitLastRun().id();
        return new Run(
                id,
                server.seconds(
                        "SELECT TIMESTAMPTZ '" + asked + "', completed_at FROM etl.lading_run WHERE batch_id = " + id));
    }

    private void post(String path, Map<String, Object> body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/v1/" + path))
                .header("Idempotency-Key", UUID.randomUUID().toString())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(body)))
                .build();
        HttpResponse<String> answer = http.send(request, HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() != HttpURLConnection.HTTP_CREATED) {
            throw new IllegalStateException(answer.body());
        }
    }

    /** Staging is emptied a little after a run, which must not fall in the next contender's time. */
    void awaitEmptyStaging() throws Exception {
        bench.await(PAUSE, () -> server.number("SELECT COUNT(load_id) FROM etl.lading_staging") == 0);
    }

    private Run awaitLastRun() throws Exception {
        long id = server.number("SELECT MAX(batch_id) FROM etl.lading_run");
        String ofRun = " FROM etl.lading_run WHERE batch_id = " + id;
        bench.await(PAUSE, () -> server.number("SELECT COUNT(completed_at)" + ofRun) == 1);
        if (!server.text("SELECT status" + ofRun).equals("COMPLETED")) {
            throw new IllegalStateException(server.text("SELECT error_message" + ofRun));
        }
        return new Run(id, server.seconds("SELECT submitted_at, completed_at" + ofRun));
    }

    long completedAttempts(Run run) {
        return server.number(
                "SELECT COUNT(*) FROM etl.step_attempts WHERE outcome = 'COMPLETED' AND batch_id = " + run.id());
    }

    /** Each step's seconds, and the log of the load step. */
    String describeLoad(Run run, String load) {
        return describeLoad(server, run, load);
    }

    static String describeLoad(Server server, Run run, String load) {
        String ofStep = " FROM etl.step_attempts WHERE batch_id = " + run.id() + " AND step_name = '%s_" + load + "'";
        String times = Stream.of("stage", "validate", "load")
                .map(part -> String.format(
                        Locale.ROOT,
                        "%s %.1f s",
                        part,
                        server.seconds("SELECT started_at, completed_at" + ofStep.formatted(part))))
                .collect(joining(", "));
        String log =
                server.text("SELECT log_bytes / 1000000 AS total, largest_transaction_log_bytes / 1000000 AS largest"
                        + ofStep.formatted("load"));
        return times
                + (log.startsWith("null") ? "" : "; log " + log.replace("|", " MB, ") + " MB at most in a transaction");
    }

    Duration cpuTime() {
        return processes.stream()
                .map(process -> process.info().totalCpuDuration().orElseThrow())
                .reduce(Duration.ZERO, Duration::plus);
    }

    private void serve(String role, Map<String, String> own) throws Exception {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(own);
        processes.add(bench.serve(all, LADING, role));
        bench.await(PAUSE, () -> server.number("SELECT COUNT(*) FROM etl.lading_node") == processes.size());
    }
}
