package io.lading.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.database.Slices;
import io.lading.engine.support.Engine;
import io.lading.engine.support.Seeds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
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

    /** A cluster keeps every seed's tables, and slows down with them. */
    private static final int SEEDS_PER_CLUSTER = 50;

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
    void everyPromiseHolds(Engine engine, String dispatch, String seeds) throws Exception {
        Map<Integer, List<String>> broken = new ConcurrentSkipListMap<>();
        Figures figures = new Figures();
        List<Callable<Void>> lots = new ArrayList<>();
        for (List<Integer> lot : Slices.of(Seeds.parse(seeds).boxed().toList(), SEEDS_PER_CLUSTER)) {
            lots.add(() -> {
                Path own = Files.createDirectory(folder.resolve("from-" + lot.get(0)));
                try (Harness harness = new Harness(new Cluster(engine, dispatch, own, own.resolve("none")), figures)) {
                    lot.forEach(seed -> broken.put(seed, harness.run(seed)));
                }
                System.out.println(figures);
                return null;
            });
        }
        ExecutorService sideBySide = Executors.newFixedThreadPool(Integer.getInteger("clusters", 1));
        try {
            for (Future<Void> lot : sideBySide.invokeAll(lots)) {
                lot.get();
            }
        } finally {
            sideBySide.shutdownNow();
        }
        broken.values().removeIf(List::isEmpty);
        assertThat(broken).as("see the logs in %s", folder).isEmpty();
        figures.assertThatFaultsStruck();
    }
}
