package io.lading.common.error;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** The page of the manual that says what to do about each error code and each kind of alert. */
public final class Runbook {
    private static final String PAGE = "docs/runbook.md";

    private Runbook() {}

    /** The page's path on this machine, with the anchor of an error code or of a kind of alert. */
    public static String section(String codeOrKind) {
        return page() + "#" + codeOrKind.toLowerCase(Locale.ROOT);
    }

    /** The archive, the image and a checkout all have it in a folder above Lading's jars. */
    private static String page() {
        try {
            Path jar = Path.of(Runbook.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return Stream.iterate(jar, Objects::nonNull, Path::getParent)
                    .map(folder -> folder.resolve(PAGE))
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .map(Path::toString)
                    .orElse(PAGE);
        } catch (URISyntaxException e) {
            return PAGE;
        }
    }
}
