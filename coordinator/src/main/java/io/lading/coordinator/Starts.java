package io.lading.coordinator;

import io.lading.common.concurrent.Chore;
import io.lading.common.control.ControlStore;
import io.lading.common.event.Broker;
import io.lading.coordinator.start.Starter;
import io.lading.coordinator.start.TopicReader;
import java.time.Clock;
import java.time.Duration;

/** The ways in which a cluster starts runs by itself. */
final class Starts implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final Chore starting;
    private final TopicReader topics;
    private final Chore reading;
    private volatile boolean running = true;

    Starts(ControlStore store, Broker broker, Clock clock, Runnable onRun) {
        this.starting = new Chore("Starting runs", PAUSE, () -> {
            if (new Starter(store).advance()) {
                onRun.run();
            }
        });
        this.topics = new TopicReader(store, broker, clock, starting::wake);
        this.reading = new Chore("Reading triggers' topics", PAUSE, this::read);
    }

    void wake() {
        starting.wake();
    }

    boolean isAlive() {
        return starting.isAlive() && reading.isAlive();
    }

    @Override
    public void close() {
        running = false;
        reading.close();
        starting.close();
        topics.close();
    }

    private void read() {
        for (boolean more = true; more && running; ) {
            more = topics.read();
        }
    }
}
