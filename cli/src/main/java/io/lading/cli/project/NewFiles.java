package io.lading.cli.project;

import io.lading.cli.wiring.Lading;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;

/** Writes generated files into a project. Nothing that is there is overwritten. */
final class NewFiles {
    private static final int LONGEST_NAME = 50;

    private NewFiles() {}

    /** Any text as a name that needs no quotes in SQL or in YAML. */
    static String plainName(String text, String fallback) {
        String name = Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_")
                // By way of capitals, so that a sharp s becomes ss.
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "_")
                .replaceAll("^_|_$", "");
        name = name.isEmpty()
                ? fallback
                : Character.isDigit(name.charAt(0)) || name.equals("null") ? "n_" + name : name;
        return name.substring(0, Math.min(name.length(), LONGEST_NAME));
    }

    /** JSON's strings are YAML's too. */
    static String yaml(String text) {
        return Json.write(text);
    }

    static void write(Lading lading, Map<String, String> textByPath) {
        textByPath.keySet().stream()
                .filter(path -> Files.exists(lading.folder().resolve(path)))
                .findFirst()
                .ifPresent(path -> {
                    throw new UsageException(
                            "There is a file " + path + " already. Move it away, or choose another name with --name.");
                });
        textByPath.forEach((path, text) -> {
            Path file = lading.folder().resolve(path);
            try {
                Files.createDirectories(file.getParent());
                Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
            } catch (IOException e) {
                throw new LadingException(ErrorCode.LOCAL_FAILURE, "Cannot write " + file + ": " + e, e);
            }
            lading.out().println("Wrote " + path);
        });
    }
}
