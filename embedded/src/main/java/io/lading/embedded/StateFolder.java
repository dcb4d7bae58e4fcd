package io.lading.embedded;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;

/** A project's .lading folder, which only its owner can read and which git does not see. */
public record StateFolder(Path path) {
    private static final long LEAST_ROOM_BYTES = 32 << 20;

    public static StateFolder of(Path projectFolder) {
        Path path = projectFolder.resolve(".lading");
        try {
            Files.createDirectories(path);
            // On Windows it inherits the project's permissions.
            if (!SystemUtils.IS_OS_WINDOWS) {
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
            }
            Files.writeString(path.resolve(".gitignore"), "*\n");
        } catch (IOException e) {
            throw new LadingException(
                    ErrorCode.LOCAL_FAILURE,
                    "Cannot write to " + path
                            + ", where the embedded services keep their state. "
                            + lackOfRoom(path).orElse("Make it writable.") + " Or set "
                            + Settings.DATABASE_URL + " and " + Settings.KAFKA_SERVERS + ".",
                    e);
        }
        return new StateFolder(path);
    }

    /** A sentence, if the disk is too full for a service's next file of its log. */
    static Optional<String> lackOfRoom(Path folder) {
        File existing = Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .map(Path::toFile)
                .filter(File::exists)
                .findFirst()
                .orElse(folder.toFile());
        return Optional.of("The disk of " + folder + " is full. Make room on it.")
                .filter(any -> existing.getUsableSpace() < LEAST_ROOM_BYTES);
    }

    /** For what can be made again. */
    static Path userCache() {
        Map<String, String> environment = System.getenv();
        return Path.of(
                environment.getOrDefault(
                        "XDG_CACHE_HOME",
                        environment.getOrDefault(
                                "LOCALAPPDATA",
                                environment.getOrDefault("HOME", System.getProperty("user.home")) + "/.cache")),
                "lading");
    }

    Path resolve(String name) {
        return path.resolve(name);
    }
}
