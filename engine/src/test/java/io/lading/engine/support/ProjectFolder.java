package io.lading.engine.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.settings.Settings;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A project's files, and the settings that it is run with. */
public class ProjectFolder implements AutoCloseable {
    public static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

    protected final Path folder;
    protected final Map<String, String> settings = new HashMap<>();

    public ProjectFolder(Path folder) {
        this.folder = folder;
    }

    public ProjectFolder on(Warehouse warehouse) {
        settings.putAll(warehouse.settings());
        return this;
    }

    /** Empty text takes the setting away. */
    public ProjectFolder set(String name, String value) {
        settings.put(name, value);
        return this;
    }

    public Path folder() {
        return folder;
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

    @Override
    public void close() {}
}
