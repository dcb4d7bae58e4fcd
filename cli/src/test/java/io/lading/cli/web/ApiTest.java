package io.lading.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lading.cli.support.Contract;
import io.lading.common.text.Json;
import io.lading.engine.support.S3Server;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiTest extends Contract {
    private static final String STATUSES = "SELECT batch_status FROM etl.batch_control ORDER BY batch_id";
    private static final String START = "{'pipeline': 'nightly'}";

    @Test
    void aRunThatFailsIsShownResumedAndReprocessedAndAllOfItIsAudited() {
        project.write("inbox/items.csv", "id,n\n1,1\n2,=1+1\n3,-3\n4,x\n5,500\n");
        pipeline("""
    window: {from: 2026-01-01, to: 2026-01-02}
    loads:
      items:
        from: {files: inbox/*.csv}
        columns: {id: int, n: int}
        rules: {positive: n > 0, small: n < 100}
        into: {table: dw.items, mode: merge, key: [id], max_rejected: 100%}
    steps:
      total: {sql: INSERT INTO totals SELECT SUM(n) FROM dw.items}
    """);
        Api api = new Api(clusterWithPage("worker"));
        api.with("Idempotency-Key", "a").post("/runs", START).is(201);
        awaitRows(STATUSES, "FAILED");
        awaitRows("SELECT kind FROM etl.alert_log", "RUN_FAILED");

        assertThat(Api.pick(api.get("/overview").is(200).get("failures"), "batch_id loaded rejected"))
                .containsExactly("1 1 4");
        assertThat(api.get("/runs/1").is(200).at("/failures/0/error").asText()).contains("totals");
        assertThat(Api.pick(api.get("/runs/1").is(200).get("failures"), "code")).containsExactly("DB_REFUSED");
        assertThat(api.items("/runs/1/steps", "code")).containsExactly("null", "null", "null", "DB_REFUSED");
        assertThat(api.items("/runs/1/attempts", "code")).containsExactly("null", "null", "null", "DB_REFUSED");
        assertThat(api.items("/runs/1/steps", "name status critical"))
                .containsExactly(
                        "stage_items COMPLETED true",
                        "validate_items COMPLETED true",
                        "load_items COMPLETED true",
                        "total FAILED true");
        assertThat(api.items("/runs/1/attempts", "outcome"))
                .containsExactly("COMPLETED", "COMPLETED", "COMPLETED", "FAILED");
        assertThat(api.items("/runs/1/reject-causes", "error_type rule faults"))
                .containsExactly(
                        "INVALID_NUMBER null 2", "RULE_FAILED positive: n > 0 1", "RULE_FAILED small: n < 100 1");
        assertThat(api.items("/runs/1/rejects?error_type=INVALID_NUMBER&limit=1&cursor=1", "line raw_value"))
                .containsExactly("5 x");
        assertThat(api.items("/runs/1/rejects?rule=small:+n+%3C+100", "line")).containsExactly("6");
        assertThat(api.get("/runs/1/rejects.csv").response().body())
                .startsWith("\ufeffload_name,")
                .contains(",'=1+1,", ",-3,")
                .hasLineCount(5);
        assertThat(api.items("/pipelines/nightly/missing-windows", "window/start batch_id"))
                .containsExactly("2026-01-01T00:00:00Z 1");
        assertThat(api.items("/pipelines/nightly/deliveries", "file state"))
                .containsExactly("inbox/items.csv ACCEPTED");
        assertThat(api.items("/alerts?pipeline=nightly", "kind step")).containsExactly("RUN_FAILED total");
        assertThat(api.items("/workers", "slots")).containsExactly("8", "0");
        assertThat(api.items("/lineage/tables", "name")).containsExactly("dw.items", "inbox/*.csv", "totals");
        assertThat(api.items("/lineage?table=dw.items", "from to distance"))
                .containsExactly("inbox/*.csv dw.items -1", "dw.items totals 1");
        assertThat(Api.pick(api.get("/trace/back?table=dw.items&key=1").is(200).get("hops"), "line outcome"))
                .containsExactly("2 INSERTED");
        assertThat(Api.pick(api.get("/trace/forward?load=items&key=3").is(200).get("hops"), "outcome"))
                .containsExactly("RULE_FAILED");

        warehouse.execute("CREATE TABLE totals (n int)");
        api.post("/runs/1/resume", "").is(200);
        awaitRows(STATUSES, "COMPLETED");
        api.post("/runs/1/resume", "").isProblem(409, "has completed");

        project.edit(PIPELINE, "n < 100", "n < 1000");
        project.lading("apply").succeeds();
        api.post("/runs/1/reprocess", "{}").is(200);
        awaitRows("SELECT n FROM totals ORDER BY n", "1", "501");
        String newest = api.items("/pipelines/nightly/versions", "version").get(0);
        assertThat(api.get("/pipelines/nightly/versions/" + newest)
                        .is(200)
                        .get("diff")
                        .asText())
                .contains("+    rules: {positive: n > 0, small: n < 1000}");
        assertThat(api.items("/audit", "action actor"))
                .filteredOn(entry -> !entry.startsWith("apply"))
                .containsExactly("reprocess local user (web)", "resume local user (web)", "run local user (web)");
    }

    @Test
    void oneKeyStartsOneRunAndListsArePaged() {
        pipeline("params: {region: north}\nsteps: {only: {sql: SELECT 1}}");
        Api api = new Api(clusterWithPage());
        Api first = api.with("Idempotency-Key", "first");
        List<CompletableFuture<Integer>> repeats = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> first.post("/runs", START).response().statusCode(), work -> new Thread(work).start()))
                .limit(4)
                .toList();
        assertThat(repeats.stream().map(CompletableFuture::join)).containsExactlyInAnyOrder(201, 200, 200, 200);
        first.post("/runs", "{'pipeline': 'nightly', 'params': {'region': 'south'}}")
                .isProblem(422, "another request");
        List<String> ids = Stream.of("first", "second", "third")
                .map(key -> api.with("Idempotency-Key", key)
                        .post("/runs", START)
                        .response()
                        .body())
                .map(body -> Json.read(body, JsonNode.class).get("batch_id").asText())
                .toList();

        JsonNode page = api.get("/runs?limit=2").is(200);
        assertThat(Api.pick(page.get("items"), "batch_id")).containsExactly(ids.get(2), ids.get(1));
        api.with("Idempotency-Key", "fourth").post("/runs", START).is(201);
        JsonNode rest =
                api.get("/runs?limit=2&cursor=" + page.get("next").asText()).is(200);
        assertThat(Api.pick(rest.get("items"), "batch_id")).containsExactly(ids.get(0));
        assertThat(rest.get("next").isNull()).isTrue();

        api.post("/runs/" + ids.get(1) + "/cancel", "{'reason': 'one is enough'}")
                .is(200);
        api.post("/runs/" + ids.get(1) + "/cancel", "").isProblem(409, "has ended");
        assertThat(api.items("/runs?pipeline=nightly&status=cancelled,failed", "error"))
                .containsExactly("Cancelled by local user (web): one is enough");
        assertThat(api.post("/pipelines/nightly/pause", "{'reason': 'moving'}")
                        .is(200)
                        .at("/pause/reason")
                        .asText())
                .isEqualTo("moving");
        api.post("/pipelines/nightly/unpause", "").is(200);
        project.edit(PIPELINE, "steps:", "enabled: false\nsteps:");
        project.lading("apply").succeeds();
        first.post("/runs", START).is(200);
        api.with("Idempotency-Key", "fifth").post("/runs", START).isProblem(400, "enabled: false");
        assertThat(api.items("/pipelines", "name pause params/0/default_value")).containsExactly("nightly null north");
    }

    @Test
    void pagingThroughFaultsThatShareALineAndAColumnGivesEachOnce() {
        load(
                "{from: {files: inbox/*.csv}, columns: {n: int}, rules: {a: n < 0, b: n < -1, c: n < -2}, max_rejected: 100%, into: {table: dw.items, mode: append}}");
        Api api = new Api(clusterWithPage("worker"));
        deliver("n\n" + "1\n".repeat(300));

        assertThat(IntStream.range(0, 18)
                        .mapToObj(page -> api.items("/runs/1/rejects?limit=50&cursor=" + 50 * page, "line detail"))
                        .flatMap(List::stream))
                .hasSize(900)
                .doesNotHaveDuplicates();
    }

    @Test
    void aTrendHasTheBandThatAlertsGoBy() {
        load("{from: {files: inbox/*.csv}, columns: {id: int}, into: {table: dw.items, mode: replace}}");
        Api api = new Api(clusterWithPage("worker"));
        IntStream.of(9, 10, 11, 16, 10, 1, 2).forEach(rows -> deliver("id\n" + "1\n".repeat(rows)));

        assertThat(Api.pick(
                        api.get("/pipelines/nightly/trend").is(200).at("/loads/items"), "staged band/least band/most"))
                .containsExactly("9  ", "10  ", "11  ", "16 5 15", "10 0 35", "1 7 15", "2 5 15");
        awaitRows(
                "SELECT kind, batch_id FROM etl.alert_log ORDER BY batch_id",
                "ROW_COUNT|4",
                "ROW_COUNT|6",
                "ROW_COUNT|7");
    }

    @Test
    void anUnforeseenFailureStillHasABody() {
        pipeline("steps: {only: {sql: SELECT 1}}");
        run().succeeds();
        warehouse.execute("UPDATE etl.lading_run SET status = 'UNHEARD_OF'");
        Api api = new Api(clusterWithPage());
        api.get("/runs/1").isProblem(500, "the coordinator's log");
    }

    @Test
    void aWrongRequestIsAProblemThatNamesItsCauseAndStartsNothing() {
        pipeline("steps: {only: {sql: SELECT 1}}");
        Api keyless = new Api(clusterWithPage());
        Api api = keyless.with("Idempotency-Key", "k");
        keyless.post("/runs", START).isProblem(400, "Idempotency-Key");
        Map.of(
                        "{'pipline': 'nightly'}",
                        "needs 'pipeline'",
                        "{'pipeline': 'nightly', 'forse': true}",
                        "did you mean 'force'",
                        "{'pipeline': 'nightly', 'only': 'x'}",
                        "'only'",
                        "{'pipeline': 'nightly', 'only': [null]}",
                        "'only'",
                        "{'pipeline': 'nightly', 'from': 'soon', 'to': 'later'}",
                        "'soon' is not a date",
                        "{'pipeline': 'a\\u0000'}",
                        "NUL",
                        "{'pipeline'",
                        "not JSON",
                        "[]",
                        "not a JSON object")
                .forEach((body, words) -> api.post("/runs", body).isProblem(400, words));
        api.post("/runs", "{'pipeline': 'nighty'}").isProblem(404, "did you mean 'nightly'");
        api.with("Content-Type", "text/plain").post("/runs", START).isProblem(415, "application/json");
        byte[] large = ("{\"pipeline\": \"nightly\"}" + " ".repeat(66_000)).getBytes(StandardCharsets.UTF_8);
        Stream.of(
                        HttpRequest.BodyPublishers.ofByteArray(large),
                        HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))
                .forEach(body -> api.send("POST", "/runs", body).isProblem(413, "65536"));
        api.post("/pipelines/nightly/pause", "{'reason': ' '}").isProblem(400, "needs some words");
        api.get("/runs?pipline=x").isProblem(400, "did you mean 'pipeline'");
        api.get("/runs?status=failed&status=queued").isProblem(400, "twice");
        api.get("/runs?limit=5001").isProblem(400, "5000");
        api.get("/runs/1").isProblem(404, "no run 1");
        api.get("/nothing").isProblem(404, "/nothing");
        assertThat(api.get("/runs/1").is(404).get("code").asText()).isEqualTo("INVALID_SETUP");
        assertThat(api.get("/nothing").is(404).get("code").asText()).isEqualTo("INVALID_SETUP");
        assertThat(warehouse.rows(STATUSES)).isEmpty();
    }

    @Test
    void aRunIsPreviewedVerifiedAndUndoneAndTheClusterProvesItsTable() {
        project.write("inbox/items.csv", "id,n\n1,1\n");
        load(
                "from: {files: inbox/*.csv}\ncolumns: {id: int, n: int}\nverify: 1s\ninto: {table: items, mode: merge, key: [id]}");
        Api api = new Api(clusterWithPage("worker"));
        assertThat(Api.pick(api.post("/pipelines/nightly/dry-run", "{}").is(200).get("loads"), "load counts/inserted"))
                .containsExactly("items 1");
        api.with("Idempotency-Key", "a").post("/runs", START).is(201);
        awaitRows("SELECT load_name FROM etl.verifications WHERE proven_at IS NOT NULL", "items");
        assertThat(api.items("/pipelines/nightly/proofs", "table verify_every_seconds"))
                .containsExactly("items 1");
        assertThat(api.items("/pipelines/nightly/statements?file=items.csv", "status rows/loaded"))
                .containsExactly("ACCEPTED 1");

        warehouse.execute("UPDATE items SET n = 2");
        awaitRows("SELECT DISTINCT kind FROM etl.alert_log", "TABLE_DIFFERS");
        api.with("Idempotency-Key", "b")
                .post("/runs/1/undo", "{'reason': 'bad'}")
                .is(409);
        assertThat(api.post("/pipelines/nightly/verify", "{'mend': true}")
                        .is(200)
                        .get("mends"))
                .hasSize(1);
        awaitRows(STATUSES, "COMPLETED", "COMPLETED");

        assertThat(api.post("/runs/2/undo-plan", "{}")
                        .is(200)
                        .at("/loads/0/tables/0/updated")
                        .asInt())
                .isOne();
        api.with("Idempotency-Key", "c")
                .post("/runs/2/undo", "{'reason': 'it was right'}")
                .is(201);
        awaitRows("SELECT n FROM items", "2");
        api.with("Idempotency-Key", "c")
                .post("/runs/2/undo", "{'reason': 'it was right'}")
                .is(200);
    }

    @Test
    void deliveriesOnS3AreListedAsOnADisk(@TempDir Path data) {
        try (S3Server s3 = new S3Server(data)) {
            s3.connect(project);
            s3.put("in/a.csv", "id\n1\n");
            s3.put("in/b.csv", "id\n1\n");
            load(
                    "{from: {files: \"s3://feeds/in/*.csv\", archive: \"s3://feeds/done\"}, columns: {id: int}, into: {table: items, mode: append}}");
            Api api = new Api(clusterWithPage("worker"));
            assertThat(api.items("/deliveries", "file state"))
                    .containsExactly("s3://feeds/in/a.csv ARRIVED", "s3://feeds/in/b.csv DUPLICATE");

            Stream.of("first", "second").forEach(key -> api.with("Idempotency-Key", key)
                    .post("/runs", START)
                    .is(201));
            awaitRows(STATUSES, "COMPLETED", "COMPLETED");
            assertThat(s3.keys()).containsExactly("done/a.csv", "done/b.csv");
            assertThat(api.items("/deliveries", "file state"))
                    .containsExactly("s3://feeds/in/a.csv ACCEPTED", "s3://feeds/in/b.csv DUPLICATE");
        }
    }
}
