package io.lading.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.lading.cli.ManualPage.Block;
import io.lading.cli.support.Call;
import io.lading.cli.support.Project;
import io.lading.common.definition.yaml.TestReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the manual shows can be typed, and what it links to is there. */
class ManualTest {
    private static final List<ManualPage> PAGES = ManualPage.all();
    private static final Pattern SCRIPT = Pattern.compile("script: ([\\w/]+\\.sql)");
    private static final String RESOURCES = "# lading.yaml";
    private static final String TEST = "# tests/";
    private static final String HELM_VALUES = "# my-values.yaml";

    @TempDir
    Path folder;

    @Test
    void everyYamlExamplePassesCheck() {
        assertThat(PAGES.stream().flatMap(page -> page.blocks("yaml").stream())).isNotEmpty();
        assertSoftly(softly -> PAGES.forEach(page -> page.blocks("yaml").stream()
                .filter(block -> !block.body().startsWith(HELM_VALUES))
                .forEach(block -> softly.assertThatCode(() -> check(page, block))
                        .as(page.placeOf(block))
                        .doesNotThrowAnyException())));
    }

    @Test
    void everyCommandHasOnlyOptionsThatExist() {
        assertThat(PAGES.stream().flatMap(ManualTest::commands)).isNotEmpty();
        assertThat(isUnderstood(List.of("lading", "run", "--no-such-option"))).isFalse();
        assertThat(PAGES.stream().flatMap(ManualTest::commands).filter(words -> !isUnderstood(words)))
                .isEmpty();
    }

    /** Those in sentences may lack their arguments. */
    @Test
    void everyCommandInASentenceHasOnlyOptionsThatExist() {
        Pattern inline = Pattern.compile("`lading ((?:checkpoint |import )?[a-z-]+)([^`]*)`");
        Map<String, String> helps = new HashMap<>();
        PAGES.forEach(page -> inline.matcher(page.text()).results().forEach(command -> {
            String help = helps.computeIfAbsent(command.group(1), name -> new Project(Project.CHECKOUT)
                    .lading((name + " --help").split(" "))
                    .succeeds()
                    .out());
            Pattern.compile("--[a-z-]+").matcher(command.group(2)).results().forEach(option -> assertThat(help)
                    .as("%s: %s", page, command.group())
                    .contains(option.group().replace("--no-", "")));
        }));
        assertThat(helps).hasSizeGreaterThan(20);
    }

    @Test
    void everyLinkLeadsToAFileAndToOneOfItsHeadings() {
        Map<Path, List<String>> anchors = PAGES.stream().collect(toMap(ManualPage::file, ManualPage::anchors));
        assertThat(PAGES.stream().flatMap(page -> page.relativeLinks().stream()
                        .filter(link -> !Files.exists(target(page, link))
                                || (link.contains("#")
                                        && !anchors.getOrDefault(target(page, link), List.of())
                                                .contains(StringUtils.substringAfter(link, '#'))))
                        .map(link -> page + ": " + link)))
                .isEmpty();
    }

    @Test
    void theReadmeLinksToEveryPage() {
        ManualPage readme = ManualPage.read(Project.CHECKOUT.resolve("README.md"));
        assertThat(readme.relativeLinks().stream().map(link -> target(readme, link)))
                .containsAll(PAGES.stream()
                        .map(ManualPage::file)
                        .filter(file -> file.startsWith(Project.CHECKOUT.resolve("docs")))
                        .toList());
    }

    /**
     * An example is a whole file, and a pipeline's unless its first line names another. A pipeline gets the lading.yaml
     * that its page has shown last, and the scripts that it names.
     */
    private void check(ManualPage page, Block example) {
        Project project = new Project(folder.resolve(page.placeOf(example).replaceAll("\\W", "_")));
        String yaml = example.body();
        if (yaml.startsWith(TEST)) {
            project.write("tests/example/test.yaml", yaml);
            TestReader.read(project.folder(), "tests/example");
            return;
        }
        page.blocks("yaml").stream()
                .filter(block ->
                        block.start() <= example.start() && block.body().startsWith(RESOURCES))
                .forEach(block -> project.write("lading.yaml", block.body()));
        project.write(
                "pipelines/example.yaml",
                yaml.startsWith(RESOURCES) ? "pipeline: example\nsteps: {one: {sql: SELECT 1}}" : yaml);
        SCRIPT.matcher(yaml).results().forEach(script -> project.write(script.group(1), "SELECT 1"));
        project.lading("check").succeeds();
    }

    /** Its project is a file, so a command that is understood gets no further than saying so. */
    private static boolean isUnderstood(List<String> words) {
        List<String> arguments = new ArrayList<>(words.subList(1, words.size()));
        int ownFolder = arguments.indexOf("-C");
        if (ownFolder >= 0) {
            arguments.subList(ownFolder, ownFolder + 2).clear();
        }
        Call call = new Project(Project.CHECKOUT.resolve("README.md")).lading(arguments.toArray(String[]::new));
        return call.status() == 0 || call.err().contains("README.md");
    }

    private static Stream<List<String>> commands(ManualPage page) {
        return page.blocks("sh").stream()
                .flatMap(block -> block.body().lines())
                .filter(line -> line.matches("(\\./)?lading .*"))
                .map(ManualPage::words);
    }

    private static Path target(ManualPage page, String link) {
        String path = StringUtils.substringBefore(link, '#');
        return path.isEmpty() ? page.file() : page.file().resolveSibling(path).normalize();
    }
}
