package io.lading.cli.serve;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.lading.cli.Services;
import io.lading.common.concurrent.Background;
import io.lading.common.control.Membership;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves metrics, liveness and readiness over HTTP. */
final class Probes implements AutoCloseable {
    private static final int THREADS = 4;

    private final Services services;
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Background.threads("http"));
    private final HttpServer server;
    private volatile boolean started;

    Probes(Services services) {
        this.services = services;
        services.meters().add(registry);
        new JvmMemoryMetrics().bindTo(registry);
        this.server = listen(services.settings());
        server.createContext("/", this::answer);
        server.setExecutor(threads);
        server.start();
    }

    void started() {
        started = true;
    }

    String address() {
        String host = server.getAddress().getHostString();
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    /** Unless the port is set, a second process on one machine takes any free one. */
    private static HttpServer listen(Settings settings) {
        String host = settings.get("LADING_HTTP_HOST").orElse("127.0.0.1");
        try {
            try {
                return HttpServer.create(new InetSocketAddress(host, settings.httpPort()), 0);
            } catch (BindException e) {
                if (settings.get(Settings.HTTP_PORT).isPresent()) {
                    throw e;
                }
                return HttpServer.create(new InetSocketAddress(host, 0), 0);
            }
        } catch (IOException e) {
            throw new UsageException("Cannot listen on " + host + ":" + settings.httpPort() + ": " + e.getMessage()
                    + ". Check LADING_HTTP_HOST and " + Settings.HTTP_PORT + "; port 0 is any free one.");
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            List<Membership> members = services.members();
            switch (exchange.getRequestURI().getPath()) {
                case "/metrics" -> {
                    members.forEach(Membership::measure);
                    send(exchange, 200, registry.scrape());
                }
                case "/health/live" -> send(exchange, members.stream().allMatch(Membership::isAlive));
                case "/health/ready" ->
                    send(exchange, started && members.stream().allMatch(Membership::isReady));
                default -> send(exchange, 404, "There are /metrics, /health/live and /health/ready.\n");
            }
        }
    }

    private static void send(HttpExchange exchange, boolean healthy) throws IOException {
        send(exchange, healthy ? 200 : 503, healthy ? "yes\n" : "no\n");
    }

    private static void send(HttpExchange exchange, int status, String text) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(text.getBytes(StandardCharsets.UTF_8));
    }
}
