package io.lading.engine.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Public data sets, in a folder beside the checkout. A test that needs one is skipped without it. */
public final class SharedData {
    private SharedData() {}

    public static Path folder(String name) {
        Path folder = ProjectFolder.CHECKOUT.resolveSibling("shared/data/" + name);
        assumeTrue(Files.isDirectory(folder), "There is no " + folder);
        return folder;
    }
}
