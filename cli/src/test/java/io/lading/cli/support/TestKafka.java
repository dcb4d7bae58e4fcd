package io.lading.cli.support;

import io.lading.embedded.EmbeddedKafka;
import io.lading.embedded.StateFolder;
import io.lading.engine.support.Io;
import java.nio.file.Files;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** The one Kafka that all tests share. It starts on first use and stops after the last test. */
public final class TestKafka implements LauncherSessionListener {
    private static StateFolder state;
    private static EmbeddedKafka kafka;

    static synchronized Map<String, String> settings() {
        if (kafka == null) {
            state = StateFolder.of(Io.get(() -> Files.createTempDirectory("lading-test")));
            kafka = new EmbeddedKafka(state, 0);
        }
        return kafka.settings();
    }

    @Override
    public void launcherSessionClosed(LauncherSession session) {
        if (kafka != null) {
            kafka.close();
            Io.get(() -> PathUtils.deleteDirectory(state.path().getParent()));
        }
    }
}
