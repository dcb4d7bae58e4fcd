package io.lading.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Receiver;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the page says of deliveries, runs, alerts and tables is what is so. */
class TruthTest extends Contract {
    private static final String LONG_NAME = "a_pipeline_whose_name_has_fifty_two_characters_in_it";

    @BeforeAll
    static void needChromium() {
        Chromium.assumeFound();
    }

    private void runOverHttp(Api api, String pipeline, String more, String status) {
        long id = api.with("Idempotency-Key", UUID.randomUUID().toString())
                .post("/runs", "{'pipeline': '" + pipeline + "'" + more + "}")
                .is(201)
                .get("batch_id")
                .asLong();
        awaitRows("SELECT batch_status FROM etl.batch_control WHERE batch_id = " + id, status);
    }

    @Test
    void ofDeliveriesSchedulesAndExports() {
        // A zone where it is about noon, so that no day ends during the test.
        ZoneOffset zone =
                ZoneOffset.ofHours(12 - ZonedDateTime.now(ZoneOffset.UTC).getHour());
        LocalDate today = LocalDate.now(zone);
        pipeline("""
                zone: "%s"
                schedule: 0 20 * * *
                window: previous_day
                loads:
                  daily: {from: {files: "dated/{window_end}.csv", expected_by: "06:00"}, columns: {id: int}, into: {table: daily, mode: append}}
                  lost: {from: {files: nowhere/*.csv}, columns: {id: int}, into: {table: lost, mode: append}}
                """.formatted(zone));
        project.write("pipelines/other.yaml", """
                pipeline: %s
                params: {note: ""}
                loads:
                  items: {from: {files: inbox/*.csv, archive: archive}, columns: {id: int}, max_rejected: 100%%, into: {table: items, mode: append, key: [id]}}
                  monthly: {from: {files: "inbox/{window_start:yyyyMM}.txt"}, columns: {id: int}, into: {table: monthly, mode: append}}
                steps: {send_the_items_to_the_WAREHOUSE_MANAGEMENT: {export: {table: items, file: "out/{batch_id}.csv"}}}
                """.formatted(LONG_NAME));
        project.write("dated/" + today.minusDays(1) + ".csv", "id\n1\n");
        String items = "id\n1\n" + "x\n".repeat(120) + "2\n";
        project.write("inbox/a.csv", items);
        String address = clusterWithPage("worker");
        Api api = new Api(address);
        String january = ", 'from': '2026-01-01', 'to': '2026-02-01'";
        runOverHttp(api, LONG_NAME, january, "COMPLETED");
        project.write("inbox/copy.csv", items);
        runOverHttp(api, LONG_NAME, january, "COMPLETED");
        assertThat(project.folder().resolve("archive/copy.csv")).exists();
        assertThat(api.items("/exports?limit=1&cursor=1", "file rows")).containsExactly("out/1.csv 2");
        assertThat(api.items("/deliveries?file=COPY&pipeline=" + LONG_NAME, "note"))
                .containsExactly("the same as inbox/a.csv, and archived");

        try (Chromium browser = new Chromium(address + "/#/deliveries")) {
            String yesterdays = "dated/" + today.minusDays(1) + ".csv Arrived";
            browser.hasRows(
                    "File,State",
                    "dated/" + today + ".csv Late",
                    "nowhere/*.csv Unreadable",
                    yesterdays,
                    "inbox/a.csv Accepted",
                    "inbox/copy.csv Duplicate");
            browser.button("Statement").click();
            browser.shows("dialog td[data-title=Rejected]", "120");
            browser.open("/deliveries?state=DUPLICATE&pipeline=" + LONG_NAME, "archived");
            browser.hasRows("File", "inbox/copy.csv");

            api.post("/pipelines/nightly/pause", "{'reason': 'holiday'}").is(200);
            browser.open("/deliveries?pipeline=nightly", "There is no folder");
            browser.hasRows("File,State", "nowhere/*.csv Unreadable", yesterdays);
            browser.open("/pipelines/nightly", "Held by the pause");
            assertThat(api.get("/pipelines/nightly").is(200).get("next_slot").isNull())
                    .isTrue();
            browser.button("Run").click();
            assertThat(browser.page()
                            .locator("dialog .pair input")
                            .evaluateAll("fields => fields.map(field => field.placeholder)"))
                    .isEqualTo(List.of("2026-01-31", "2026-02-01"));
            api.with("Idempotency-Key", "half")
                    .post("/runs", "{'pipeline': 'nightly', 'to': '2026-02-01'}")
                    .isProblem(400, "A window needs both its start and its end.");

            browser.page().setViewportSize(400, 600);
            browser.open("/runs/1", "out/1.csv");
            browser.shows("main .notice.warn", "monthly took no file. No file matches inbox/202601.txt.");
            browser.shows("main .facts div:has(dt:text-is('note'))", "Empty");
            assertThat(browser.page().evaluate("document.documentElement.scrollWidth"))
                    .isEqualTo(400);
            assertThat(
                            browser.page()
                                    .evaluate(
                                            "[...document.querySelectorAll('.node b')].map(name => name.scrollWidth > name.clientWidth)"))
                    .isEqualTo(Collections.nCopies(7, false));
            keepsItsScrollPosition(browser);
        }
    }

    private static void keepsItsScrollPosition(Chromium browser) {
        Page page = browser.page();
        browser.open("/runs/1?tab=rejects", "All faults");
        browser.link("Next").click();
        browser.reaches(
                "document.querySelector('[data-title=Line]').innerText.includes('53') && Math.abs(document.querySelector('.card:has(.pager)').getBoundingClientRect().top) < 2");
        page.evaluate(
                "new Promise(done => { addEventListener('scroll', () => scrollY === 2000 && done()); scrollTo(0, 2000); })");
        browser.open("/workers", "Coordinator");
        page.goBack();
        browser.reaches("scrollY === 2000");
        page.reload();
        browser.shows("main", "All faults");
        browser.reaches("scrollY === 2000");
    }

