package io.lading.server.http;

import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinException;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A process's HTTP server: plain-text paths that are open to all and, in a coordinator, the page and the API. */
public final class WebServer implements AutoCloseable {
    private final InetAddress address;
    private final Javalin server;

    /** With no routes, it has no page either. */
    public WebServer(Settings settings, Path folder, Clock clock, Map<String, Handler> open, List<Route> api) {
        String host = settings.get("LADING_HTTP_HOST").orElse("127.0.0.1");
        try {
            this.address = InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new UsageException("LADING_HTTP_HOST is '" + host + "', which is no address.");
        }
        AccessControl access = api.isEmpty() ? null : new AccessControl(new Tokens(settings, folder, clock), address);
        this.server = listen(settings, config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.maxRequestSize = Request.LARGEST_BODY_BYTES;
            config.http.prefer405over404 = true;
            config.routes
                    .exception(Exception.class, ProblemDetails::answer)
                    .exception(HttpResponseException.class, ProblemDetails::answer);
            open.forEach(config.routes::get);
            if (access != null) {
                addApi(config, access, api);
            }
        });
    }

    public String address() {
        return "http://"
                + (address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress())
                + ":" + server.port();
    }

    @Override
    public void close() {
        server.stop();
    }

    private static void addApi(JavalinConfig config, AccessControl access, List<Route> api) {
        List<Route> routes =
                Stream.concat(access.routes().stream(), api.stream()).toList();
        new PageFiles().addTo(config);
        config.routes.before(access::checkHost);
        config.routes.get(Route.PREFIX + "/openapi.json", context -> context.contentType("application/json")
                .result(OpenApi.of(routes)));
        routes.forEach(route -> config.routes.addHttpHandler(
                route.method(), Route.PREFIX + route.path(), context -> serve(route, access, context)));
    }

    private static void serve(Route route, AccessControl access, Context context) {
        try {
            route.serve(new Request(context.header("Cache-Control", "no-store"), access.admit(context, route.role())));
        } catch (VirtualMachineError | LinkageError e) {
            // The server itself would answer these with an empty body, and log nothing.
            throw new IllegalStateException(e);
        }
    }

    /** Unless the port is set, a second process on one machine takes any free one. */
    private Javalin listen(Settings settings, Consumer<JavalinConfig> setUp) {
        try {
            return Javalin.create(setUp).start(address.getHostAddress(), settings.httpPort());
        } catch (JavalinException e) {
            if (settings.get(Settings.HTTP_PORT).isEmpty()) {
                return listen(settings.with(Map.of(Settings.HTTP_PORT, "0")), setUp);
            }
            throw new UsageException("Cannot listen on " + address.getHostAddress() + ":" + settings.httpPort() + ": "
                    + ExceptionUtils.getRootCause(e).getMessage() + ". Check LADING_HTTP_HOST and " + Settings.HTTP_PORT
                    + "; port 0 is any free one.");
        }
    }
}
