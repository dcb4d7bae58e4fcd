package io.lading.cli.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.Main;
import io.lading.cli.wiring.StopSignal;
import io.lading.common.settings.Settings;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A project's folder, and the command run in it: in this process, or in one of its own. */
public final class Project implements AutoCloseable {
    public static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

    private final Path folder;
    private final Map<String, String> settings = new HashMap<>();
    private final List<Started> processes = new ArrayList<>();

    private final List<Serving> servers = new ArrayList<>();
    private String classPath = System.getProperty("java.class.path");

    public Project(Path folder) {
        this.folder = folder;
        settings.put(Settings.HTTP_PORT, "0");
    }

    public Path folder() {
        return folder;
    }

    public Project on(Warehouse warehouse) {
        settings.putAll(warehouse.settings());
        settings.putAll(TestServices.kafka());
        settings.put("LADING_DISPATCH", System.getProperty("dispatch", "share-group"));
        return this;
    }

    /** Empty text takes the setting away. */
    public Project set(String name, String value) {
        settings.put(name, value);
        return this;
    }

    /** Has the processes that it starts from now on take resources from this folder first. */
    public void overrideResources(Path resources) {
        classPath = resources + File.pathSeparator + System.getProperty("java.class.path");
    }

    public Settings settings() {
        return new Settings(settings);
    }

    public Path write(String path, String text) {
        return write(path, text.getBytes(StandardCharsets.UTF_8));
    }

    public Path write(String path, byte[] content) {
        return Io.get(() -> {
            Files.createDirectories(folder.resolve(path).getParent());
            return Files.write(folder.resolve(path), content);
        });
    }

    public void edit(String path, String old, String replacement) {
        String text = Io.get(() -> Files.readString(folder.resolve(path)));
        assertThat(text).contains(old);
        write(path, text.replace(old, replacement));
    }

    public void remove(String path) {
        assertThat(folder.resolve(path).toFile().delete()).as(path).isTrue();
    }

    /** Takes in another project's files, without its state. */
    public void copy(Path source) {
        try (Stream<Path> files = Io.get(() -> Files.walk(source))) {
            files.filter(file -> Files.isRegularFile(file)
                            && !source.relativize(file).startsWith(".lading"))
                    .forEach(file -> write(source.relativize(file).toString(), Io.get(() -> Files.readAllBytes(file))));
        }
    }

    public Call lading(String... arguments) {
        return lading(settings(), new StopSignal(), arguments);
    }

    /** Serves in this process, which is quicker to start than another. Closing what it returns stops it. */
    public Serving serveHere(String role) {
        StopSignal stop = new StopSignal();
        Settings quiet = settings().with(Map.of("LADING_LOG_LEVEL", "WARN", "LADING_LOG_FORMAT", "text"));
        Serving serving = new Serving(
                stop, CompletableFuture.supplyAsync(() -> lading(quiet, stop, role), work -> new Thread(work).start()));
        servers.add(serving);
        return serving;
    }

    public record Serving(StopSignal stop, CompletableFuture<Call> call) implements AutoCloseable {
        @Override
        public void close() {
            stop.request();
            call.join().succeeds();
        }
    }

    private Call lading(Settings given, StopSignal stop, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                inFolder(arguments).toArray(String[]::new), given, new PrintWriter(out), new PrintWriter(err), stop);
        return new Call(status, out.toString(), err.toString());
    }

    public Started start(String... arguments) {
        return start(Map.of(), arguments);
    }

    public synchronized Started start(Map<String, String> ownSettings, String... arguments) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(ownSettings);
        Started process = Started.lading(folder, all, inFolder(arguments), classPath);
        processes.add(process);
        return process;
    }

    /** A coordinator or a worker that has said it is ready. */
    public Started serve(String role) {
        return start(role).awaitSaying("is ready.");
    }

    @Override
    public void close() {
        processes.forEach(Started::askToStop);
        servers.forEach(serving -> serving.stop().request());
        processes.forEach(Started::end);
        servers.forEach(Serving::close);
    }

    private List<String> inFolder(String... arguments) {
        return Stream.concat(Stream.of("-C", folder.toString()), Stream.of(arguments))
                .toList();
    }
}
