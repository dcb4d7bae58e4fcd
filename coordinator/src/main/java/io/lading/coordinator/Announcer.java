package io.lading.coordinator;

import io.lading.common.concurrent.Background;
import io.lading.common.concurrent.Chore;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.event.Broker;
import io.lading.common.settings.Settings;
import io.lading.coordinator.alert.Courier;
import io.lading.coordinator.alert.Overdue;
import io.lading.coordinator.alert.StaleTables;
import io.lading.coordinator.openlineage.LineageCourier;
import io.lading.coordinator.outcome.Aftermath;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** Tells people and other systems what has happened. Each way out has a thread of its own, so none holds up another. */
final class Announcer implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final Duration IDLE_PAUSE = Duration.ofSeconds(5);
    private static final Duration TO_PUBLISH = Duration.ofSeconds(15);

    private static final Duration LOOK_OVERDUE = Duration.ofMinutes(1);

    private final ControlStore store;
    private final Broker broker;
    private final Clock clock;
    private final Holder holder;
    private final Aftermath aftermath;
    private final Courier courier;
    private final Chore alerting;
    private final Chore publishing;
    private final Chore looking;
    private final LineageCourier lineage;
    private final Chore tellingLineage;
    private volatile boolean busy;
    private volatile Instant lookedAt = Instant.EPOCH;

    /** @param onNews called when other pipelines may have been given news */
    Announcer(
            ControlStore store,
            Broker broker,
            Settings settings,
            Holder holder,
            MeterRegistry meters,
            Clock clock,
            Runnable onNews) {
        this.store = store;
        this.broker = broker;
        this.clock = clock;
        this.holder = holder;
        StaleTables staleTables = new StaleTables(store, clock);
        this.aftermath = new Aftermath(store, holder, meters);
        this.courier = new Courier(store, settings, clock);
        this.alerting = new Chore("Sending alerts", this::pause, this::alert);
        this.publishing = new Chore("Publishing outcomes", this::pause, this::publish);
        this.lineage = new LineageCourier(store, broker, settings);
        this.tellingLineage = new Chore("Sending lineage", this::pause, lineage::deliver);
        this.looking = new Chore("Looking at runs", this::pause, () -> {
            if (aftermath.advance()) {
                onNews.run();
                alerting.wake();
                publishing.wake();
                tellingLineage.wake();
            }
            new Overdue(store, holder).look();
            if (holder.isCluster()) {
                staleTables.look();
            }
            lookedAt = clock.instant();
        });
    }

    void wake() {
        looking.wake();
    }

    /** It looks less often while there is no run. */
    void setBusy(boolean hasRuns) {
        if (busy != hasRuns) {
            busy = hasRuns;
            Stream.of(looking, alerting, tellingLineage).forEach(Chore::wake);
        }
    }

    boolean isAlive() {
        return Stream.of(looking, alerting, publishing, tellingLineage).allMatch(Chore::isAlive);
    }

    @Override
    public void close() {
        Stream.of(looking, alerting, publishing, tellingLineage).forEach(Chore::close);
        // A run that had a process to itself leaves nobody behind to tell of it.
        if (!holder.isCluster()) {
            Background.attempt("Looking at runs", aftermath::advance);
            Background.attempt("Sending alerts", this::alert);
            Background.attempt("Publishing outcomes", this::publish);
            Background.attempt("Sending lineage", lineage::deliver);
        }
    }

    private Duration pause() {
        return busy ? PAUSE : IDLE_PAUSE;
    }

    private void alert() {
        courier.deliver();
        if (holder.isCluster() && lookedAt.plus(LOOK_OVERDUE).isAfter(clock.instant())) {
            courier.beat();
        }
    }

    private void publish() {
        if (broker.reachesOthers()) {
            store.outbox().send(broker::send, TO_PUBLISH);
        }
    }
}
