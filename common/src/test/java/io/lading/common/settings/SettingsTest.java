package io.lading.common.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lading.common.error.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @Test
    void defaults() {
        Settings settings = new Settings(Map.of());
        assertThat(List.of(
                        settings.lease(),
                        settings.workerSlots(),
                        settings.dispatch(),
                        settings.controlSchema(),
                        settings.stagingSchema()))
                .isEqualTo(List.of(Duration.ofSeconds(30), 8, Optional.empty(), "etl", "staging"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "LADING_LEASE",
                "LADING_WORKER_SLOTS",
                "LADING_DISPATCH",
                "LADING_ALLOW_COMMANDS",
                "LADING_WATCH_PAUSE",
                "LADING_EMBEDDED_KAFKA_PORT",
                "LADING_CONTROL_SCHEMA",
                "LADING_STAGING_SCHEMA"
            })
    void aWrongValueIsRefusedByItsName(String name) {
        assertThatThrownBy(new Settings(Map.of(name, "1; x"))::checked)
                .isInstanceOf(UsageException.class)
                .hasMessageStartingWith(name);
    }
}
