package io.lading.coordinator;

import io.lading.common.concurrent.Background;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Nodes;
import io.lading.common.event.Broker;
import io.lading.common.settings.Settings;
import io.lading.coordinator.schedule.Scheduler;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;

/** Starts runs, releases their steps and repairs what events missed. Any number may serve one holder. */
public final class Coordinator implements AutoCloseable {
    private static final Duration SWEEP_PAUSE = Duration.ofMillis(500);
    private static final Duration UNCLAIMED_TOO_LONG = Duration.ofSeconds(2);
    private static final Duration LONGEST_STOP = Duration.ofSeconds(10);

    private final ControlStore store;
    private final Broker broker;
    private final Nodes.Member self;
    private final Scheduler scheduler;
    private final Semaphore news = new Semaphore(1);
    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(2, Background.threads("sweep"));
    private final FinishedListener listener;
    private final Thread loop;
    private volatile boolean running = true;

    public Coordinator(ControlStore store, Broker broker, Settings settings, Holder holder) {
        this.store = store;
        this.broker = broker;
        this.self = Nodes.Member.of("coordinator", holder, 0);
        // Before any run is submitted, so that none is taken for an orphan.
        store.nodes().renew(self, settings.lease());
        this.scheduler = new Scheduler(store, holder, key -> broker.publish(Broker.STEP_READY, key));
        this.listener = new FinishedListener(broker, holder, news::release);
        Background.every(settings.lease().dividedBy(3), timer, "Renewing the coordinator's lease", () -> store.nodes()
                .renew(self, settings.lease()));
        Background.every(SWEEP_PAUSE, timer, "Sweeping", store.nodes()::expireDeadProcessesHere);
        Background.every(SWEEP_PAUSE, timer, "Sweeping", this::expire);
        Background.every(UNCLAIMED_TOO_LONG, timer, "Sweeping", this::republish);
        this.loop = Background.loop("coordinator", () -> running, this::turn);
    }

    /** Looks at the control store now, rather than at the next sweep. */
    public void wake() {
        news.release();
    }

    @Override
    public void close() {
        running = false;
        wake();
        Background.join(loop, LONGEST_STOP);
        Background.stop(timer, LONGEST_STOP);
        listener.close();
        if (!self.holder().isCluster()) {
            Background.attempt("Ending the run", scheduler::failOwnRuns);
        }
        Background.attempt("Leaving", () -> store.nodes().leave(self));
    }

    private void turn() throws InterruptedException {
        news.acquire();
        news.drainPermits();
        if (running && scheduler.advance()) {
            wake();
        }
    }

    private void expire() {
        store.schedule().expireAttempts(self.holder());
        scheduler.forgetMembers();
        wake();
    }

    private void republish() {
        store.schedule()
                .unclaimedFor(self.holder(), UNCLAIMED_TOO_LONG)
                .forEach(key -> broker.publish(Broker.STEP_READY, key));
    }
}
