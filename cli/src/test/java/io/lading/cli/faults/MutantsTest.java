package io.lading.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Project;
import io.lading.engine.support.Engine;
import io.lading.engine.support.Io;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The harness goes red when a safeguard is taken out of the workers' SQL. Without faults, each mutant is sound. */
@Isolated
class MutantsTest {
    private static final String LEDGER = "io/lading/worker/ledger/ledger.sql";

    @TempDir
    Path folder;

    @Test
    void withoutTheFenceCheck() {
        assertThat(broken(
                        "SET token = token WHERE resource_name = {resource} AND token = {token}",
                        "SET token = token WHERE resource_name = {resource}",
                        Fault.FENCED_CHUNK_ARRIVES_LATE))
                .anyMatch(promise -> promise.startsWith("commits by a fenced worker"));
    }

    /** Whoever takes over an open load finds that none of it is done. */
    @Test
    void withoutTheCheckpoint() {
        String read = "SELECT token FROM {etl}.lading_fence WHERE resource_name = {resource}";
        String forget = """
                WITH forgotten AS (UPDATE {etl}.lading_load SET loaded_through = 0, rows_inserted = 0, rows_updated = 0, rows_unchanged = 0
                                   WHERE phase = 'OPEN' AND CONCAT('staging ', load_name) = {resource})
                """;
        assertThat(broken(read, forget + read, Fault.TARGET_ROLLBACK))
                .anyMatch(promise -> promise.startsWith("targets differ"));
    }

    /** What the first of ten seeds to break anything breaks. Not every chunk would do harm if it came twice. */
    private List<String> broken(String sound, String mutated, Fault fault) {
        String ledger = Io.get(() -> IOUtils.resourceToString("/" + LEDGER, StandardCharsets.UTF_8));
        assertThat(ledger).containsOnlyOnce(sound);
        new Project(folder).write("mutant/" + LEDGER, ledger.replace(sound, mutated));
        try (Harness harness = new Harness(
                new Cluster(Engine.postgres(), "share-group", folder, folder.resolve("mutant")), new Figures())) {
            return IntStream.rangeClosed(1, 10)
                    .mapToObj(seed -> harness.run(seed, List.of(List.of(), List.of(fault))))
                    .filter(promises -> !promises.isEmpty())
                    .findFirst()
                    .orElse(List.of());
        }
    }
}