    @Test
    void ofAMistakeAnAlertThatWasNotSentAndTheAuditTrail() {
        try (Receiver web = new Receiver()) {
            web.answerWith(503);
            project.write("lading.yaml", "alerts: {webhooks: {pager: {url: '%s'}}}".formatted(web.url("pager")));
            pipeline("steps: {fill: {sql: SELECT 1 / 0, writes: totals}}");
            project.write(
                    "pipelines/follower.yaml",
                    "pipeline: follower\ntrigger: {table: totals}\nsteps: {vague: {sql: EXECUTE (@statement)}}");
            String address = clusterWithPage("worker");

            try (Chromium browser = new Chromium(address + "/#/lineage")) {
                browser.shows("td[data-title='Not known']", "dynamic SQL");
                runOverHttp(new Api(address), "nightly", "", "FAILED");
                awaitRows("SELECT detail FROM etl.open_problems", "webhook pager: 127.0.0.1 answered with HTTP 503.");
                browser.open("/alerts", "Not sent yet webhook pager 127.0.0.1 answered with HTTP 503.");
                project.remove("lading.yaml");
                project.lading("apply").succeeds();
                browser.open("/runs/1?tab=timeline", "critical path");
                assertThat(browser.page().locator(".failure .facts > div").allInnerTexts())
                        .containsExactly("Tables left behind\ntotals", "Pipelines that wait\nfollower");
                assertThat(browser.page()
                                .locator(".bar.bad.critical")
                                .evaluate("bar => getComputedStyle(bar).borderColor === getComputedStyle(bar).color"))
                        .isEqualTo(true);

                project.edit(PIPELINE, "SELECT 1 / 0", "SELECT 1, retris: 2");
                browser.button("Resume").click();
                browser.shows("dialog .notice", "retris");
                browser.open("/pipelines/nightly", "retris");
                assertThat(warehouse.rows("SELECT resumes FROM etl.batch_control"))
                        .containsExactly("0");

                awaitRows("SELECT problem FROM etl.open_problems");
                browser.open(
                        "/alerts",
                        "Not sent webhook pager The route was taken out of lading.yaml. Its last try: 127.0.0.1 answered with HTTP 503.");
                browser.open("/audit", "Drop alert");
                browser.page().getByLabel("Who or what").fill("LOCAL USER");
                browser.page().keyboard().press("Enter");
                browser.hasRows("What", "Run nightly");
                browser.link("nightly").click();
                browser.shows("h1", "nightly");
            }
        }
    }

    @Test
    void ofTablesAndTheirRows() {
        warehouse.execute(
                "CREATE SCHEMA shop",
                "CREATE TABLE shop.a (id int PRIMARY KEY)",
                "CREATE TABLE shop.b (id int PRIMARY KEY)",
                "INSERT INTO shop.a VALUES (1), (2)",
                "CREATE TABLE totals (n int)");
        project.write("inbox/items.csv", "id\n1\n7\n");
        pipeline("""
                loads:
                  shop: {from: {tables: ["shop.*"]}, fresh_within: 1h, into: {table: "raw.{table}", deletes: remove}}
                  items:
                    from: {files: inbox/*.csv}
                    columns: {id: int}
                    lookups: {a_id: {table: raw.a, match: [id], take: id}}
                    rejects: retry
                    max_rejected: 100%
                    fresh_within: 1s
                    into: {table: items, mode: append}
                steps: {total: {sql: INSERT INTO totals SELECT COUNT(*) FROM raw.a}}
                """);
        String address = clusterWithPage("worker");
        Api api = new Api(address);
        runOverHttp(api, "nightly", "", "COMPLETED");

        try (Chromium browser = new Chromium(address + "/#/lineage?tab=back&table=raw.a&key=2")) {
            browser.hasRows("Run,Outcome", "#1 Inserted");
            warehouse.execute("DELETE FROM shop.a WHERE id = 2", "ALTER TABLE shop.a ADD colour varchar(9)");
            runOverHttp(api, "nightly", "", "COMPLETED");
            browser.button("Trace").click();
            browser.hasRows("Run,Outcome", "#2 Deleted", "#1 Inserted");

            // Trying its old rejects again does not make a table fresh.
            assertThat(api.items("/tables", "name writers/0/batch_id"))
                    .containsExactly("items 1", "raw.a 2", "raw.b 2", "totals 2");
            browser.open("/", "nightly: a table is stale");
            browser.open("/tables", "4 tables");
            browser.hasRows("Table,Outstanding rejects,Fed by", "items Stale 1 inbox/*.csv, raw.a", "totals  raw.a");
            browser.enter(browser.page().locator(".group summary"));
            browser.enter(browser.link("raw.a"));
            browser.shows("main .title", "Fresh");
            browser.shows(".card:has(h2:text-is('Feeds'))", "totals");
            browser.shows("td[data-title=Change]", "colour");

            browser.open("/runs/2", "2 tables");
            assertThat(browser.page().locator(".node b").allInnerTexts())
                    .containsExactlyInAnyOrder("shop", "stage_items", "validate_items", "load_items", "total");
            browser.enter(browser.page().locator(".node:has-text('shop')"));
            browser.shows(".node[aria-current]", "shop");
            browser.enter(browser.link("shop_b"));
            browser.shows(".node[aria-current]", "load_shop_b");
        }
    }
}
