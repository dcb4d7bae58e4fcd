package io.lading.common.settings;

import static java.util.stream.Collectors.toSet;

import io.lading.common.error.UsageException;
import io.lading.common.text.Durations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process's settings: the LADING_ environment variables. */
public final class Settings {
    public static final String DATABASE_URL = "LADING_DATABASE_URL";
    public static final String DATABASE_USER = "LADING_DATABASE_USER";
    public static final String DATABASE_PASSWORD = "LADING_DATABASE_PASSWORD";
    public static final String KAFKA_SERVERS = "LADING_KAFKA_BOOTSTRAP_SERVERS";

    public static final String HTTP_PORT = "LADING_HTTP_PORT";
    public static final String ALLOW_COMMANDS = "LADING_ALLOW_COMMANDS";

    private static final Pattern SCHEMA = Pattern.compile("[a-z_][a-z0-9_]{0,62}");
    private static final Pattern SECRET_NAME = Pattern.compile(
            "(LADING|AWS|AZURE)_\\w*(PASSWORD|SECRET|SECRET_ACCESS_KEY|STORAGE_KEY|CONNECTION_STRING|TOKEN|JAAS_CONFIG)");
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{(env|file):([^}]+)}");

    /** How step-ready events reach workers. */
    public enum Dispatch {
        SHARE_GROUP,
        CONSUMER_GROUP
    }

    private final Map<String, String> environment;

    public Settings(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    /** Refuses a wrong value now, before anything has started. */
    public Settings checked() {
        lease();
        workerSlots();
        dispatch();
        allowsCommands();
        watchPause();
        embeddedKafkaPort();
        controlSchema();
        stagingSchema();
        drain();
        httpPort();
        logsJson(false);
        environment.forEach((name, value) -> {
            if (SECRET_NAME.matcher(name).matches() && !isReference(value)) {
                Secrets.remember(value);
                Secrets.rememberWithin(value);
            }
        });
        return this;
    }

    public Settings with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(more);
        return new Settings(all);
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    /** The names of those that are set. */
    public Set<String> names() {
        return environment.keySet().stream()
                .filter(name -> get(name).isPresent())
                .collect(toSet());
    }

    public Duration lease() {
        return duration("LADING_LEASE", "30s");
    }

    /** How long a worker that is told to stop lets its steps go on. */
    public Duration drain() {
        return duration("LADING_DRAIN", "1m");
    }

    public int httpPort() {
        return number(HTTP_PORT, 8080, 0, 65_535);
    }

    public boolean logsJson(boolean byDefault) {
        String format = get("LADING_LOG_FORMAT").orElse(byDefault ? "json" : "text");
        if (!format.equals("json") && !format.equals("text")) {
            throw new UsageException("LADING_LOG_FORMAT is '" + format + "'; use json or text");
        }
        return format.equals("json");
    }

    public int workerSlots() {
        return number("LADING_WORKER_SLOTS", 8, 1, 1000);
    }

    public int embeddedKafkaPort() {
        return number("LADING_EMBEDDED_KAFKA_PORT", 0, 0, 65_535);
    }

    /** Beside the project's own. */
    public Optional<Path> driversFolder() {
        return get("LADING_DRIVERS").map(Path::of);
    }

    public String controlSchema() {
        return schema("LADING_CONTROL_SCHEMA", "etl");
    }

    public String stagingSchema() {
        return schema("LADING_STAGING_SCHEMA", "staging");
    }

    /** Empty to go by what the broker has. */
    public Optional<Dispatch> dispatch() {
        return get("LADING_DISPATCH").map(mode -> switch (mode) {
            case "share-group" -> Dispatch.SHARE_GROUP;
            case "consumer-group" -> Dispatch.CONSUMER_GROUP;
            default -> throw new UsageException("LADING_DISPATCH is '" + mode + "'; use share-group or consumer-group");
        });
    }

    /** Whether a cluster's worker may run commands. */
    public boolean allowsCommands() {
        String value = get(ALLOW_COMMANDS).orElse("false");
        if (!value.matches("true|false")) {
            throw new UsageException(ALLOW_COMMANDS + " is '" + value + "'; use true or false");
        }
        return Boolean.parseBoolean(value);
    }

    /** Between two looks for the files that trigger runs. */
    public Duration watchPause() {
        return duration("LADING_WATCH_PAUSE", "5s");
    }

    public static boolean isReference(String text) {
        return REFERENCE.matcher(text).matches();
    }

    /** Replaces each ${env:NAME} and ${file:PATH} with its value. */
    public String resolve(String text, Path projectFolder) {
        return REFERENCE
                .matcher(text)
                .replaceAll(reference -> Matcher.quoteReplacement(valueOf(reference, projectFolder)));
    }

    /** One of these settings, which may itself be a reference. */
    public Optional<String> resolved(String name, Path projectFolder) {
        return get(name).map(value -> resolve(value, projectFolder));
    }

    /** Like {@link #resolve}, for text whose references are all secrets. */
    public String resolveSecrets(String text, Path projectFolder) {
        return REFERENCE
                .matcher(text)
                .replaceAll(reference -> Matcher.quoteReplacement(Secrets.remember(valueOf(reference, projectFolder))));
    }

    /** Like {@link #resolve}, for text that is a secret if it is wholly a reference. */
    public String resolveSecret(String text, Path projectFolder) {
        String value = resolve(text, projectFolder);
        return isReference(text) ? Secrets.remember(value) : value;
    }

    private String valueOf(MatchResult reference, Path projectFolder) {
        String name = reference.group(2);
        if (reference.group(1).equals("env")) {
            return get(name)
                    .orElseThrow(() -> new UsageException(
                            reference.group() + " has no value: set the environment variable " + name));
        }
        try {
            return Files.readString(projectFolder.resolve(name)).replaceFirst("\\R\\z", "");
        } catch (IOException e) {
            throw new UsageException(reference.group() + " has no value: cannot read " + projectFolder.resolve(name));
        }
    }

    private Duration duration(String name, String fallback) {
        try {
            return Durations.parse(get(name).orElse(fallback));
        } catch (UsageException e) {
            throw new UsageException(name + ": " + e.getMessage());
        }
    }

    private String schema(String name, String fallback) {
        String value = get(name).orElse(fallback);
        if (!SCHEMA.matcher(value).matches()) {
            throw new UsageException(name + " is '" + value + "'; use lower-case letters, digits and underscores");
        }
        return value;
    }

    private int number(String name, int fallback, int least, int most) {
        String value = get(name).orElse(String.valueOf(fallback));
        int number = value.matches("\\d{1,9}") ? Integer.parseInt(value) : -1;
        if (number < least || number > most) {
            throw new UsageException(name + " is '" + value + "'; use a number from " + least + " to " + most);
        }
        return number;
    }
}
