package io.lading.cli.output;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps users' text from acting as anything but text. */
public final class Printable {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private Printable() {}

    /** On one line, with no control character that a terminal would obey. */
    public static String line(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }

    public static String lines(String text) {
        return text.lines().map(Printable::line).collect(joining(System.lineSeparator()));
    }

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String seconds(@Nullable Instant start, @Nullable Instant end) {
        return start == null || end == null
                ? ""
                : String.format(
                        Locale.ROOT, "%.1f s", Duration.between(start, end).toMillis() / 1000.0);
    }
}
