package io.lading.coordinator;

import io.lading.common.concurrent.Background;
import io.lading.common.control.AttemptKey;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Membership;
import io.lading.common.control.NodeLease;
import io.lading.common.control.Nodes;
import io.lading.common.event.Broker;
import io.lading.common.settings.Settings;
import io.lading.coordinator.schedule.Scheduler;
import io.lading.coordinator.schedule.UnclaimedSteps;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts runs, releases their steps and repairs what events missed. Any number may serve one holder. */
public final class Coordinator implements Membership {
    private static final Duration SWEEP_PAUSE = Duration.ofMillis(500);
    private static final Duration GATHERING_PAUSE = Duration.ofMillis(50);
    private static final Duration TOPICS_PAUSE = Duration.ofSeconds(10);
    private static final Duration LONGEST_STOP = Duration.ofSeconds(10);

    /** Each has a thread, so that none which hangs can hold up the renewal of the lease. */
    private static final int TIMED_TASKS = 7;

    private final ControlStore store;
    private final Holder holder;
    private final NodeLease lease;
    private final Scheduler scheduler;
    private final Gauges gauges;
    private final Counter expired;
    private final Semaphore news = new Semaphore(1);
    private final ScheduledExecutorService timer =
            Executors.newScheduledThreadPool(TIMED_TASKS, Background.threads("sweep"));
    private final @Nullable Starts starts;
    private final Announcer announcer;
    private final FinishedListener listener;
    private final Thread loop;
    private volatile boolean running = true;

    public Coordinator(
            ControlStore store, Broker broker, Settings settings, Holder holder, MeterRegistry meters, Clock clock) {
        this.store = store;
        this.holder = holder;
        // Before any run is submitted, so that none is taken for an orphan.
        this.lease = new NodeLease(store.nodes(), Nodes.Member.of("coordinator", holder, 0), settings.lease());
        this.gauges = new Gauges(store, meters);
        this.expired = meters.counter("lading.leases.expired");
        this.listener = new FinishedListener(broker, holder, news::release);
        this.starts = holder.isCluster() ? new Starts(store, broker, clock, news::release) : null;
        this.announcer =
                new Announcer(store, broker, settings, holder, meters, clock, starts == null ? () -> {} : starts::wake);
        Consumer<List<AttemptKey>> announce = keys -> broker.publish(Broker.STEP_READY, keys);
        this.scheduler = new Scheduler(store, holder, meters, announce, announcer::wake);
        Background.every(settings.lease().dividedBy(3), timer, "Renewing the coordinator's lease", lease::renew);
        Background.every(SWEEP_PAUSE, timer, "Sweeping", whileBusy(store.nodes()::expireDeadProcessesHere));
        Background.every(SWEEP_PAUSE, timer, "Sweeping", () -> {
            whileBusy(this::expire).run();
            wake();
        });
        Background.every(
                UnclaimedSteps.TOO_LONG,
                timer,
                "Sweeping",
                whileBusy(new UnclaimedSteps(store, holder, announce)::sweep));
        Background.every(SWEEP_PAUSE, timer, "Analyzing the control store", whileBusy(store.statistics()::refresh));
        Background.every(TOPICS_PAUSE, timer, "Sweeping", store.nodes()::expireDeadProcessesHere);
        if (holder.isCluster()) {
            Background.every(TOPICS_PAUSE, timer, "Making lost topics again", broker::ensureTopics);
        }
        this.loop = Background.loop("coordinator", () -> running, this::turn);
    }

    /** Without any, there is little to look after. */
    public boolean hasRuns() {
        return scheduler.hasRuns();
    }

    @Override
    public void wake() {
        news.release();
    }

    @Override
    public boolean isAlive() {
        return !running || (loop.isAlive() && announcer.isAlive() && (starts == null || starts.isAlive()));
    }

    @Override
    public boolean isReady() {
        return running && lease.isHeld();
    }

    @Override
    public void measure() {
        gauges.refresh();
    }

    @Override
    public void close() {
        running = false;
        wake();
        Optional.ofNullable(starts).ifPresent(Starts::close);
        Background.join(loop, LONGEST_STOP);
        Background.stop(timer, LONGEST_STOP);
        listener.close();
        if (!holder.isCluster()) {
            Background.attempt("Ending the run", scheduler::failOwnRuns);
        }
        announcer.close();
        Background.attempt("Leaving", lease::leave);
    }

    private void turn() throws InterruptedException {
        news.acquire();
        news.drainPermits();
        if (running && scheduler.advance()) {
            wake();
        }
        announcer.setBusy(hasRuns());
        if (scheduler.hasLongQueue()) {
            // A round for each completion would release steps one by one, and none would share an event.
            Thread.sleep(GATHERING_PAUSE.toMillis());
        }
    }

    private void expire() {
        expired.increment((double) store.schedule().expireAttempts(holder));
        scheduler.forgetMembers();
    }

    private Runnable whileBusy(Runnable work) {
        return () -> {
            if (hasRuns()) {
                work.run();
            }
        };
    }
}
