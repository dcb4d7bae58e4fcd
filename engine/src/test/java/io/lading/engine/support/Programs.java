package io.lading.engine.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Programs that a test needs beside Java. */
public final class Programs {
    private Programs() {}

    /** Without it, the test is skipped. */
    public static void assumeOnPath(String name) {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, name))),
                "There is no " + name + " on the PATH");
    }
}
