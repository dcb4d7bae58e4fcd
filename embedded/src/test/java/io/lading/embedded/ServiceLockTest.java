package io.lading.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ServiceLockTest {
    @TempDir
    Path folder;

    /** Holds the database's lock while it waits for the broker's. */
    public static void main(String[] files) throws IOException {
        try (FileChannel database = FileChannel.open(Path.of(files[0]), StandardOpenOption.WRITE);
                FileChannel broker = FileChannel.open(Path.of(files[1]), StandardOpenOption.WRITE)) {
            database.lock(0, 1, false);
            broker.lock(0, 1, false);
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It reads who waits from /proc/locks.")
    void twoProcessesThatEachStartAServiceAndWaitForTheOtherAreNoDeadlock() {
        Path databaseFile = folder.resolve("postgres.lock");
        Path brokerFile = folder.resolve("kafka.lock");
        try (ServiceLock database = new ServiceLock(databaseFile);
                ServiceLock broker = new ServiceLock(brokerFile)) {
            FutureTask<String> start = new FutureTask<>(() -> database.alone("start the database", () -> "started"));
            Thread starter = new Thread(start);
            broker.alone("start the broker", () -> {
                Process other = new ProcessBuilder(
                                ProcessHandle.current().info().command().orElseThrow(),
                                "-cp",
                                System.getProperty("java.class.path"),
                                ServiceLockTest.class.getName(),
                                databaseFile.toString(),
                                brokerFile.toString())
                        .start();
                await().atMost(Duration.ofMinutes(1)).until(() -> Files.readAllLines(Path.of("/proc/locks")).stream()
                        .anyMatch(line -> line.contains("->") && line.contains(" " + other.pid() + " ")));
                starter.start();
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> start.isDone() || starter.getState() == Thread.State.TIMED_WAITING);
                assertThat(start).isNotDone();
                return other;
            });
            assertThat(start).succeedsWithin(Duration.ofMinutes(1)).isEqualTo("started");
        }
    }
}
