package io.lading.cli.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.Main;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The command in a process of its own, with a heap of 256 MB. */
public final class Started {
    private final Path out;
    private final Path err;
    private final Process process;

    Started(Path folder, Map<String, String> settings, List<String> arguments, String classPath) {
        this.out = Io.get(() -> Files.createTempFile(folder, ".out", ""));
        this.err = Io.get(() -> Files.createTempFile(folder, ".err", ""));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                Main.class.getName()));
        command.addAll(arguments);
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("LADING_"));
        builder.environment().putAll(settings);
        builder.environment()
                .put("XDG_CACHE_HOME", Path.of("target/cache").toAbsolutePath().toString());
        this.process = Io.get(builder::start);
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public String out() {
        return Io.get(() -> Files.readString(out));
    }

    public String err() {
        return Io.get(() -> Files.readString(err));
    }

    public Started awaitSaying(String words) {
        Waits.patiently().until(() -> err().contains(words) || !process.isAlive());
        assertThat(err()).contains(words);
        return this;
    }

    public Call end() {
        return new Call(Io.get(process::waitFor), out(), err());
    }

    /** SIGKILL. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** SIGTERM, which a frozen process has to wake up for. */
    public void askToStop() {
        signal("CONT");
        process.destroy();
    }

    public void signal(String name) {
        if (process.isAlive()) {
            Io.get(() -> new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid())
                    .start()
                    .waitFor());
        }
    }
}
