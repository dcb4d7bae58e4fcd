package io.lading.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lading.cli.support.Contract;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccessTest extends Contract {
    private static final String VIEWER = "viewer-0123456789abcdef";
    private static final String OPERATOR = "operator-0123456789abcdef";
    private static final String PAUSE = "/pipelines/nightly/pause";
    private static final String WHY = "{'reason': 'why'}";

    @BeforeEach
    void definePipeline() {
        pipeline("steps: {only: {sql: SELECT 1}}");
    }

    @Test
    void withNoTokenItServesOnlyItsOwnPageOnLoopback() throws IOException {
        String address = clusterWithPage();
        Api api = new Api(address);
        assertThat(statusLine(address, "localhost")).contains("200");
        assertThat(statusLine(address, "rebound.example")).contains("403");
        Stream.of(
                        api.with("Origin", "http://other.example"),
                        api.with("Origin", "null"),
                        api.with("Origin", "http://127.0.0.1:1"),
                        api.with("Sec-Fetch-Site", "same-site"))
                .forEach(foreign -> foreign.post(PAUSE, WHY).isProblem(403, "other sites"));
        assertThat(warehouse.rows("SELECT paused_by FROM etl.pipeline_control")).containsExactly("NULL");
        api.with("Origin", address).post(PAUSE, WHY).is(200);

        project.set("LADING_HTTP_HOST", "0.0.0.0")
                .set("LADING_LOG_FORMAT", "text")
                .set("LADING_LOG_LEVEL", "WARN")
                .lading("coordinator")
                .isRefused("LADING_OPERATOR_TOKEN");
        project.set("LADING_HTTP_HOST", "")
                .set("LADING_VIEWER_TOKEN", "t00-sh0rt")
                .lading("coordinator")
                .isRefused("16 characters");
    }

    @Test
    void withTokensEveryRouteNeedsOneAndOnlyAnOperatorChangesAnything() {
        project.set("LADING_VIEWER_TOKEN", VIEWER)
                .set("LADING_OPERATOR_TOKEN_NIGHT_DESK", "${file:token}")
                .write("token", OPERATOR + "\n");
        Api api = new Api(clusterWithPage());
        Api viewer = api.with("Authorization", "Bearer " + VIEWER);
        List<String> paths = api.document()
                .get("paths")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(path -> !path.endsWith("/session"))
                .toList();
        assertThat(paths).hasSizeGreaterThan(20).allSatisfy(template -> {
            String path = template.replace("/api/v1", "").replaceAll("\\{\\w+}", "1");
            JsonNode methods = api.document().get("paths").get(template);
            if (methods.has("get")) {
                api.get(path).isProblem(401, "token");
            }
            if (methods.has("post")) {
                api.post(path, "{}").isProblem(401, "token");
                viewer.post(path, "{}").isProblem(403, "operator");
            }
        });
        api.with("Authorization", "Bearer " + VIEWER + "x").get("/runs").isProblem(401, "token");
        viewer.get("/runs").is(200);

        api.post("/session", "{'token': 'wrong'}").isProblem(401, "not known");
        String cookie = api.post("/session", "{'token': '" + OPERATOR + "'}")
                .response()
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();
        assertThat(cookie).contains("HttpOnly", "SameSite=Strict").doesNotContain(OPERATOR);
        String session = cookie.replaceFirst(";.*", "");
        api.with("Cookie", session.replace("=", "=9")).get("/runs").isProblem(401, "token");
        api.with("Cookie", session)
                .with("Sec-Fetch-Site", "cross-site")
                .post(PAUSE, WHY)
                .isProblem(403, "other sites");
        api.with("Cookie", session).post(PAUSE, WHY).is(200);
        assertThat(warehouse.rows("SELECT actor, detail FROM etl.audit_trail WHERE action_name = 'pause'"))
                .containsExactly("night_desk (web)|why");
    }

    /** By hand, since Java's client does not let the Host header be set. */
    private static String statusLine(String address, String host) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), URI.create(address).getPort())) {
            socket.getOutputStream()
                    .write(("GET /api/v1/runs HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                            .getBytes(StandardCharsets.UTF_8));
            return IOUtils.readLines(socket.getInputStream(), StandardCharsets.UTF_8)
                    .get(0);
        }
    }
}
