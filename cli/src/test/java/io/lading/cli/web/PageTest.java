package io.lading.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import io.lading.common.trial.Barrier;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PageTest extends Contract {
    private static final String MARKUP = "<img src=x onerror=alert(1)><b id=planted>";
    private static final String STATUS = "main .title .badge";

    @BeforeAll
    static void needChromium() {
        Chromium.assumeFound();
    }

    @Test
    void onCallSignsInFindsTheCauseAndResumesByKeyboard() {
        project.set("LADING_OPERATOR_TOKEN", "operator-0123456789abcdef")
                .set("LADING_VIEWER_TOKEN", "viewer-0123456789abcdef");
        pipeline(
                "steps:\n  first: {sql: SELECT 1}\n  fill: {sql: INSERT INTO absent VALUES (1), after: [first]}\n  last: {sql: SELECT 1, after: [fill]}");
        String address = clusterWithPage("worker");
        run().fails();
        try (Chromium browser = new Chromium(address)) {
            browser.signIn("viewer-0123456789abcdef");
            browser.shows(".troubles", "Blocked steps: last.");
            browser.link("nightly: run 1 failed").click();
            browser.shows(".failure", "absent");
            assertThat(browser.button("Resume").count()).isZero();
            browser.link("Overview").click();
            browser.button("Sign out viewer").click();

            browser.signIn("operator-0123456789abcdef");
            browser.link("nightly: run 1 failed").press("Enter");
            browser.shows(".failure", "fill failed");
            browser.shows(".node:has-text('last')", "Blocked");
            browser.shows(".failure .facts:has-text('Blocked steps')", "last");
            warehouse.execute("CREATE TABLE absent (n int)");
            browser.page().keyboard().press("Tab");
            browser.page().keyboard().press("Enter");
            browser.shows(STATUS, "Completed");
        }
        assertThat(warehouse.rows("SELECT n FROM absent")).containsExactly("1");
        assertThat(warehouse.row("SELECT actor FROM etl.audit_trail WHERE action_name = 'resume'"))
                .isEqualTo("operator (web)");
    }

    @Test
    void markupInARawValueIsTextOnEveryPageOfAPhone() {
        pipeline("""
    owner: {runbook: "javascript:alert(2)"}
    loads: {items: {from: {files: inbox/*.csv}, columns: {id: int}, into: {table: dw.items, mode: merge, key: [id], max_rejected: 1}}}
    """);
        String address = clusterWithPage("worker");
        deliver("id\n1\n" + MARKUP + "\n");
        project.lading("pause", "--reason", MARKUP).succeeds();
        try (Chromium browser = new Chromium(address + "/#/runs/1?tab=rejects")) {
            browser.page().setViewportSize(390, 800);
            browser.shows("td[data-title='Raw value']", MARKUP);
            assertThat(browser.page()
                            .waitForDownload(() -> browser.link("Download CSV").click())
                            .path())
                    .content()
                    .contains(MARKUP);
            browser.link(MARKUP).click();
            browser.shows("td[data-title=Outcome]", "Invalid number");
            Map<String, String> pages = new TreeMap<>(Map.of(
                    "/",
                    "Rows rejected",
                    "/runs",
                    "Completed",
                    "/runs/1?tab=timeline",
                    "critical path",
                    "/runs/1?tab=steps",
                    "validate_items",
                    "/runs/1?tab=attempts",
                    "inbox/items.csv",
                    "/pipelines/nightly",
                    MARKUP,
                    "/pipelines/nightly?tab=versions",
                    "max_rejected",
                    "/pipelines/nightly?tab=missing",
                    "No window is missing",
                    "/runs/1?tab=rejects",
                    MARKUP));
            pages.putAll(Map.of(
                    "/lineage",
                    "1 link",
                    "/deliveries",
                    "Accepted",
                    "/workers",
                    "0 of 8",
                    "/alerts",
                    "Many rows were rejected",
                    "/audit",
                    MARKUP,
                    "/pipelines",
                    "Paused"));
            pages.putAll(Map.of(
                    "/tables", "Never", "/tables/dw.items", "inbox/*.csv", "/deliveries?tab=exported", "No export"));
            pages.forEach((path, words) -> {
                browser.page().navigate(address + "/#" + path);
                browser.shows("#app:not(.loading) main", words);
                assertThat(browser.page()
                                .locator("#planted, main img, a[href^=javascript]")
                                .count())
                        .as(path)
                        .isZero();
                assertThat(browser.page().evaluate("document.documentElement.scrollWidth"))
                        .as(path)
                        .isEqualTo(390);
            });
        }
    }

    @Test
    void aRunIsStartedWatchedCancelledAndReprocessedAndItsPipelinePaused() {
        warehouse.execute("CREATE TABLE items (id int)");
        // With a reject, there is something to reprocess.
        project.write("inbox/items.csv", "id\n1\n2\n3\n4\n5\nsix\n");
        load(
                "{from: {files: inbox/*.csv}, columns: {id: int}, into: {table: items, mode: append, key: [id], batch_rows: 2, max_rejected: 1}}");
        try (Chromium browser = new Chromium(clusterWithPage("worker") + "/#/pipelines/nightly")) {
            try (Barrier barrier = new Barrier(warehouse, "items", "id = 3")) {
                browser.button("Run").click();
                browser.button("Start the run").click();
                barrier.awaitWriter();
                browser.shows(".progress", "2 of 6 rows, 1 of 3 chunks, about");
                browser.button("Cancel").click();
                browser.button("Cancel the run").click();
                browser.shows(STATUS, "Cancelled");
            }
            browser.button("Reprocess").click();
            browser.page().locator("dialog .primary").click();
            browser.shows(STATUS, "Completed");
            browser.link("nightly").click();
            browser.button("Pause").click();
            browser.page().getByLabel("Reason").fill("moving house");
            browser.page().keyboard().press("Enter");
            browser.shows("main .notice", "moving house");
        }
        assertThat(warehouse.row("SELECT COUNT(*) FROM items")).isEqualTo("5");
    }

    @Test
    void anOperatorPreviewsVerifiesAndUndoes() {
        load(
                "from: {files: inbox/*.csv}\ncolumns: {id: int, word: varchar(60)}\ninto: {table: items, mode: merge, key: [id]}");
        String address = clusterWithPage("worker");
        deliver("id,word\n1,one\n");
        project.write("inbox/items.csv", "id,word\n1," + MARKUP + "\n");

        try (Chromium browser = new Chromium(address + "/#/pipelines/nightly?tab=proofs")) {
            browser.shows("td[data-title='Last proven']", "Never");
            browser.button("Dry run").click();
            browser.button("Show").click();
            browser.shows("dialog.wide", "word 'one' → '" + MARKUP + "'");
            browser.button("Close").click();
            run().succeeds();

            browser.button("Verify").first().click();
            browser.shows("dialog.wide", "Agrees");
            browser.button("Close").click();
            browser.shows("td[data-title=Result]", "It agrees with its source");

            browser.page().navigate(address + "/#/runs/2");
            browser.button("Undo").click();
            browser.page().getByLabel("Reason").fill("markup");
            browser.button("Undo the run").click();
            browser.shows("main", "undo of run 2");
            browser.shows(STATUS, "Completed");
            browser.link("undo of run 2").click();
            browser.shows("main .notice", "Run #3 has undone loads of this run.");
            browser.open("/tables", "items");
            browser.shows("td[data-title='Last loaded']", "#1");
        }
        assertThat(warehouse.rows("SELECT word FROM items")).containsExactly("one");
    }
}
