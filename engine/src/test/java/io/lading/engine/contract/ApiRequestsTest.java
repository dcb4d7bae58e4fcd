package io.lading.engine.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.text.Json;
import io.lading.engine.api.Verification;
import io.lading.engine.support.TestApi;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Credentials, the run's values, and servers that misbehave. */
class ApiRequestsTest extends ApiContract {
    private static final String SECRET = "s3cret/+= key";

    @BeforeEach
    void setSecret() {
        project.set("SECRET", SECRET);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bearer: '${env:SECRET}'",
                "basic: {user: etl, password: '${env:SECRET}'}",
                "api_key: {header: X-Key, value: '${env:SECRET}'}",
                "api_key: {param: key, value: '${env:SECRET}'}"
            })
    void credentialsReachOnlyTheirOwnOriginAndNoLedgerOrMessage(String auth) {
        String basic = Base64.getEncoder().encodeToString(("etl:" + SECRET).getBytes(StandardCharsets.UTF_8));
        Function<TestApi.Request, String> proof = request -> request.header("Authorization")
                + request.header("X-Key")
                + request.header("X-Tenant")
                + request.query().values();
        try (TestApi other = new TestApi()) {
            connect("headers: {X-Tenant: north}, auth: {" + auth + "}");
            api.serve(request -> {
                String echo = "&key=" + URLEncoder.encode(SECRET, StandardCharsets.UTF_8);
                if (request.number("at", 0) == 6) {
                    request.with("Location", other.url() + "/moved?at=6" + echo).answer(307, "");
                } else {
                    int at = request.number("at", 0);
                    request.answer(
                            "{\"data\": %s, \"next\": \"?at=%d%s\"}".formatted(page(SEVEN, at, 3), at + 3, echo));
                }
            });
            other.serve(request -> request.answer("{\"data\": " + page(SEVEN, 6, 3) + "}"));
            items("rows: data, paging: {next: next}", "mode: append, batch_rows: 2");
            List<String> stored = new ArrayList<>();
            project.stopAfter((load, chunk) -> stored.addAll(warehouse.rows("SELECT resume_key FROM etl.lading_load")));
            run().succeeds();
            assertThat(ids()).isEqualTo(SEVEN);
            assertThat(api.requests().stream().map(proof))
                    .allSatisfy(sent -> assertThat(sent).contains("north").containsAnyOf(SECRET, basic));
            assertThat(other.requests().stream().map(proof)).isNotEmpty().allSatisfy(sent -> assertThat(sent)
                    .doesNotContain(SECRET, basic, "north"));
            assertThat(stored.toString()).contains("at=3").doesNotContain("s3cret");
            api.serve(request -> request.answer(
                    403, "Refused: " + proof.apply(request) + request.exchange().getRequestURI()));
            assertThat(run().fails("HTTP 403", "Check the connection's 'auth'")
                            .errors()
                            .toString())
                    .doesNotContain("s3cret", basic);
        }
    }

    @Test
    void anOAuthTokenIsRenewedBetweenPages() {
        AtomicInteger issued = new AtomicInteger();
        AtomicInteger uses = new AtomicInteger();
        api.serve(request -> {
            if (request.path().equals("/token")) {
                boolean isKnown = request.body().contains("client_secret=s3cret%2F%2B%3D%20key")
                        && request.body().contains("scope=read");
                uses.set(0);
                request.answer(
                        isKnown ? 200 : 401,
                        isKnown
                                ? "{\"access_token\": \"token-" + issued.incrementAndGet() + "\", \"expires_in\": 3600}"
                                : "{\"error\": \"invalid_client\"}");
            } else if (!request.header("Authorization").equals("Bearer token-" + issued.get())
                    || uses.incrementAndGet() > 2) {
                request.answer(401, "expired");
            } else {
                TestApi.byCursor(SEVEN, 2).handle(request);
            }
        });
        connect("auth: {oauth2: {token_url: '" + api.url()
                + "/token', client_id: lading, client_secret: '${env:SECRET}', scope: read}}");
        items(CURSOR, MERGE);
        run().succeeds();
        assertThat(ids()).isEqualTo(SEVEN);
        assertThat(issued).hasValue(2);
        project.set("SECRET", "another-secret");
        run().fails("gave no access token", "invalid_client");
    }

    @Test
    void aServerThatThrottlesStallsFailsAndCutsABodyLosesNoRow() {
        Deque<String> troubles =
                new ConcurrentLinkedDeque<>(List.of("throttle", "", "stall", "", "fail", "cut", "", "end early"));
        AtomicLong notBefore = new AtomicLong(System.nanoTime());
        AtomicBoolean cameEarly = new AtomicBoolean();
        api.serve(request -> {
            cameEarly.compareAndSet(false, System.nanoTime() - notBefore.get() < 0);
            switch (String.valueOf(troubles.poll())) {
                case "throttle" -> {
                    notBefore.set(System.nanoTime() + Duration.ofSeconds(1).toNanos());
                    request.with("Retry-After", "1").answer(429, "");
                }
                case "stall" -> {
                    request.answerHalf("{\"data\": []}");
                    api.stall();
                }
                case "fail" -> request.answer(503, "<html>");
                case "cut" -> request.answerHalf("{\"data\": " + page(SEVEN, 0, 7) + "}");
                case "end early" -> request.answer("{\"data\": [{\"id\": 7}");
                default -> TestApi.byCursor(SEVEN, 2).handle(request);
            }
        });
        connect("timeout: 3s");
        items(CURSOR, "mode: append");
        run().succeeds();
        assertThat(ids()).isEqualTo(SEVEN);
        assertThat(troubles).isEmpty();
        assertThat(cameEarly).isFalse();
        api.serve(request ->
                request.with("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT").answer(429, ""));
        run().fails("asks for a wait of");
    }

    @Test
    void aRateSpacesTheRequests() {
        connect("rate: 5/s");
        items(CURSOR, MERGE);
        long start = System.nanoTime();
        AtomicLong last = new AtomicLong();
        api.serve(request -> {
            last.set(System.nanoTime());
            TestApi.byCursor(SEVEN, 1).handle(request);
        });
        run().succeeds();
        assertThat(Duration.ofNanos(last.get() - start)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void aPageWithoutEndIsRefused() {
        api.serve(request -> {
            request.exchange().sendResponseHeaders(200, 0);
            byte[] blanks = " ".repeat(65_536).getBytes(StandardCharsets.UTF_8);
            while (true) {
                request.exchange().getResponseBody().write(blanks);
            }
        });
        items("paging: none", MERGE);
        run().fails("over the limit of 32 MB");
        assertThat(api.requests()).hasSize(1);
    }

    @Test
    void theRunsValuesAreEncodedAndNumbersStayExact() {
        String region = "a/b&c=\"d\" {batch_id}";
        api.serve(
                request -> request.answer(
                        request.body().contains("cursor")
                                ? "{\"data\": []}"
                                : "{\"next\": \"x\\\"y\", \"data\": [{\"id\": 9007199254740993, \"price\": 12345678901234567.89}, {\"id\": \"no\"}, 5]}"));
        pipeline("""
window: {from: 2026-06-01, to: 2026-07-01}
zone: Europe/Berlin
params: {region: '%s'}
loads:
  items:
    from:
      connection: crm
      path: "/regions/{region}/items"
      params: {of: "{region}", from: "{window_start}"}
      body: {query: "{items{id}}", size: 100, filter: ["{region}", "{window_end:yyyyMMdd}"]}
      rows: data
      paging: {cursor: next, param: variables.cursor}
    columns: {id: bigint, price: "decimal(19,2)"}
    max_rejected: 2
    into: {table: items, mode: append}
""".formatted(region));
        run().succeeds();
        TestApi.Request second = api.requests().get(1);
        assertThat(second.path()).isEqualTo("/v2/regions/a%2Fb%26c%3D%22d%22%20%7Bbatch_id%7D/items");
        assertThat(second.query()).isEqualTo(Map.of("of", region, "from", "2026-06-01T00:00:00+02:00"));
        assertThat(second.body())
                .isEqualTo("{\"query\":\"{items{id}}\",\"size\":100,\"filter\":[" + Json.write(region)
                        + ",\"20260701\"],\"variables\":{\"cursor\":\"x\\\"y\"}}");
        assertThat(warehouse.rows("SELECT id, price FROM items"))
                .containsExactly("9007199254740993|12345678901234567.89");
        assertThat(faults()).containsExactly("2|INVALID_NUMBER|id", "3|MALFORMED_ROW|NULL");
    }

    @Test
    void aPositionFollowsTheRowsAndNeverPassesTheStartOfItsReading() {
        Map<Integer, String> stamps = new ConcurrentSkipListMap<>(
                Map.of(1, "2026-01-01T10:00:00+01:00", 2, "2026-01-02T10:00:00+01:00", 3, "2100-01-01T00:00:00+01:00"));
        api.serve(request -> request.answer(stamps.entrySet().stream()
                .filter(row -> row.getValue().compareTo(request.query().getOrDefault("since", "")) > 0)
                .map(row -> "{\"id\": %d, \"updatedAt\": \"%s\"}".formatted(row.getKey(), row.getValue()))
                .collect(joining(",", "[", "]"))));
        load("""
from: {connection: crm, path: /items, paging: none, watermark: updated_at, params: {since: "{position}"}}
columns: {id: int, updated_at: timestamptz}
into: {table: items, mode: merge, key: [id]}
""");
        assertThat(dryRun().loads().get(0).counts().spell())
                .isEqualTo("staged 3, inserted 3")
                .isEqualTo(run().succeeds().counts());
        assertThat(warehouse.row("SELECT reached FROM etl.source_positions")).isEqualTo("2026-01-02T10:00:00+01:00");
        List<String> before = contents("items");
        stamps.putAll(Map.of(1, "2026-01-03T10:00:00+01:00", 4, "2026-01-04T10:00:00+01:00"));
        assertThat(project.verify("items").newer()).isEqualTo(2);
        assertThat(run().succeeds().counts()).isEqualTo("staged 3, inserted 1, updated 1, unchanged 1");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, unchanged 1");
        undo(3).succeeds();
        undo(2).succeeds();
        assertThat(contents("items")).isEqualTo(before);
        assertThat(run().succeeds().counts()).isEqualTo("staged 3, inserted 1, updated 1, unchanged 1");
        assertThat(warehouse.rows("SELECT DISTINCT source_file FROM etl.row_lineage"))
                .containsExactly("api://crm/items");
        warehouse.execute("DELETE FROM items WHERE id = 2");
        assertThat(project.verify("items").missing()).isOne();
        project.mend("items").succeeds();
        assertThat(project.verify("items").result()).isEqualTo(Verification.Result.AGREES);
    }
}
