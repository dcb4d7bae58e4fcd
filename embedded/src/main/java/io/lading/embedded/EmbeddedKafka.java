package io.lading.embedded;

import io.lading.common.concurrent.Background;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.settings.Settings;
import io.lading.common.text.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.file.StandardDeleteOption;
import org.apache.commons.lang3.SystemUtils;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.metadata.storage.Formatter;
import org.jspecify.annotations.Nullable;

/**
 * A project's own Kafka broker. It lives in the first process to need it; when that one goes, another that is using it
 * starts it again on the same port.
 */
public final class EmbeddedKafka implements AutoCloseable {
    private static final Duration STANDBY_PAUSE = Duration.ofMillis(500);

    /** Kafka would end the whole process without a word, as when its disk is full. */
    private static volatile boolean hasHalted;

    private final Path logs;
    private final Path portFile;
    private final ServiceLock lock;
    private final int port;
    private final boolean isLasting;
    private final ScheduledExecutorService standby =
            Executors.newSingleThreadScheduledExecutor(Background.threads("kafka-standby"));
    private volatile @Nullable KafkaRaftServer server;

    public EmbeddedKafka(StateFolder state, int fixedPort) {
        this(state, fixedPort, false);
    }

    /**
     * Starts it, unless another process has.
     *
     * @param fixedPort 0 for any free one
     * @param isLasting true for a cluster's, which should idle cheaply rather than form its groups at once
     */
    public EmbeddedKafka(StateFolder state, int fixedPort, boolean isLasting) {
        this.isLasting = isLasting;
        // Kafka splits its folder's path at commas.
        this.logs = state.path().toString().contains(",")
                ? StateFolder.userCache()
                        .resolve("kafka-" + Sha256.of(state.path().toString()))
                : state.resolve("kafka");
        this.portFile = state.resolve("kafka.port");
        this.lock = new ServiceLock(state.resolve("kafka.lock"));
        try {
            this.port = lock.alone(
                    "start the embedded Kafka",
                    () -> lock.tryOwn() ? start(fixedPort != 0 ? fixedPort : lastOrFreePort()) : lastPort());
        } catch (RuntimeException e) {
            lock.close();
            throw e;
        }
        Background.every(STANDBY_PAUSE, standby, "Taking over the embedded Kafka", this::takeOver);
    }

    /** A further broker, for a run that must not depend on the process that has the project's. */
    public static EmbeddedKafka spare(StateFolder state) {
        for (int number = 1; ; number++) {
            EmbeddedKafka spare = new EmbeddedKafka(StateFolder.of(state.resolve("spare-" + number)), 0);
            if (spare.isHere()) {
                return spare;
            }
            spare.close();
        }
    }

    /** Whether it lives in this process. */
    public boolean isHere() {
        return server != null;
    }

    /** Why it has given up, if it has. */
    public Optional<String> failure() {
        return Optional.of(logs)
                .filter(any -> hasHalted && isHere())
                .map(folder -> "The embedded Kafka has stopped. "
                        + StateFolder.lackOfRoom(folder).orElse("It cannot use " + folder + ", which may be deleted."));
    }

    public Map<String, String> settings() {
        return Map.of(Settings.KAFKA_SERVERS, Ports.LOOPBACK + ":" + port);
    }

    @Override
    public void close() {
        Background.stop(standby, Duration.ofMinutes(1));
        try (lock) {
            KafkaRaftServer own = server;
            if (own != null && !hasHalted) {
                lock.alone("stop the embedded Kafka", () -> {
                    own.shutdown();
                    own.awaitShutdown();
                    lock.release();
                    return port;
                });
            }
        }
    }

    private void takeOver() {
        if (server == null) {
            lock.alone("take over the embedded Kafka", () -> lock.tryOwn() ? start(port) : port);
        }
    }

    private int lastPort() throws IOException {
        return Files.exists(portFile)
                ? Integer.parseInt("0" + Files.readString(portFile).strip())
                : 0;
    }

    /** Processes that were given the last port may still be trying it. */
    private int lastOrFreePort() throws IOException {
        return lastPort() != 0 && Ports.isFree(lastPort()) ? lastPort() : Ports.free();
    }

    private int start(int clientPort) throws IOException {
        if (!Ports.isFree(clientPort)) {
            throw new LadingException(
                    ErrorCode.LOCAL_FAILURE,
                    "The embedded Kafka cannot have port " + clientPort
                            + ", which is in use. Free it, or set LADING_EMBEDDED_KAFKA_PORT to another.");
        }
        try {
            // Windows does not let Kafka delete old segments, and Kafka then halts. So there it starts empty, and keeps
            // all.
            if (SystemUtils.IS_OS_WINDOWS && Files.exists(logs)) {
                PathUtils.deleteDirectory(logs, StandardDeleteOption.OVERRIDE_READ_ONLY);
            }
            if (!Files.exists(logs.resolve("meta.properties"))) {
                new Formatter()
                        .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                        .setNodeId(1)
                        .setClusterId(Uuid.randomUuid().toString())
                        .addDirectory(logs.toString())
                        .setMetadataLogDirectory(logs.toString())
                        .setControllerListenerName("CONTROLLER")
                        .run();
            }
            Exit.Procedure halt = (status, message) -> {
                hasHalted = true;
                Thread.currentThread().setUncaughtExceptionHandler((thread, error) -> {});
                throw new IllegalStateException("it has given up");
            };
            Exit.setHaltProcedure(halt);
            Exit.setExitProcedure(halt);
            KafkaRaftServer started =
                    new KafkaRaftServer(KafkaConfig.fromProps(configuration(clientPort), false), Time.SYSTEM);
            started.startup();
            server = started;
        } catch (Exception e) {
            throw new LadingException(
                    ErrorCode.LOCAL_FAILURE,
                    "The embedded Kafka did not start: "
                            + StateFolder.lackOfRoom(logs).orElse(e.getMessage())
                            + "\nIt holds nothing that is not also in the database, so " + logs + " may be deleted.",
                    e);
        }
        Files.writeString(portFile, clientPort + "\n");
        return clientPort;
    }

    private Properties configuration(int clientPort) throws IOException {
        Properties properties = new Properties();
        try (InputStream fixed = EmbeddedKafka.class.getResourceAsStream("broker.properties")) {
            properties.load(fixed);
        }
        String clients = "PLAINTEXT://" + Ports.LOOPBACK + ":" + clientPort;
        String controller = Ports.LOOPBACK + ":" + Ports.free();
        properties.setProperty("controller.quorum.voters", "1@" + controller);
        properties.setProperty("listeners", clients + ",CONTROLLER://" + controller);
        properties.setProperty("advertised.listeners", clients);
        properties.setProperty("log.dirs", logs.toString());
        if (isLasting) {
            properties.setProperty("group.share.heartbeat.interval.ms", "2000");
        }
        if (SystemUtils.IS_OS_WINDOWS) {
            String never = String.valueOf(Duration.ofDays(36_500).toMillis());
            Stream.of(
                            "log.retention.check.interval.ms",
                            "log.roll.ms",
                            "metadata.log.segment.ms",
                            "metadata.max.retention.ms")
                    .forEach(name -> properties.setProperty(name, never));
        }
        return properties;
    }
}
