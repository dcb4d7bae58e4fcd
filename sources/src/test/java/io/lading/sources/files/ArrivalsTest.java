package io.lading.sources.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.definition.Bundle;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.settings.Settings;
import io.lading.common.source.SourcePart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrivalsTest {
    @TempDir
    Path folder;

    private int readings;

    @Test
    void anAcceptedFileIsNotReadAgainUntilItIsTouchedEvenUnderItsOldTime() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "id\n1\n");
        FileSource source = (FileSource) ProjectReader.read(Bundle.of(
                        "p",
                        Map.of(
                                "p",
                                "pipeline: p\nloads: {a: {from: {files: a.csv}, columns: {id: int}}}\nsteps: {s: {sql: SELECT 1 FROM staging.a_valid}}"),
                        null))
                .pipeline()
                .loads()
                .get(0)
                .source();
        Clock later = Clock.offset(Clock.systemUTC(), Duration.ofMinutes(1));
        try (Arrivals arrivals = Arrivals.open(source, folder, new Settings(Map.of()), later)) {
            UnaryOperator<SourcePart> pin = last ->
                    arrivals.pin(arrivals.store().find("a.csv").orElseThrow(), List.of(), last, () -> readings++);
            SourcePart accepted = pin.apply(null);
            assertThat(readings).isPositive();
            readings = 0;
            assertThat(pin.apply(accepted).sha256()).isEqualTo(accepted.sha256());
            assertThat(readings).isZero();

            FileTime modified = Files.getLastModifiedTime(file);
            Files.setLastModifiedTime(Files.writeString(file, "id\n2\n"), modified);
            assertThat(pin.apply(accepted).sha256()).isNotEqualTo(accepted.sha256());
        }
    }
}
