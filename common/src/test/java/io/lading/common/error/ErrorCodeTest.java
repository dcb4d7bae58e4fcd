package io.lading.common.error;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.control.Alert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ErrorCodeTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| ([A-Z][a-z ]+) \\|.*");
    private static final Pattern LINKED_NAME = Pattern.compile("\\[`([A-Z_]+)`]\\(runbook\\.md#");
    private static final Pattern SECTION = Pattern.compile("(?m)^### ([A-Z_]+)\n\n[^#]");

    @Test
    void theManualListsEveryCodeAndWhetherItIsRetried() throws IOException {
        assertThat(ROW.matcher(page("errors.md")).results().flatMap(row -> namesIn(row.group())
                        .map(code -> code + " "
                                + row.group(1).toUpperCase(Locale.ROOT).replace(' ', '_'))))
                .containsExactlyInAnyOrderElementsOf(Stream.of(ErrorCode.values())
                        .map(code -> code + " " + code.retry())
                        .toList());
    }

    @Test
    void theManualListsEveryKindOfAlert() throws IOException {
        assertThat(namesIn(page("alerts.md")))
                .containsAll(Stream.of(Alert.Kind.values()).map(Enum::name).toList());
    }

    @Test
    void theRunbookHasOneSectionForEachCodeAndEachKindOfAlert() throws IOException {
        assertThat(SECTION.matcher(page("runbook.md")).results().map(heading -> heading.group(1)))
                .doesNotHaveDuplicates()
                .containsAll(Stream.<Enum<?>[]>of(ErrorCode.values(), Alert.Kind.values())
                        .flatMap(Stream::of)
                        .map(Enum::name)
                        .toList());
    }

    private static Stream<String> namesIn(String text) {
        return LINKED_NAME.matcher(text).results().map(link -> link.group(1));
    }

    private static String page(String name) throws IOException {
        return Files.readString(Path.of("../docs", name));
    }
}
