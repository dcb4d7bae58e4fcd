package io.lading.benchmark;

import io.lading.common.connection.Connections;
import io.lading.common.settings.Settings;
import io.lading.embedded.EmbeddedPostgres;
import io.lading.embedded.StateFolder;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.StringUtils;

/** One piece of work's folder, and all that has been started for it. */
final class Bench implements AutoCloseable {
    static final Path CHECKOUT = Path.of("").toAbsolutePath();

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(30);

    private final int runs;
    private final Path folder = Files.createTempDirectory("lading-benchmark");
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final List<Process> processes = new ArrayList<>();

    Bench(int runs) throws IOException {
        this.runs = runs;
    }

    Path folder() {
        return folder;
    }

    <T extends AutoCloseable> T keep(T resource) {
        opened.push(resource);
        return resource;
    }

    /** The embedded PostgreSQL as Lading ships it, with fsync on. */
    Server postgres() {
        Settings settings =
                new Settings(keep(new EmbeddedPostgres(StateFolder.of(folder))).settings());
        return keep(new Server(Connections.warehouseLogin(settings, folder)));
    }

    Comparison comparison(String title, String unit) {
        return new Comparison(title, unit, runs);
    }

    Path write(String name, CharSequence text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    /** It is stopped with the bench, and may not end before. */
    Process serve(Map<String, String> environment, String... command) throws IOException {
        Process process = start(environment, command);
        processes.add(process);
        keep(() -> {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroy();
            process.waitFor();
            children.forEach(ProcessHandle::destroy);
        });
        return process;
    }

    void run(Map<String, String> environment, String... command) throws IOException, InterruptedException {
        if (start(environment, command).waitFor() != 0) {
            throw failure(String.join(" ", command) + " failed");
        }
    }

    void await(Duration pause, Callable<Boolean> condition) throws Exception {
        Instant end = Instant.now().plus(LONGEST_WAIT);
        while (!condition.call()) {
            if (Instant.now().isAfter(end) || !processes.stream().allMatch(Process::isAlive)) {
                throw failure("a process has ended, or the wait is too long");
            }
            Thread.sleep(pause.toMillis());
        }
    }

    void awaitListener(int port) throws Exception {
        await(Duration.ofMillis(200), () -> {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return socket.isConnected();
            } catch (ConnectException e) {
                return false;
            }
        });
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    static boolean isInstalled(String program) {
        boolean found = Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .anyMatch(each -> Files.isExecutable(Path.of(each, program)));
        if (!found) {
            System.out.printf("%nThere is no %s on the PATH, so it is left out.%n", program);
        }
        return found;
    }

    @Override
    public void close() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
        PathUtils.deleteDirectory(folder);
    }

    private Process start(Map<String, String> environment, String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()));
        builder.environment().keySet().removeIf(name -> name.startsWith("LADING_"));
        builder.environment().putAll(environment);
        return builder.start();
    }

    private IllegalStateException failure(String what) throws IOException {
        return new IllegalStateException(
                what + ":\n" + StringUtils.right(Files.readString(folder.resolve("log")), 4000));
    }
}
