package io.lading.common.settings;

import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The secrets that this process has resolved. Drivers and servers may repeat them in errors, which are then stored or sent. */
public final class Secrets {
    /** A shorter one would blank out ordinary words. */
    public static final int SHORTEST = 4;

    /** Longest first, since one may hold another. */
    private static final Set<String> KNOWN = new ConcurrentSkipListSet<>(
            Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    private static final Pattern ASSIGNED = Pattern.compile(
            "(?i)(?:password|secret|token|accountkey|\\bsig)\\s*=\\s*(?:\\{([^}]+)}|\"([^\"]+)\"|([^;&\\s]+))");

    private Secrets() {}

    public static String remember(String secret) {
        if (secret.length() >= SHORTEST) {
            KNOWN.add(secret);
        }
        return secret;
    }

    /** For a URL or a login configuration, of which only parts are secret. */
    public static void rememberWithin(String text) {
        ASSIGNED.matcher(text).results().forEach(found -> IntStream.rangeClosed(1, found.groupCount())
                .mapToObj(found::group)
                .filter(Objects::nonNull)
                .forEach(Secrets::remember));
    }

    public static String redact(String text) {
        String safe = text;
        for (String secret : KNOWN) {
            safe = safe.replace(secret, "***");
        }
        return safe;
    }
}
