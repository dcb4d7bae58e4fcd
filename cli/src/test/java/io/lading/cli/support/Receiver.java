package io.lading.cli.support;

import com.sun.net.httpserver.HttpServer;
import io.lading.engine.support.Io;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP server on loopback that keeps what it is sent, by path. */
public final class Receiver implements AutoCloseable {
    private final HttpServer server =
            Io.get(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    private final Map<String, List<String>> bodies = new ConcurrentHashMap<>();
    private volatile int status = 200;

    public Receiver() {
        server.createContext("/", exchange -> {
            try (exchange) {
                int answer = status;
                String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
                if (answer == 200) {
                    received(exchange.getRequestURI().getPath().substring(1)).add(body);
                }
                exchange.sendResponseHeaders(answer, -1);
            }
        });
        server.start();
    }

    public String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + path;
    }

    /** It keeps only what it answers with 200. */
    public void answerWith(int code) {
        status = code;
    }

    public List<String> received(String path) {
        return bodies.computeIfAbsent(path, none -> new CopyOnWriteArrayList<>());
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
