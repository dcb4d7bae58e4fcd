package io.lading.embedded;

import com.sun.management.OperatingSystemMXBean;
import io.lading.common.settings.Settings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.SystemUtils;

/** A project's own PostgreSQL. The first process to need it starts it, and the last stops it, whoever started it. */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final String DATA = "postgres";
    private static final String USER = "lading";
    private static final int PORT_LINE = 3;
    private static final String CONFIGURATION = """

            listen_addresses = '127.0.0.1'
            unix_socket_directories = ''
            max_connections = 300
            wal_buffers = 64MB
            max_wal_size = 4GB
            wal_level = minimal
            max_wal_senders = 0
            timezone = 'UTC'
            log_timezone = 'UTC'
            log_checkpoints = off
            log_min_error_statement = panic
            """;

    private final StateFolder state;
    private final Path data;

    private final Path password;
    private final ServiceLock lock;
    private final int port;

    public EmbeddedPostgres(StateFolder state) {
        this.state = state;
        this.data = state.resolve(DATA);
        this.password = state.resolve("postgres.password");
        this.lock = new ServiceLock(state.resolve("postgres.lock"));
        try {
            this.port = lock.alone("start the embedded PostgreSQL", () -> {
                lock.share();
                OptionalInt running = runningPort();
                return running.isPresent() ? running.getAsInt() : start();
            });
        } catch (RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** The password is a reference, so these may be shown. */
    public Map<String, String> settings() {
        return Map.of(
                Settings.DATABASE_URL, "jdbc:postgresql://" + Ports.LOOPBACK + ":" + port + "/postgres",
                Settings.DATABASE_USER, USER,
                Settings.DATABASE_PASSWORD, "${file:" + password + "}");
    }

    /** Why it has gone, if it has. It comes back by itself from a crash, but not without room for its log. */
    public Optional<String> failure() {
        return StateFolder.lackOfRoom(data)
                .filter(any -> Ports.isFree(port))
                .map(cause -> "The embedded PostgreSQL has stopped. " + cause);
    }

    @Override
    public void close() {
        try (lock) {
            lock.alone("stop the embedded PostgreSQL", () -> {
                boolean last = lock.tryOwn();
                if (last && runningPort().isPresent()) {
                    PostgresPrograms.unpack(state)
                            .run("stop", "pg_ctl", "stop", "-D", DATA, "-m", "fast", "-w", "-t", "600");
                }
                lock.release();
                return last;
            });
        }
    }

    private int start() throws IOException {
        PostgresPrograms programs = PostgresPrograms.unpack(state);
        if (!Files.exists(data)) {
            initialize(programs);
        }
        int free = Ports.free();
        Files.deleteIfExists(state.resolve(PostgresPrograms.LOG));
        programs.run(
                "start",
                "pg_ctl",
                "start",
                "-D",
                DATA,
                "-l",
                PostgresPrograms.LOG,
                "-o",
                "-p " + free,
                "-w",
                "-t",
                "600");
        return free;
    }

    /** Under another name, so that a crash leaves no half-made database. */
    private void initialize(PostgresPrograms programs) throws IOException {
        Path fresh = state.resolve("postgres.new");
        if (Files.exists(fresh)) {
            PathUtils.deleteDirectory(fresh);
        }
        Files.writeString(password, UUID.randomUUID() + "\n");
        programs.run(
                "create",
                "initdb",
                "-D",
                fresh.getFileName().toString(),
                "-U",
                USER,
                "--pwfile",
                password.toString(),
                "-A",
                "scram-sha-256",
                // A random password gains nothing from being stretched, and each connection would pay for it.
                "-c",
                "scram_iterations=1",
                "-E",
                "UTF8",
                "--locale=C",
                "--locale-provider=builtin",
                "--builtin-locale=C.UTF-8");
        Files.writeString(fresh.resolve("postgresql.conf"), CONFIGURATION + sharedBuffers(), StandardOpenOption.APPEND);
        Files.move(fresh, data);
    }

    /** Staging that fits in a quarter of them is read from its file once, and not by every statement. */
    private static String sharedBuffers() {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return "shared_buffers = " + Math.max(128, Math.min(1024, (memory >> 20) / 8)) + "MB\n";
    }

    /** After a reboot, or in a copied project, the file names a process that is not this folder's server. */
    private OptionalInt runningPort() throws IOException {
        Path pidFile = data.resolve("postmaster.pid");
        if (!Files.exists(pidFile)) {
            return OptionalInt.empty();
        }
        List<String> lines = Files.readAllLines(
                pidFile,
                SystemUtils.IS_OS_WINDOWS
                        ? Charset.forName(System.getProperty("native.encoding"))
                        : StandardCharsets.UTF_8);
        boolean running = lines.size() > PORT_LINE
                && Files.exists(Path.of(lines.get(1)))
                && Files.isSameFile(Path.of(lines.get(1)), data)
                && ProcessHandle.of(Long.parseLong(lines.get(0))).isPresent()
                && !Ports.isFree(Integer.parseInt(lines.get(PORT_LINE)));
        if (!running) {
            Files.delete(pidFile);
        }
        return running ? OptionalInt.of(Integer.parseInt(lines.get(PORT_LINE))) : OptionalInt.empty();
    }
}
