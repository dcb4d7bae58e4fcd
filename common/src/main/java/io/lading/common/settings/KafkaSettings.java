package io.lading.common.settings;

import io.lading.common.error.UsageException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.jspecify.annotations.Nullable;

/** The LADING_KAFKA_ settings as the clients take them. */
public final class KafkaSettings {
    private static final String PREFIX = "LADING_KAFKA_";
    private static final String USER = PREFIX + "SASL_USERNAME";
    private static final String PASSWORD = PREFIX + "SASL_PASSWORD";

    private KafkaSettings() {}

    /** LADING_KAFKA_SECURITY_PROTOCOL becomes security.protocol, and so on. */
    public static Map<String, String> clientProperties(Settings settings, Path projectFolder) {
        Map<String, String> properties = new HashMap<>();
        settings.names().stream().filter(name -> name.startsWith(PREFIX)).forEach(name -> {
            String given = settings.get(name).orElseThrow();
            String value = settings.resolve(given, projectFolder);
            Secrets.rememberWithin(value);
            if (name.endsWith("PASSWORD") || name.endsWith("SECRET")) {
                Secrets.remember(value);
            }
            properties.put(
                    name.substring(PREFIX.length()).toLowerCase(Locale.ROOT).replace('_', '.'), value);
        });
        String user = properties.remove("sasl.username");
        String password = properties.remove("sasl.password");
        if (user != null || password != null) {
            addLogin(properties, user, password);
        }
        return properties;
    }

    private static void addLogin(Map<String, String> properties, @Nullable String user, @Nullable String password) {
        if (user == null || password == null || properties.containsKey(SaslConfigs.SASL_JAAS_CONFIG)) {
            throw new UsageException(
                    "Set both " + USER + " and " + PASSWORD + ", or only " + PREFIX + "SASL_JAAS_CONFIG.");
        }
        Class<?> module =
                switch (properties.computeIfAbsent(SaslConfigs.SASL_MECHANISM, unset -> "SCRAM-SHA-512")) {
                    case "SCRAM-SHA-256", "SCRAM-SHA-512" -> ScramLoginModule.class;
                    case "PLAIN" -> PlainLoginModule.class;
                    default ->
                        throw new UsageException("With " + USER + ", " + PREFIX
                                + "SASL_MECHANISM is SCRAM-SHA-512, SCRAM-SHA-256 or PLAIN. Others need " + PREFIX
                                + "SASL_JAAS_CONFIG.");
                };
        properties.putIfAbsent(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, "SASL_SSL");
        properties.put(
                SaslConfigs.SASL_JAAS_CONFIG,
                module.getName() + " required username=" + quote(user) + " password=" + quote(password) + ";");
    }

    /** Kafka reads the login with a StreamTokenizer, which knows backslash escapes. */
    private static String quote(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }
}
