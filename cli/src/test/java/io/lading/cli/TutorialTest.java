package io.lading.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.lading.cli.ManualPage.Block;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Project;
import io.lading.cli.wiring.StopSignal;
import io.lading.common.text.Shell;
import io.lading.engine.support.Io;
import io.lading.engine.support.Waits;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Follows the tutorial as its reader does. A block whose sentence ends in a path and a colon is saved as that file. In a
 * console block, each command is run, and has to print what stands under it, apart from progress and timings.
 */
class TutorialTest extends Contract {
    private static final String REWRITE =
            "mvn -q -pl cli -am test -Dtest=TutorialTest -Dsurefire.failIfNoSpecifiedTests=false -Dtutorial.rewrite";
    private static final Pattern FILE_NAME = Pattern.compile("`([\\w/.]+)`:\n\n```\\w*\n\\z");
    private static final Pattern PROGRESS = Pattern.compile("(?m)^  \\w+  +(running|completed|skipped)\\b.*\n");

    @Test
    void eachCommandPrintsWhatThePageShows() throws IOException {
        assumeFalse(engine.isSqlServer(), "the tutorial is for the embedded PostgreSQL");
        ManualPage page = ManualPage.read(Project.CHECKOUT.resolve("docs/tutorial.md"));
        StringBuilder seen = new StringBuilder();
        int copied = 0;
        for (Block block : page.blocks()) {
            seen.append(page.text(), copied, block.start()).append(follow(page, block));
            copied = block.end();
        }
        seen.append(page.text().substring(copied));

        if (Boolean.getBoolean("tutorial.rewrite")) {
            Files.writeString(page.file(), seen);
        }
        assertThat(page.file())
                .as("If the new output is right, put it into the page with: " + REWRITE)
                .usingCharset(UTF_8)
                .hasContent(seen.toString());
        // A rewrite takes any output, so the story's end is held here.
        assertThat(warehouse.row("SELECT COUNT(*), SUM(amount) FROM dw.fact_sales"))
                .isEqualTo("10|82.10");
        assertThat(warehouse.row("SELECT SUM(amount) FROM dw.daily_sales")).isEqualTo("82.10");
    }

    /** Returns the block's body as it should be. */
    private String follow(ManualPage page, Block block) {
        Matcher named = FILE_NAME.matcher(page.text().substring(0, block.start()));
        if (block.language().equals("console")) {
            StringBuilder session = new StringBuilder();
            block.body().lines().filter(line -> line.startsWith("$ ")).forEach(line -> session.append(line)
                    .append('\n')
                    .append(type(ManualPage.words(line.substring(2)))));
            // An undo lists the last load first, and the two dimensions are loaded side by side.
            boolean differsOnlyInOrder = block.body().startsWith("$ lading undo")
                    && sortedLines(block.body()).equals(sortedLines(session.toString()));
            return differsOnlyInOrder ? block.body() : session.toString();
        }
        if (named.find()) {
            project.write(named.group(1), block.body());
        } else if (block.body().equals("lading dev\n")) {
            serveUntilScheduled();
        } else {
            assertThat(block.body())
                    .as("%s is no file and no console block", page.placeOf(block))
                    .isEqualTo("mkdir -p shop/inbox shop/sql\ncd shop\n");
        }
        return block.body();
    }

    private static List<String> sortedLines(String text) {
        return text.lines().sorted().toList();
    }

    private String type(List<String> words) {
        if (words.get(0).equals("cat")) {
            return Io.get(() -> Files.readString(project.folder().resolve(words.get(1))));
        }
        assertThat(words).startsWith("lading");
        StringWriter terminal = new StringWriter();
        int status = lading(words.subList(1, words.size()), terminal, new StopSignal());
        assertThat(status).as("%s%n%s", words, terminal).isZero();
        String printed = terminal.toString()
                .replace(System.lineSeparator(), "\n")
                .replace(" -C " + Shell.word(project.folder().toString()), "");
        return PROGRESS.matcher(printed).replaceAll("").replaceAll("in \\d+\\.\\d s", "in 1.0 s");
    }

    private void serveUntilScheduled() {
        StopSignal ctrlC = new StopSignal();
        StringWriter terminal = new StringWriter();
        project.set("LADING_LOG_LEVEL", "WARN");
        CompletableFuture<Integer> dev = CompletableFuture.supplyAsync(
                () -> lading(List.of("dev"), terminal, ctrlC), work -> new Thread(work).start());
        try {
            Waits.patiently()
                    .untilAsserted(() -> assertThat(terminal.toString()).contains("Ready."));
            assertThat(project.lading("report", "--json")
                            .succeeds()
                            .json()
                            .at("/schedules/0/next_slot")
                            .asText())
                    .matches(".*T0[45]:00:00Z");
        } finally {
            ctrlC.request();
            assertThat(dev.join()).as("%s", terminal).isZero();
        }
    }

    private int lading(List<String> arguments, StringWriter terminal, StopSignal stop) {
        PrintWriter both = new PrintWriter(terminal);
        return Main.run(
                Stream.concat(Stream.of("-C", project.folder().toString()), arguments.stream())
                        .toArray(String[]::new),
                project.settings(),
                both,
                both,
                stop);
    }
}
