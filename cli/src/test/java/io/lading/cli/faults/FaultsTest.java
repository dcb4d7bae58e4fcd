package io.lading.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.Engine;
import io.lading.engine.support.Seeds;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A few seeds of the fault harness or, with -Dseeds=1-200, many. A failure keeps the processes' logs in its folder. */
@Isolated
@Timeout(value = 12, unit = TimeUnit.HOURS)
class FaultsTest {
    private static final String SEEDS = System.getProperty("seeds");

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    /** Without -Dseeds, each way of dispatching gets some. */
    static Stream<Arguments> clusters() {
        return Engine.available().stream()
                .flatMap(engine -> SEEDS != null
                        ? Stream.of(Arguments.of(engine, System.getProperty("dispatch", "share-group"), SEEDS))
                        : engine.isSqlServer()
                                ? Stream.of()
                                : Stream.of(
                                        Arguments.of(engine, "share-group", "1"),
                                        Arguments.of(engine, "consumer-group", "6")));
    }

    @ParameterizedTest(name = "on {0}, by {1}, seeds {2}", allowZeroInvocations = true)
    @MethodSource("clusters")
    void everyPromiseHolds(Engine engine, String dispatch, String seeds) {
        Map<Integer, List<String>> broken = new TreeMap<>();
        try (Harness harness = new Harness(new Cluster(engine, dispatch, folder, folder.resolve("none")))) {
            Seeds.parse(seeds).forEach(seed -> broken.put(seed, harness.run(seed)));
            System.out.println(harness.figures());
            harness.figures().assertThatFaultsStruck();
        }
        broken.values().removeIf(List::isEmpty);
        assertThat(broken).as("see the logs in %s", folder).isEmpty();
    }
}
