package io.lading.common.definition;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.error.UsageException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A glob that may hold {window_start:FORMAT}, {window_end:FORMAT} and {PARAMETER}. */
public record FilePattern(String text) {
    public static final String S3 = "s3://";
    public static final String AZURE = "az://";
    public static final String SFTP = "sftp://";

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)(?::([^}]+))?}");
    private static final Pattern GLOB_MARK = Pattern.compile("[*?\\[\\]{}\\\\]");

    /** Refuses a pattern that no run could use. */
    public void check(Set<String> parameters) {
        if (text.contains("://") && (store().isEmpty() || !fixedFolder().matches("\\w+://[^/]+/.*"))) {
            throw new UsageException(
                    "'" + text
                            + "' is neither a path nor of the form s3://BUCKET/PATH, az://CONTAINER/PATH or sftp://CONNECTION/PATH");
        }
        if (text.contains("\\")) {
            throw new UsageException("write '" + text + "' with forward slashes");
        }
        Map<String, String> samples = parameters.stream().collect(Collectors.toMap(name -> name, name -> "x"));
        try {
            FileSystems.getDefault()
                    .getPathMatcher("glob:"
                            + glob(new Window(Instant.EPOCH, Instant.EPOCH.plusSeconds(1)), ZoneOffset.UTC, samples));
        } catch (IllegalArgumentException e) {
            throw new UsageException("'" + text + "' is not a file pattern: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
    }

    /** How its store's paths begin; empty on a disk. */
    public String store() {
        return Stream.of(S3, AZURE, SFTP).filter(text::startsWith).findFirst().orElse("");
    }

    /** The bucket, container or server that follows {@link #store}. */
    public String place() {
        return StringUtils.substringBefore(text.substring(store().length()), '/');
    }

    /** What follows {@link #place} and its slash. */
    public String key() {
        return StringUtils.substringAfter(text.substring(store().length()), '/');
    }

    /** The same path under a folder, wherever it really is. */
    public FilePattern under(String folder) {
        return new FilePattern(folder + text.substring(store().length()).replaceFirst("^([A-Za-z]:)?(\\.{0,2}/)+", ""));
    }

    /** Whether it depends on the run. */
    public boolean hasPlaceholders() {
        return PLACEHOLDER.matcher(text).find();
    }

    public boolean needsWindow() {
        return PLACEHOLDER.matcher(text).results().anyMatch(placeholder -> isWindow(placeholder.group(1)));
    }

    /** Whether it names one file, the same in every run. */
    public boolean isLiteral() {
        return !GLOB_MARK.matcher(text).find();
    }

    /** The folder that every match of every run lies in or under. */
    public String fixedFolder() {
        Matcher mark = GLOB_MARK.matcher(text);
        return text.substring(0, text.lastIndexOf('/', mark.find() ? mark.start() : text.length()) + 1);
    }

    /** The glob for the files of all runs. */
    public String anyRunGlob() {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(placeholder -> placeholder.group().replaceAll("[^/]+", "*"))
                .replaceAll("(?<!^|/)\\*{2,}(?!/)|\\*{3,}", "*");
    }

    /** The glob for one run. What fills a placeholder is matched as it is spelled. */
    public String glob(@Nullable Window window, ZoneId zone, Map<String, String> parameters) {
        return PLACEHOLDER.matcher(text).replaceAll(placeholder -> {
            String name = placeholder.group(1);
            String value = parameters.get(name);
            if (isWindow(name)) {
                Window known = requireNonNull(window);
                value = format(placeholder)
                        .format((name.equals("window_start") ? known.start() : known.end()).atZone(zone));
            } else if (value == null) {
                throw new UsageException(
                        "{" + name + "} is neither window_start, window_end nor one of the pipeline's params");
            }
            return Matcher.quoteReplacement(GLOB_MARK.matcher(value).replaceAll("\\\\$0"));
        });
    }

    /** The period whose run would take this file, if the pattern has a date. */
    public Optional<Window> windowOf(
            String file, WindowRule.Previous period, ZoneId zone, Map<String, String> parameters) {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .filter(placeholder -> isWindow(placeholder.group(1)))
                .flatMap(placeholder -> IntStream.range(0, file.length())
                        .boxed()
                        .flatMap(start -> timeAt(file, start, format(placeholder)).stream())
                        .map(time -> time.atZone(zone))
                        .map(time -> period.at(
                                placeholder.group(1).equals("window_end")
                                        ? time
                                        : period.endOfPeriod(time).atZone(zone))))
                .filter(window -> matches(file, window, zone, parameters))
                .findFirst();
    }

    /** Whether the run with these values would take the file. */
    public boolean matches(String file, @Nullable Window window, ZoneId zone, Map<String, String> parameters) {
        return FileSystems.getDefault()
                .getPathMatcher("glob:"
                        + glob(window, zone, parameters).substring(fixedFolder().length()))
                .matches(Path.of(file.substring(fixedFolder().length())));
    }

    private static Optional<LocalDateTime> timeAt(String file, int start, DateTimeFormatter format) {
        try {
            TemporalAccessor found = format.parse(file, new ParsePosition(start));
            ToIntBiFunction<ChronoField, Integer> part =
                    (field, least) -> found.isSupported(field) ? found.get(field) : least;
            return Optional.of(LocalDateTime.of(
                            found.get(ChronoField.YEAR),
                            part.applyAsInt(ChronoField.MONTH_OF_YEAR, 1),
                            part.applyAsInt(ChronoField.DAY_OF_MONTH, 1),
                            part.applyAsInt(ChronoField.HOUR_OF_DAY, 0),
                            0))
                    .filter(time -> time.getYear() >= 1000 && time.getYear() < 9999);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static DateTimeFormatter format(MatchResult placeholder) {
        return DateTimeFormatter.ofPattern(requireNonNullElse(placeholder.group(2), "uuuu-MM-dd"), Locale.ENGLISH);
    }

    private static boolean isWindow(String name) {
        return name.equals("window_start") || name.equals("window_end");
    }
}
