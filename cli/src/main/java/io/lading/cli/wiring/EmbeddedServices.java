package io.lading.cli.wiring;

import static java.util.Objects.requireNonNull;

import io.lading.common.concurrent.Background;
import io.lading.common.concurrent.Chore;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import io.lading.embedded.EmbeddedKafka;
import io.lading.embedded.EmbeddedPostgres;
import io.lading.embedded.StateFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** The database and the broker that a command starts for want of a setting, each on first use. */
final class EmbeddedServices {
    private static final Duration WATCHING_PAUSE = Duration.ofSeconds(2);

    private final Path folder;
    private final Settings given;
    private final Consumer<Runnable> onClose;
    private final Consumer<String> onFailure;
    private final Map<String, String> settings = new TreeMap<>();
    private @Nullable CompletableFuture<EmbeddedKafka> kafka;
    private boolean isLasting;

    /** @param onClose takes what stops each, in the order of their starts */
    EmbeddedServices(Path folder, Settings given, Consumer<Runnable> onClose, Consumer<String> onFailure) {
        this.folder = folder;
        this.given = given;
        this.onClose = onClose;
        this.onFailure = onFailure;
    }

    /** For a process that serves until it is stopped. */
    void makeLasting() {
        isLasting = true;
    }

    boolean hasDatabase() {
        return given.get(Settings.DATABASE_URL).isEmpty();
    }

    boolean hasKafka() {
        return given.get(Settings.KAFKA_SERVERS).isEmpty();
    }

    Map<String, String> settings() {
        return Collections.unmodifiableMap(settings);
    }

    /** It takes seconds, in which the command can do something else. */
    void beginKafka() {
        if (kafka == null) {
            StateFolder state = state(
                    hasDatabase() ? Settings.DATABASE_URL + " and " + Settings.KAFKA_SERVERS : Settings.KAFKA_SERVERS);
            CompletableFuture<EmbeddedKafka> starting = CompletableFuture.supplyAsync(
                    () -> new EmbeddedKafka(state, given.embeddedKafkaPort(), isLasting),
                    start -> Background.threads("kafka-start").newThread(start).start());
            onClose.accept(() -> starting.handle((started, failure) -> Optional.ofNullable(started))
                    .join()
                    .ifPresent(EmbeddedKafka::close));
            kafka = starting;
        }
    }

    Settings withDatabase() {
        if (hasDatabase() && !settings.containsKey(Settings.DATABASE_URL)) {
            StateFolder state = state(Settings.DATABASE_URL);
            EmbeddedPostgres postgres = new EmbeddedPostgres(state);
            onClose.accept(postgres::close);
            watch(postgres::failure);
            settings.putAll(postgres.settings());
        }
        return given.with(settings);
    }

    Settings withKafka() {
        if (hasKafka() && !settings.containsKey(Settings.KAFKA_SERVERS)) {
            use(startedKafka());
        }
        return given.with(settings);
    }

    /** Takes a broker that lives in this process, so that no other's exit holds up its run. True if that is a spare one. */
    boolean keepKafkaToItself() {
        if (!hasKafka() || startedKafka().isHere()) {
            return false;
        }
        startedKafka().close();
        EmbeddedKafka spare = EmbeddedKafka.spare(state(Settings.KAFKA_SERVERS));
        onClose.accept(spare::close);
        use(spare);
        return true;
    }

    /** Another server than the project's own, which is removed at the end. Returns its settings. */
    Map<String, String> startScratchDatabase(String otherwise) {
        Path scratch = state(otherwise).path().resolve("scratch-" + UUID.randomUUID());
        onClose.accept(() -> FileUtils.deleteQuietly(scratch.toFile()));
        EmbeddedPostgres postgres = new EmbeddedPostgres(StateFolder.of(scratch));
        onClose.accept(postgres::close);
        return postgres.settings();
    }

    /** The image leaves the module out. */
    StateFolder state(String otherwise) {
        if (EmbeddedServices.class.getResource("/io/lading/embedded/StateFolder.class") == null) {
            throw new UsageException("This Lading has no embedded services. Set " + otherwise + ".");
        }
        return StateFolder.of(folder);
    }

    private EmbeddedKafka startedKafka() {
        beginKafka();
        try {
            return requireNonNull(kafka).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof LadingException cause ? cause : e;
        }
    }

    private void use(EmbeddedKafka started) {
        watch(started::failure);
        settings.putAll(started.settings());
    }

    private void watch(Supplier<Optional<String>> failure) {
        onClose.accept(new Chore("Watching an embedded service", WATCHING_PAUSE, () -> failure.get()
                .ifPresent(onFailure))::close);
    }
}
