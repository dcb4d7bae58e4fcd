package io.lading.server.http;

import io.javalin.config.JavalinConfig;
import io.lading.common.text.Json;
import io.lading.common.text.Sha256;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.webjars.WebJarVersionLocator;

/** Serves the web page: its own files, and its libraries from their WebJars. None of them holds any data. */
final class PageFiles {
    private static final String FOLDER = "/io/lading/server/page";

    private final String index;
    private final String policy;

    PageFiles() {
        WebJarVersionLocator webJars = new WebJarVersionLocator();
        UnaryOperator<String> home = name -> "./webjars/" + name + "/" + webJars.version(name) + "/";
        Map<String, String> imports = new TreeMap<>(Map.of("lodash-es", "./page/lodash.js"));
        Stream.of("lit-html", "chart.js", "dagre-d3-es", "lodash")
                .forEach(name -> imports.put(name + "/", home.apply(name)));
        String importMap = Json.write(Map.of("imports", imports));
        this.index =
                read("/index.html").replace("{importMap}", importMap).replace("{icons}", home.apply("bootstrap-icons"));
        this.policy = "default-src 'self'; script-src 'self' 'sha256-"
                + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Sha256.of(importMap)))
                + "'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    }

    void addTo(JavalinConfig config) {
        config.staticFiles.enableWebjars();
        config.staticFiles.add(files -> {
            files.hostedPath = "/page";
            files.directory = FOLDER;
            files.headers = Map.of("Cache-Control", "no-cache");
        });
        config.routes.before(context -> context.header("Content-Security-Policy", policy)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin"));
        config.routes.get(
                "/", context -> context.header("Cache-Control", "no-cache").html(index));
    }

    private static String read(String file) {
        try {
            return IOUtils.resourceToString(FOLDER + file, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
