package io.lading.cli.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import io.lading.engine.support.Waits;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A real browser, from the PATH or from LADING_TEST_CHROMIUM. A script's error, a blocked resource or a dialog of its own fails the test. */
final class Chromium implements AutoCloseable {
    private static final double PATIENCE_MILLIS = 120_000;
    private static final int MOST_TABS = 40;

    private final Playwright playwright =
            Playwright.create(new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    private final List<String> complaints = new ArrayList<>();
    private final Page page;
    private volatile boolean expectsOutages;

    Chromium(String address) {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
        page = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(find().orElseThrow())
                        .setArgs(List.of("--disable-quic")))
                .newContext(new Browser.NewContextOptions().setIgnoreHTTPSErrors(true))
                .newPage();
        page.setDefaultTimeout(PATIENCE_MILLIS);
        page.onPageError(complaints::add);
        page.onDialog(dialog -> {
            complaints.add("dialog: " + dialog.message());
            dialog.dismiss();
        });
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")
                    && !message.text().contains("401")
                    && !(expectsOutages && message.text().startsWith("Failed to load"))) {
                complaints.add(message.text());
            }
        });
        page.onResponse(response -> {
            if (response.status() >= 400 && response.status() != 401 && !(expectsOutages && response.status() == 503)) {
                complaints.add(response.url() + ": " + response.text());
            }
        });
        page.navigate(address);
    }

    static void assumeFound() {
        if (find().isEmpty()) {
            System.out.println(
                    "Skipped the browser tests: there is no Chromium on the PATH, and LADING_TEST_CHROMIUM is not set.");
        }
        assumeTrue(find().isPresent());
    }

    /** From now on, a request may fail. */
    void expectOutages() {
        expectsOutages = true;
    }

    /** Goes to another view, and waits until it is drawn with the text. */
    void open(String place, String text) {
        page.evaluate(
                "place => new Promise(done => { addEventListener('hashchange', () => done()); location.hash = place; })",
                place);
        shows("#app:not(.loading) main", text);
    }

    /** By the keyboard alone: Tab until the element has the focus, and then Enter. */
    void enter(Locator target) {
        target.waitFor();
        for (int tabs = 0;
                tabs < MOST_TABS
                        && !target.evaluate("element => element === document.activeElement")
                                .equals(true);
                tabs++) {
            page.keyboard().press("Tab");
        }
        PlaywrightAssertions.assertThat(target).isFocused();
        page.keyboard().press("Enter");
    }

    void signIn(String token) {
        page.getByLabel("Token").fill(token);
        button("Sign in").click();
    }

    /** Waits until an expression holds in the page. Playwright's own way needs eval, which the page forbids. */
    void reaches(String condition) {
        Waits.patiently().until(() -> page.evaluate(condition).equals(true));
    }

    /** Waits until there is no such element. */
    void lacks(String selector) {
        PlaywrightAssertions.assertThat(page.locator(selector)).hasCount(0);
    }

    /** Waits until the table has just these rows, each given as its cells in the columns. */
    void hasRows(String columns, String... rows) {
        String script =
                "columns => [...document.querySelectorAll('main tbody tr')].filter(row => row.checkVisibility())"
                        + ".map(row => columns.split(',').map(title => row.querySelector(`[data-title='${title}']`)?.textContent.trim()).join(' '))";
        Waits.patiently()
                .untilAsserted(() -> assertThat(page.evaluate(script, columns)).isEqualTo(List.of(rows)));
    }

    Page page() {
        return page;
    }

    Locator link(String name) {
        return page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(name))
                .first();
    }

    Locator button(String name) {
        return page.getByRole(
                        AriaRole.BUTTON,
                        new Page.GetByRoleOptions().setName(name).setExact(true))
                .last();
    }

    /** Waits until the element has the text. */
    void shows(String selector, String text) {
        PlaywrightAssertions.assertThat(page.locator(selector).first()).containsText(text);
    }

    @Override
    public void close() {
        playwright.close();
        assertThat(complaints).isEmpty();
    }

    private static Optional<Path> find() {
        return Stream.concat(
                        Stream.ofNullable(System.getenv("LADING_TEST_CHROMIUM")).map(Path::of),
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome")
                                        .map(name -> Path.of(folder, name))))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
