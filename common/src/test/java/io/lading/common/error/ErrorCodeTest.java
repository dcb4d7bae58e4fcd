package io.lading.common.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ErrorCodeTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `([A-Z_]+)` \\| ([a-z ]+) \\| \\w");

    @Test
    void theManualListsEveryCodeAndWhetherItIsRetried() throws IOException {
        assertThat(ROW.matcher(Files.readString(Path.of("../docs/errors.md")))
                        .results()
                        .map(row -> row.group(1) + " "
                                + row.group(2).toUpperCase(Locale.ROOT).replace(' ', '_')))
                .containsExactlyInAnyOrderElementsOf(Stream.of(ErrorCode.values())
                        .map(code -> code + " " + code.retry())
                        .toList());
    }
}
