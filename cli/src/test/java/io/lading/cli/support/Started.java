package io.lading.cli.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.Main;
import io.lading.engine.support.Io;
import io.lading.engine.support.Waits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A process that a test has started. */
public final class Started {
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private final Path out;
    private final Path err;
    private final Process process;

    /** Any program. Its output is kept in the folder. */
    public Started(Path folder, ProcessBuilder builder) {
        this.out = Io.get(() -> Files.createTempFile(folder, ".out", ""));
        this.err = Io.get(() -> Files.createTempFile(folder, ".err", ""));
        this.process = Io.get(builder.redirectOutput(out.toFile()).redirectError(err.toFile())::start);
    }

    static Started lading(Path folder, Map<String, String> settings, List<String> arguments, String classPath) {
        return new Started(folder, builder(command(classPath, arguments), settings));
    }

    /** With a heap of 256 MB. Its classes go unverified, which takes a fifth off each of the suite's many starts. */
    public static List<String> command(String classPath, List<String> arguments) {
        return Stream.concat(
                        Stream.of(
                                JAVA,
                                "-Xmx256m",
                                "-XX:+UseSerialGC",
                                "-XX:TieredStopAtLevel=1",
                                "-XX:-PrintWarnings",
                                "-XX:+UnlockDiagnosticVMOptions",
                                "-XX:-BytecodeVerificationRemote",
                                "-cp",
                                classPath,
                                Main.class.getName()),
                        arguments.stream())
                .toList();
    }

    /** With these settings, and none of this process's own. */
    public static ProcessBuilder builder(List<String> command, Map<String, String> settings) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("LADING_"));
        builder.environment()
                .put(
                        "XDG_CACHE_HOME",
                        Project.CHECKOUT.resolve("cli/target/cache").toString());
        builder.environment().putAll(settings);
        return builder;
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
