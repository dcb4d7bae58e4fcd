package io.lading.common.definition;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.error.UsageException;
import io.lading.common.text.Suggestions;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Text that may hold {window_start:FORMAT}, {window_end:FORMAT}, {batch_id} and {PARAMETER}. Other braces are only text. */
public record Template(String text) {
    public static final String DAY = "uuuu-MM-dd";
    public static final String MOMENT = "uuuu-MM-dd'T'HH:mm:ssXXX";

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)(?::([^{}]+))?}");

    public Set<String> names() {
        return PLACEHOLDER.matcher(text).results().map(found -> found.group(1)).collect(Collectors.toSet());
    }

    public boolean needsWindow() {
        return names().stream().anyMatch(Template::isEdge);
    }

    /** Refuses a format that is none. */
    public Template checked() {
        try {
            fill(
                    new RunValues(0, new Window(Instant.EPOCH, Instant.EPOCH.plusSeconds(1)), Map.of()),
                    ZoneOffset.UTC,
                    DAY,
                    value -> value);
            return this;
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new UsageException("'" + text + "' has a format that is none; write it like {window_start:yyyyMMdd}");
        }
    }

    /** Also refuses a name that is none of these. */
    public Template checked(Set<String> known) {
        names().stream().filter(name -> !known.contains(name)).findFirst().ifPresent(name -> {
            throw new UsageException("{" + name + "} is no value of the run" + Suggestions.nearest(name, known));
        });
        return checked();
    }

    /**
     * With the run's values.
     *
     * @param usualFormat for an edge of the window that names none
     * @param encoding makes a value fit for its place
     */
    public String fill(RunValues run, ZoneId zone, String usualFormat, UnaryOperator<String> encoding) {
        return PLACEHOLDER.matcher(text).replaceAll(found -> {
            String name = found.group(1);
            String value = isEdge(name)
                    ? edge(name, run, zone, requireNonNullElse(found.group(2), usualFormat))
                    : name.equals("batch_id")
                            ? String.valueOf(run.batchId())
                            : run.parameters().get(name);
            return Matcher.quoteReplacement(value == null ? found.group() : encoding.apply(value));
        });
    }

    private String edge(String name, RunValues run, ZoneId zone, String format) {
        Window window = run.window();
        if (window == null) {
            throw new UsageException(
                    "'" + text
                            + "' needs a window, and the run has none. Give the pipeline a 'window', or start a run that has one.");
        }
        return DateTimeFormatter.ofPattern(format, Locale.ENGLISH)
                .format((name.startsWith("window_start") ? window.start() : window.end())
                        .atZone(name.endsWith("_utc") ? ZoneOffset.UTC : zone));
    }

    private static boolean isEdge(String name) {
        return name.startsWith("window_") && RunValues.BUILT_IN.contains(name);
    }
}
