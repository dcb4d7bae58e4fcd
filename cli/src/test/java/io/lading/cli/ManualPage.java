package io.lading.cli;

import io.lading.cli.support.Project;
import io.lading.engine.support.Io;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual, read as far as its tests need. */
record ManualPage(Path file, String text) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^( *)```(\\w*)\n(.*?)^\\1```$");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)");
    private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)");

    /** A fenced block, whose body lies from start to end in the page's text. */
    record Block(String language, String body, int start, int end) {}

    static ManualPage read(Path file) {
        return new ManualPage(file, Io.get(() -> Files.readString(file)));
    }

    static List<ManualPage> all() {
        try (Stream<Path> top = Io.get(() -> Files.list(Project.CHECKOUT));
                Stream<Path> docs = Io.get(() -> Files.walk(Project.CHECKOUT.resolve("docs")))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .map(ManualPage::read)
                    .toList();
        }
    }

    /** As a shell would split a line that has only quotes and a comment. */
    static List<String> words(String line) {
        return WORD.matcher(line)
                .results()
                .takeWhile(word -> !word.group().equals("#"))
                .map(word -> word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 3))
                .toList();
    }

    List<Block> blocks() {
        return BLOCK.matcher(text)
                .results()
                .map(block -> new Block(
                        block.group(2), block.group(3).indent(-block.group(1).length()), block.start(3), block.end(3)))
                .toList();
    }

    List<Block> blocks(String language) {
        return blocks().stream()
                .filter(block -> block.language().equals(language))
                .toList();
    }

    /** As GitHub makes them of the headings. */
    List<String> anchors() {
        return HEADING.matcher(prose())
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    List<String> relativeLinks() {
        return LINK.matcher(prose())
                .results()
                .map(link -> link.group(1))
                .filter(link -> !link.matches("https?://.*"))
                .toList();
    }

    String placeOf(Block block) {
        return this + ":" + text.substring(0, block.start()).lines().count();
    }

    @Override
    public String toString() {
        return Project.CHECKOUT.relativize(file).toString();
    }

    private String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }
}
