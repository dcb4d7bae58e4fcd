package io.lading.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Proxy;
import io.lading.common.settings.Settings;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The page while its coordinator, its database or its sign-in is away. It is reached through TLS. */
class OutageTest extends Contract {
    private static final String OPERATOR = "operator-0123456789abcdef";
    private static final String VIEWER = "viewer-0123456789abcdef";
    private static final String BANNER = "#banner .notice";

    private final Semaphore requests = new Semaphore(1);

    @BeforeAll
    static void needChromium() {
        Chromium.assumeFound();
    }

    @Test
    void itSaysSoAndRecoversByItself() {
        project.set("LADING_OPERATOR_TOKEN", OPERATOR).set("LADING_VIEWER_TOKEN", VIEWER);
        pipeline("steps: {only: {sql: SELECT 1}}");
        try (Proxy database = Proxy.to(warehouse.login().url())) {
            project.set(
                    Settings.DATABASE_URL, database.reroute(warehouse.login().url()));
            String address = clusterWithPage();
            try (Proxy server = new Proxy(() -> Proxy.portOf(address), link -> freezable());
                    TlsFront front = new TlsFront(Proxy.portOf(server.reroute(address)));
                    Chromium browser = new Chromium(front.address())) {
                browser.expectOutages();
                browser.signIn(OPERATOR);
                browser.shows("h1", "Overview");
                assertThat(browser.page().context().cookies())
                        .singleElement()
                        .matches(cookie -> cookie.secure && cookie.httpOnly);

                outlastsAStoppedServer(browser, server);
                outlastsAFrozenServer(browser);

                database.setDown(true);
                browser.shows(BANNER, "What you see is from");
                database.setDown(false);
                browser.lacks(BANNER);

                followsTheSignIn(browser);
            }
            project.close();
        }
    }

    private Proxy.Tap freezable() {
        return new Proxy.Tap() {
            @Override
            public void request(String text) {
                requests.acquireUninterruptibly();
                requests.release();
            }
        };
    }

    private static void outlastsAStoppedServer(Chromium browser, Proxy server) {
        Page page = browser.page();
        // It stops between the API's answer and the fetching of a view that this tab has not shown yet.
        page.route(
                "**/views/pipeline.js",
                route -> {
                    server.setDown(true);
                    route.abort();
                },
                new Page.RouteOptions().setTimes(1));
        browser.open("/pipelines/nightly?tab=versions", "This cannot be shown");
        browser.shows(BANNER, "The coordinator does not answer.");
        server.setDown(false);
        browser.shows("main", "SELECT 1");
        browser.lacks(BANNER);

        page.setViewportSize(400, 300);
        page.evaluate("scrollTo(0, document.body.scrollHeight)");
        server.setDown(true);
        browser.shows(BANNER, "The coordinator does not answer. What you see is from");
        assertThat(page.evaluate("[scrollY > 300, document.querySelector('#banner').getBoundingClientRect().top]"))
                .isEqualTo(List.of(true, 0));
        browser.button("Sign out operator").press("Enter");
        browser.shows("dialog", "You are still signed in");
        browser.button("Close").click();
        server.setDown(false);
        browser.lacks(BANNER);
    }

    private void outlastsAFrozenServer(Chromium browser) {
        requests.acquireUninterruptibly();
        try {
            browser.shows(BANNER, "The coordinator has not answered yet.");
            browser.shows(BANNER, "The coordinator does not answer.");
        } finally {
            requests.release();
        }
        browser.lacks(BANNER);
    }

    private static void followsTheSignIn(Chromium browser) {
        Page page = browser.page();
        browser.button("Pause").click();
        browser.shows("dialog", "Pause nightly");
        page.context().clearCookies();
        browser.shows("h1", "Sign in to Lading");
        browser.lacks("dialog");

        browser.signIn(OPERATOR);
        browser.button("Pause").click();
        browser.shows("dialog", "Pause nightly");
        // As another tab would, behind this one's back.
        page.evaluate(
                "token => fetch('api/v1/session', {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify({token})}).then(answer => answer.status)",
                VIEWER);
        browser.shows(".side footer", "Sign out viewer");
        browser.lacks("dialog, main .actions button");
    }
}
