package io.lading.cli.support;

import io.lading.cli.Main;
import io.lading.cli.wiring.StopSignal;
import io.lading.common.settings.Settings;
import io.lading.engine.support.ProjectFolder;
import io.lading.engine.support.Warehouse;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A project's folder, and the command run in it: in this process, or in one of its own. */
public final class Project extends ProjectFolder {
    private final List<Started> processes = new ArrayList<>();

    private final List<Serving> servers = new ArrayList<>();
    private String classPath = System.getProperty("java.class.path");

    public Project(Path folder) {
        super(folder);
        settings.put(Settings.HTTP_PORT, "0");
    }

    @Override
    public Project on(Warehouse warehouse) {
        super.on(warehouse);
        settings.putAll(TestKafka.settings());
        settings.put("LADING_DISPATCH", System.getProperty("dispatch", ""));
        return this;
    }

    @Override
    public Project set(String name, String value) {
        super.set(name, value);
        return this;
    }

    /** Has the processes that it starts from now on take resources from this folder first. */
    public void overrideResources(Path resources) {
        classPath = resources + File.pathSeparator + System.getProperty("java.class.path");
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

    public CompletableFuture<Call> inBackground(StopSignal stop, String... arguments) {
        return CompletableFuture.supplyAsync(
                () -> lading(settings(), stop, arguments), work -> new Thread(work).start());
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
