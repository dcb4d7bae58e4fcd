package io.lading.common.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lading.common.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaSettingsTest {
    @TempDir
    Path folder;

    @Test
    void settingsPassToTheClientsWithTheirReferencesResolved() throws IOException {
        Files.writeString(folder.resolve("store.txt"), "opens-the-store\n");
        assertThat(properties(Map.of(
                        "LADING_KAFKA_SECURITY_PROTOCOL",
                        "SSL",
                        "LADING_KAFKA_SSL_KEYSTORE_PASSWORD",
                        "${file:store.txt}")))
                .isEqualTo(Map.of("security.protocol", "SSL", "ssl.keystore.password", "opens-the-store"));
        assertThat(Secrets.redact("opens-the-store")).isEqualTo("***");
    }

    @Test
    void aUserAndAPasswordOfAnyTextAreScramOverTls() {
        String password = "a\"b\\n; c=//d\n'é";
        Map<String, String> properties =
                properties(Map.of("LADING_KAFKA_SASL_USERNAME", "etl", "LADING_KAFKA_SASL_PASSWORD", password));

        assertThat(properties)
                .containsEntry("security.protocol", "SASL_SSL")
                .containsEntry("sasl.mechanism", "SCRAM-SHA-512");
        assertThat(JaasContext.loadClientContext(
                                Map.of("sasl.jaas.config", new Password(properties.get("sasl.jaas.config"))))
                        .configurationEntries()
                        .get(0)
                        .getOptions())
                .isEqualTo(Map.of("username", "etl", "password", password));
    }

    @Test
    void halfALoginIsRefused() {
        assertThatThrownBy(() -> properties(Map.of("LADING_KAFKA_SASL_USERNAME", "etl")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("LADING_KAFKA_SASL_PASSWORD");
    }

    private Map<String, String> properties(Map<String, String> environment) {
        return KafkaSettings.clientProperties(new Settings(environment), folder);
    }
}
