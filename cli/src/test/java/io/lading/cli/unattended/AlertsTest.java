package io.lading.cli.unattended;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Receiver;
import io.lading.common.text.Json;
import io.lading.common.trial.Barrier;
import io.lading.engine.support.TestApi;
import io.lading.engine.support.Waits;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AlertsTest extends Contract {
    private static final String OWNER =
            "owner: {email: dw@example.com, backup: on-call@example.com, runbook: \"https://example.com/runbook\"}\n";
    private static final String LOAD =
            "loads:\n  items: {from: {files: inbox/*.csv}, columns: {id: int}, max_rejected: 50%, into: {table: dw.items, mode: append}}\n";
    private static final String KINDS = "SELECT kind, batch_id FROM etl.alert_log ORDER BY raised_at";

    private final Receiver web = new Receiver();

    @AfterEach
    void stopReceiver() {
        web.close();
    }

    @Test
    void aFailedRunIsToldOnceOnEveryRouteAndNamesWhatIsNeeded() throws MessagingException, IOException {
        ServerSetup smtp = new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTP);
        smtp.setServerStartupTimeout(60_000);
        GreenMail mail = new GreenMail(smtp);
        mail.start();
        try {
            mail.setUser("lading@example.com", "mailer", "smtp-Secret-1");
            project.set("SMTP_PASSWORD", "smtp-Secret-1")
                    .set("SLACK", web.url("slack"))
                    .set("TEAMS", web.url("teams"))
                    .write("lading.yaml", """
                    alerts:
                      email: {host: 127.0.0.1, port: %d, security: none, from: lading@example.com, user: mailer, password: "${env:SMTP_PASSWORD}"}
                      webhooks:
                        pager: {url: "%s"}
                        slack: {url: "${env:SLACK}", format: slack}
                        teams: {url: "${env:TEAMS}", format: teams}
                    """.formatted(mail.getSmtp().getPort(), web.url("generic")));
            warehouse.execute("CREATE SCHEMA dw", "CREATE TABLE dw.items (id int CONSTRAINT not_two CHECK (id <> 2))");
            pipeline(OWNER + LOAD.replace("max_rejected", "retries: 1, max_rejected"));
            project.write("inbox/<!here>.csv", "id\n1\n2\n");
            run().fails("not_two");

            List<String> named = List.of(
                    "nightly",
                    "load_items",
                    "not_two",
                    "https://example.com/runbook",
                    "docs/runbook.md#run_failed",
                    "lading resume 1 -C ");
            assertThat(mail.getReceivedMessages())
                    .extracting(message -> message.getHeader("To", ","))
                    .containsExactlyInAnyOrder("dw@example.com", "on-call@example.com");
            assertThat(mail.getReceivedMessages()[0].getSubject()).isEqualTo("[Lading] nightly: a run failed (run 1)");
            assertThat(mail.getReceivedMessages()[0].getContent().toString())
                    .contains(named)
                    .contains("Source: inbox/<!here>.csv");
            Stream.of("generic", "slack", "teams").forEach(path -> assertThat(web.received(path))
                    .singleElement()
                    .asString()
                    .contains(named));
            assertThat(web.received("slack").get(0)).contains("&lt;!here&gt;").doesNotContain("<");
            assertThat(Json.read(web.received("teams").get(0), JsonNode.class)
                            .at("/attachments/0/content/type")
                            .asText())
                    .isEqualTo("AdaptiveCard");

            warehouse.execute("ALTER TABLE dw.items DROP CONSTRAINT not_two");
            resume().succeeds();
            assertThat(warehouse.rows("SELECT kind, routes, delivered FROM etl.alert_log"))
                    .containsExactly("RUN_FAILED|5|5");
        } finally {
            mail.stop();
        }
    }

    @Test
    void anAlertIsKeptUntilItIsDeliveredAndTheHeartbeatIsSent() {
        project.set("HOOK", web.url("hook-Secret-token"))
                .write(
                        "lading.yaml",
                        "alerts: {heartbeat: \"%s\", webhooks: {pager: {url: \"${env:HOOK}\"}}}"
                                .formatted(web.url("beat")));
        pipeline("steps: {broken: {sql: SELECT * FROM absent}}");
        web.answerWith(503);
        run().fails();
        assertThat(warehouse.row("SELECT problem, detail FROM etl.open_problems"))
                .isEqualTo("UNSENT_ALERT|webhook pager: 127.0.0.1 answered with HTTP 503.");
        web.answerWith(200);
        cluster("coordinator", "coordinator");
        awaitRows("SELECT problem FROM etl.open_problems");
        assertThat(web.received("hook-Secret-token")).hasSize(1);
        Waits.patiently().until(() -> web.received("beat").size() >= 2);
    }

    @Test
    void aRetryThatSucceedsAlarmsNobody() {
        pipeline("steps: {flaky: {retries: 1, sql: \"SELECT 1 / (COUNT(*) - 1) FROM etl.step_attempts\"}}");
        run().succeeds();
        assertThat(steps()).containsExactly("flaky|COMPLETED|2");
        assertThat(warehouse.rows(KINDS)).isEmpty();
    }

    @Test
    void aRowCountAlarmsOnlyOutsideTheBandAndOnceThereIsHistory() {
        pipeline(LOAD);
        cluster("coordinator", "worker");
        // 15 is just within a band of 50%, 2 is then no longer unusual, and 200 is.
        int next = 0;
        for (int rows : List.of(10, 10, 10, 15, 2, 200)) {
            deliver(IntStream.range(next, next + rows).mapToObj(String::valueOf).collect(joining("\n", "id\n", "\n")));
            next += rows;
            if (next == 30) {
                project.edit(PIPELINE, "max_rejected", "alert_row_change: 50%, max_rejected");
            } else if (rows == 15) {
                project.edit(PIPELINE, "alert_row_change: 50%, ", "");
            }
            project.lading("apply").succeeds();
        }
        awaitRows("SELECT COUNT(*) FROM etl.lading_run WHERE announced = 1", "6");
        assertThat(warehouse.row("SELECT batch_id, step_name, source_read, message FROM etl.alert_log"))
                .startsWith("6|stage_items|inbox/items.csv|")
                .contains("200 rows", "40% above its average of 9");
    }

    @Test
    void severeRejectsANewColumnAndAnUnreadableKeyAreToldOnceEach() {
        pipeline(LOAD.replace("mode: append", "mode: merge, key: [id], deletes: remove")
                .replace("max_rejected", "alert_row_change: off, max_rejected"));
        cluster("coordinator", "worker");
        deliver("id\n1\n2\n");
        deliver("id,zone\n1,a\n2,b\n");
        deliver("id,zone\n1,a\n2,b\nthree,c\n");
        deliver("id,zone,town\n1,a,x\n");
        awaitRows(
                "SELECT kind, batch_id FROM etl.alert_log ORDER BY batch_id, kind",
                "UNEXPECTED_COLUMN|2",
                "SEVERE_REJECTS|3",
                "UNREADABLE_KEY|3",
                "UNEXPECTED_COLUMN|4");
        assertThat(warehouse.row("SELECT message FROM etl.alert_log WHERE batch_id = 4"))
                .startsWith("Not declared, so not loaded: town.");
    }

    @Test
    void stepsWithNoWorkerAndThenAStaleRun() {
        project.write("lading.yaml", "alerts: {no_worker_after: 1s}");
        warehouse.execute("CREATE TABLE held (id int)");
        pipeline("stale_after: 5s\nsteps: {slow: {sql: INSERT INTO held VALUES (1)}}");
        cluster("coordinator", "coordinator");
        try (Barrier barrier = new Barrier(warehouse, "held", "id = 1")) {
            CompletableFuture<Call> run = runInBackground();
            awaitRows(KINDS, "NO_WORKER|1");
            cluster("worker");
            awaitRows(
                    "SELECT kind, step_name FROM etl.alert_log ORDER BY raised_at", "NO_WORKER|slow", "STALE_RUN|slow");
            assertThat(warehouse.rows("SELECT problem FROM etl.open_problems")).containsExactly("STALE_RUN");
            barrier.open();
            run.join().succeeds();
        }
        assertThat(warehouse.rows(KINDS)).hasSize(2);
    }

    @Test
    void aLateFileIsToldThoughNoRunHasStarted() {
        // A zone where it is about noon, so that no day ends during the test.
        ZoneOffset zone =
                ZoneOffset.ofHours(12 - ZonedDateTime.now(ZoneOffset.UTC).getHour());
        pipeline("""
                zone: "%s"
                loads:
                  came: {from: {files: inbox/came*.csv, expected_by: "06:00"}, columns: {id: int}}
                  not_due: {from: {files: inbox/evening*.csv, expected_by: "20:00"}, columns: {id: int}}
                  late: {from: {files: inbox/late*.csv, expected_by: "06:00"}, columns: {id: int}}
                """.formatted(zone));
        project.write("inbox/came.csv", "id\n1\n");
        cluster("coordinator", "coordinator");
        awaitRows("SELECT kind, step_name, source_read FROM etl.alert_log", "LATE_FILE|stage_late|inbox/late*.csv");
    }

    @Test
    void aRouteThatIsThrottledIsLeftAloneAndOneBehindAProxyIsReached() {
        try (TestApi slack = new TestApi()) {
            slack.serve(request -> request.with("Retry-After", "600").answer(429, ""));
            project.set("HTTP_PROXY", web.url(""))
                    .write(
                            "lading.yaml",
                            "alerts: {webhooks: {slack: {url: '%s'}, pager: {url: 'http://pager.invalid/hook'}}}"
                                    .formatted(slack.url()));
            pipeline("steps: {broken: {sql: SELECT * FROM absent}}");
            cluster("coordinator", "worker");
            for (int runs = 1; runs <= 3; runs++) {
                run().fails();
                int told = runs;
                Waits.patiently().until(() -> web.received("hook").size() == told);
            }
            Waits.patiently().until(() -> !slack.requests().isEmpty());
            assertThat(slack.requests()).hasSize(1);
        }
    }

    @Test
    void mailSignsInWithAnOAuthToken() {
        ServerSetup smtp = new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTP);
        smtp.setServerStartupTimeout(60_000);
        GreenMail mail = new GreenMail(smtp);
        mail.start();
        try (TestApi entra = new TestApi()) {
            mail.setUser("lading@example.com", "mailer", "the-access-token");
            entra.serve(request -> request.answer("{\"access_token\": \"the-access-token\", \"expires_in\": 3600}"));
            project.set("CLIENT_SECRET", "client-Secret-1")
                    .write("lading.yaml", """
    alerts:
      email: {host: 127.0.0.1, port: %d, security: none, from: lading@example.com, user: mailer,
              oauth2: {token_url: "%s", client_id: lading, client_secret: "${env:CLIENT_SECRET}", scope: mail}}
    """.formatted(mail.getSmtp().getPort(), entra.url()));
            pipeline("owner: {email: dw@example.com}\nsteps: {broken: {sql: SELECT * FROM absent}}");
            run().fails();
            assertThat(mail.getReceivedMessages()).hasSize(1);
            assertThat(entra.requests().get(0).body()).contains("grant_type=client_credentials", "scope=mail");
        } finally {
            mail.stop();
        }
    }

    @Test
    void aStaleTableIsToldOnceWithItsCause() {
        warehouse.execute("CREATE TABLE a (n int)", "CREATE TABLE b (n int)");
        project.write(
                "pipelines/by_hand.yaml",
                "pipeline: by_hand\nsteps: {fill_a: {sql: INSERT INTO a VALUES (1), fresh_within: 1s}, patient: {sql: SELECT 1, fresh_within: 1h}}");
        project.write(
                "pipelines/broken.yaml",
                "pipeline: broken\nsteps: {fill_b: {sql: INSERT INTO b SELECT n FROM nowhere, fresh_within: 1s}}");
        pipeline(LOAD.replace("max_rejected", "fresh_within: 1s, max_rejected"));
        project.write(
                "pipelines/replica.yaml",
                "pipeline: replica\nloads: {shop: {from: {tables: [shop.*]}, fresh_within: 1s, into: {table: \"raw.{table}\"}}}");
        project.write("inbox/items.csv", "id\n1\n");
        run("nightly").succeeds();
        run("broken").fails();
        project.lading("pause", "nightly", "--reason", "moving house").succeeds();
        cluster("coordinator", "coordinator");

        String stale = " FROM etl.alert_log WHERE kind = 'STALE_TABLE' ORDER BY pipeline_name";
        awaitRows("SELECT step_name" + stale, "fill_b", "fill_a", "load_items", "NULL");
        assertThat(warehouse.rows("SELECT message, command" + stale))
                .satisfiesExactly(
                        failed -> assertThat(failed)
                                .contains(
                                        "b has never been loaded", "Its latest run, 2, is FAILED.", "lading status 2"),
                        unscheduled ->
                                assertThat(unscheduled).contains("no schedule and no trigger", "lading run by_hand"),
                        paused -> assertThat(paused)
                                .contains(
                                        "dw.items was last up to date at",
                                        "after run 1",
                                        "moving house",
                                        "lading unpause nightly"),
                        unlisted -> assertThat(unlisted).contains("never been listed"));
    }
}
