package io.lading.engine.support;

import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.StringUtils;

/** An HTTP server on loopback, whose answers the test gives. */
public final class TestApi implements AutoCloseable {
    private final HttpServer server =
            Io.get(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile Handler handler = request -> request.answer(404, "{}");

    public interface Handler {
        void handle(Request request) throws Exception;
    }

    public record Request(HttpExchange exchange, String path, Map<String, String> query, String body) {
        public String header(String name) {
            return exchange.getRequestHeaders().getFirst(name);
        }

        public int number(String parameter, int fallback) {
            return query.containsKey(parameter) ? Integer.parseInt(query.get(parameter)) : fallback;
        }

        public Request with(String header, String value) {
            exchange.getResponseHeaders().add(header, value);
            return this;
        }

        public void answer(String json) throws IOException {
            answer(200, json);
        }

        public void answer(int status, String text) throws IOException {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
            exchange.getResponseBody().write(bytes);
        }

        /** It promises more than it sends. */
        public void answerHalf(String text) throws IOException {
            exchange.sendResponseHeaders(200, text.length());
            exchange.getResponseBody()
                    .write(text.substring(0, text.length() / 2).getBytes(StandardCharsets.UTF_8));
            exchange.getResponseBody().flush();
        }
    }

    public TestApi() {
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                Map<String, String> query = new HashMap<>();
                for (String pair : StringUtils.split(
                        StringUtils.defaultString(exchange.getRequestURI().getRawQuery()), '&')) {
                    query.put(
                            URLDecoder.decode(StringUtils.substringBefore(pair, '='), StandardCharsets.UTF_8),
                            URLDecoder.decode(StringUtils.substringAfter(pair, '='), StandardCharsets.UTF_8));
                }
                Request request = new Request(
                        exchange,
                        exchange.getRequestURI().getRawPath(),
                        query,
                        new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
                requests.add(request);
                handler.handle(request);
            } catch (Exception e) {
                throw new IOException(e);
            }
        });
        server.start();
    }

    /** The objects of these ids, as an array. */
    public static String items(List<Integer> ids) {
        return ids.stream()
                .map("{\"id\": %1$d, \"word\": \"w%1$d\"}"::formatted)
                .collect(joining(", ", "[", "]"));
    }

    /** Pages of so many of the ids, under data, with the next one's cursor in meta.next and asked for by after. */
    public static Handler byCursor(List<Integer> ids, int size) {
        return request -> {
            int from = request.number("after", 0);
            int to = Math.min(ids.size(), from + size);
            request.answer("{\"data\": %s, \"meta\": {\"next\": %s}}"
                    .formatted(items(ids.subList(from, to)), to < ids.size() ? "\"" + to + "\"" : "null"));
        };
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void serve(Handler answers) {
        handler = answers;
    }

    public List<Request> requests() {
        return requests;
    }

    /** Until the server is closed. */
    public void stall() throws InterruptedException {
        closed.await();
    }

    @Override
    public void close() {
        closed.countDown();
        server.stop(0);
        threads.shutdownNow();
    }
}
