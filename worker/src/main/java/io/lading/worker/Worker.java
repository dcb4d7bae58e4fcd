package io.lading.worker;

import io.lading.common.concurrent.Background;
import io.lading.common.connection.Connections;
import io.lading.common.control.AttemptKey;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Membership;
import io.lading.common.control.NodeLease;
import io.lading.common.control.Nodes;
import io.lading.common.control.Outcome;
import io.lading.common.control.Reservations;
import io.lading.common.control.Run;
import io.lading.common.control.Stops;
import io.lading.common.dag.Definition;
import io.lading.common.database.Session;
import io.lading.common.error.LadingException;
import io.lading.common.error.NewerStoreException;
import io.lading.common.event.Broker;
import io.lading.common.settings.Settings;
import io.lading.common.source.SourceConnectors;
import io.lading.engine.api.Ledgers;
import io.lading.engine.api.LoadAdmin;
import io.lading.engine.api.LoadEngine;
import io.lading.worker.attempt.Assignment;
import io.lading.worker.attempt.Attempt;
import io.lading.worker.dispatch.FinishedSteps;
import io.lading.worker.dispatch.ReadySteps;
import io.lading.worker.dispatch.Reserver;
import io.lading.worker.dispatch.StepGroups;
import io.lading.worker.outside.Reach;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Takes step-ready events while it has a free slot, reserves their steps and runs them. It keeps no state. */
public final class Worker implements Membership {
    private static final Duration POLL = Duration.ofMillis(500);
    private static final Duration LONGEST_HOLD = Duration.ofMillis(200);
    private static final Duration LONGEST_GATHERING = Duration.ofMillis(1);
    /** How soon an event that is waiting at the broker arrives. */
    private static final Duration NEXT_EVENT = Duration.ofMillis(10);

    private static final Duration EVENT_OVERDUE = Duration.ofSeconds(5);
    private static final Duration CANCELS_PAUSE = Duration.ofSeconds(1);
    private static final Duration TIDY_PAUSE = Duration.ofSeconds(5);
    private static final Duration LONGEST_STOP = Duration.ofSeconds(10);
    /** A load may read from the database that it writes to. */
    private static final int CONNECTIONS_PER_STEP = 2;
    /** Migrating a ledger takes this many at once. */
    private static final int SPARE_CONNECTIONS = 3;

    private final ControlStore store;
    /** Leases have a connection of their own, so that busy steps cannot starve them. */
    private final ControlStore leases;

    private final Broker broker;
    private final Duration lease;
    private final Duration drain;
    private final Nodes.Member self;
    private final NodeLease membership;
    private final MeterRegistry meters;
    private final Ledgers ledgers;
    private final LoadEngine engine;
    private final Reach reach;
    private final Semaphore freeSlots;
    private final Set<Attempt> attempts = ConcurrentHashMap.newKeySet();
    private final ExecutorService steps = Executors.newCachedThreadPool(Background.threads("step"));
    private final ScheduledExecutorService timer =
            Executors.newScheduledThreadPool(4, Background.threads("worker-timer"));
    private final ReadySteps ready;
    private final Reserver reserver;
    private final FinishedSteps finished;
    private final Thread dispatcher;
    private long lookedNanos = System.nanoTime();
    private boolean eventsAreMissing;

    private volatile boolean stepsQueue;
    private volatile long queueEndedNanos = System.nanoTime() - NEXT_EVENT.toNanos();
    private volatile boolean running = true;
    private volatile @Nullable NewerStoreException outdated;

    public Worker(
            String label,
            Holder holder,
            ControlStore store,
            Broker broker,
            Settings settings,
            SourceConnectors connectors,
            MeterRegistry meters) {
        this.meters = meters;
        // A run that has a process to itself has no other worker to hand over to.
        this.drain = holder.isCluster() ? settings.drain() : Duration.ZERO;
        // Whoever starts a run on their own machine could start the command too.
        this.reach = new Reach(!holder.isCluster() || settings.allowsCommands(), null);
        this.store = store;
        this.broker = broker;
        this.lease = settings.lease();
        this.self = Nodes.Member.of(label, holder, settings.workerSlots());
        this.freeSlots = new Semaphore(self.slots());
        this.ready = StepGroups.join(broker, holder);
        this.reserver = new Reserver(store, self, lease, this::start);
        this.finished = new FinishedSteps(timer, this::company, keys -> broker.publish(Broker.STEP_FINISHED, keys));
        this.leases = store.reopen(1);
        this.ledgers = new Ledgers(
                new Connections(settings, CONNECTIONS_PER_STEP * self.slots() + SPARE_CONNECTIONS), store.id());
        this.engine = new LoadEngine(ledgers.connections(), connectors);
        this.membership = new NodeLease(leases.nodes(), self, lease);
        Gauge.builder("lading.worker.steps", attempts::size)
                .tag("worker", label)
                .register(meters);
        Gauge.builder("lading.worker.slots", self::slots).tag("worker", label).register(meters);
        Background.every(lease.dividedBy(3), timer, "Renewing leases", this::renewLeases);
        Background.every(CANCELS_PAUSE, timer, "Looking for cancelled runs", this::stopCancelled);
        Background.every(CANCELS_PAUSE, timer, "Looking for lock waits", () -> attempts.forEach(Attempt::tellLockWait));
        if (holder.isCluster()) {
            Background.every(TIDY_PAUSE, timer, "Emptying staging", this::emptyStaging);
        }
        this.dispatcher = Background.loop("dispatcher", () -> running, this::dispatch);
    }

    /** Empties the staging of runs that completed with no rejects. A cluster's workers do so by themselves. */
    public void emptyStaging() {
        for (Run run : store.runs().withStagingToEmpty(self.holder())) {
            Definition definition = store.versions().get(run.versionHash());
            definition.pipeline().loads().stream()
                    .filter(load -> load.options().enabled())
                    .forEach(load -> {
                        try (Session session = ledgers.open(
                                        load.options().connection(), definition.resources(), run.projectFolder())
                                .session()) {
                            new LoadAdmin(session).emptyStaging(load, run.uuid());
                        }
                    });
            store.runs().markStagingEmptied(run);
        }
    }

    @Override
    public boolean isAlive() {
        return !running || dispatcher.isAlive();
    }

    @Override
    public boolean isReady() {
        return running && membership.isHeld();
    }

    @Override
    public Optional<LadingException> reasonToEnd() {
        return Optional.ofNullable(outdated);
    }

    /** Takes no more steps, and has its loads stop at the ends of their chunks. */
    public void drain() {
        if (running) {
            running = false;
            freeSlots.release();
            ready.wakeUp();
            Background.join(dispatcher, LONGEST_STOP);
            attempts.forEach(Attempt::drain);
            Background.attempt("Leaving Kafka", ready::close);
            Background.attempt("Leaving", membership::leave);
        }
    }

    /** What is still running when the time to drain is up is cancelled, and goes to another worker. */
    @Override
    public void close() {
        drain();
        Background.stop(steps, drain);
        attempts.forEach(attempt -> attempt.stop(Outcome.INTERRUPTED, "Its worker was told to stop."));
        Background.stop(steps, LONGEST_STOP);
        timer.shutdownNow();
        Background.stop(timer, LONGEST_STOP);
        ledgers.close();
        leases.close();
    }

    private void dispatch() throws InterruptedException {
        if (!awaitSlots(1, POLL.toNanos())) {
            ready.idle();
        } else if (running && !takeFromStore()) {
            ready.poll(POLL, event -> take(broker.read(event)));
        }
    }

    /** Those that no slot comes free for soon go back to the other workers. */
    private void take(List<AttemptKey> offered) {
        long deadline = System.nanoTime() + LONGEST_HOLD.toNanos();
        int tried = 0;
        stepsQueue = offered.size() > freeSlots.availablePermits();
        try {
            while (tried < offered.size() && gatherSlots(offered.size() - tried, deadline) && running) {
                int from = tried;
                tried = Math.min(offered.size(), from + freeSlots.availablePermits());
                if (reserver.reserve(offered.subList(from, tried))) {
                    eventsAreMissing = false;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            if (stepsQueue) {
                queueEndedNanos = System.nanoTime();
                stepsQueue = false;
            }
        }
        if (tried < offered.size()) {
            broker.publish(Broker.STEP_READY, offered.subList(tried, offered.size()));
        }
    }

    /** Reserving several steps costs little more than reserving one, so it waits a moment for more slots than one. */
    private boolean gatherSlots(int wanted, long deadline) throws InterruptedException {
        if (!awaitSlots(1, deadline - System.nanoTime())) {
            return false;
        }
        awaitSlots(Math.min(wanted, (self.slots() + 1) / 2), LONGEST_GATHERING.toNanos());
        return true;
    }

    /** Only the dispatcher takes slots, so those that it has seen stay free. */
    private boolean awaitSlots(int count, long nanos) throws InterruptedException {
        boolean areFree = freeSlots.tryAcquire(count, nanos, TimeUnit.NANOSECONDS);
        if (areFree) {
            freeSlots.release(count);
        }
        return areFree;
    }

    /** A step that nobody takes although this worker is free means that events do not arrive. Until one does, the store serves. */
    private boolean takeFromStore() {
        if (!eventsAreMissing && System.nanoTime() - lookedNanos < EVENT_OVERDUE.toNanos()) {
            return false;
        }
        lookedNanos = System.nanoTime();
        boolean taken =
                store.schedule().unclaimedFor(self.holder(), eventsAreMissing ? Duration.ZERO : EVENT_OVERDUE).stream()
                        .anyMatch(step -> reserver.reserve(List.of(step.key())));
        eventsAreMissing |= taken;
        return taken;
    }

    private void start(Assignment assignment, Reservations reservation) {
        Attempt attempt = new Attempt(assignment, reservation, store, ledgers, engine, reach);
        freeSlots.acquireUninterruptibly();
        attempts.add(attempt);
        steps.execute(() -> run(attempt, assignment.node().options().timeout()));
    }

    private void run(Attempt attempt, @Nullable Duration timeout) {
        Future<?> deadline = timeout == null
                ? CompletableFuture.completedFuture(null)
                : timer.schedule(
                        () -> attempt.stop(
                                Outcome.TIMED_OUT, "The step passed its timeout of " + timeout.toSeconds() + " s."),
                        timeout.toMillis(),
                        TimeUnit.MILLISECONDS);
        long startedNanos = System.nanoTime();
        try {
            Background.attempt("Storing an outcome", () -> {
                Outcome outcome = runOrRetire(attempt);
                meters.timer("lading.attempts", "outcome", outcome.name().toLowerCase(Locale.ROOT))
                        .record(since(startedNanos));
            });
        } finally {
            deadline.cancel(false);
            attempts.remove(attempt);
            freeSlots.release();
        }
        finished.tell(attempt.key(), since(startedNanos));
    }

    private FinishedSteps.Company company() {
        if (running && (stepsQueue || since(queueEndedNanos).compareTo(NEXT_EVENT) < 0)) {
            return FinishedSteps.Company.QUEUED;
        }
        return running && !attempts.isEmpty() ? FinishedSteps.Company.RUNNING : FinishedSteps.Company.NONE;
    }

    private static Duration since(long nanos) {
        return Duration.ofNanos(System.nanoTime() - nanos);
    }

    private Outcome runOrRetire(Attempt attempt) {
        try {
            return attempt.run();
        } catch (NewerStoreException e) {
            outdated = e;
            return Outcome.INTERRUPTED;
        }
    }

    /** A load asks between its chunks as well. This reaches a statement that is under way. */
    private void stopCancelled() {
        if (attempts.isEmpty()) {
            return;
        }
        for (Stops.Stopping stopping : leases.stops().stopping()) {
            Run run = stopping.run();
            attempts.stream()
                    .filter(attempt -> attempt.isOf(run))
                    .forEach(attempt -> attempt.stop(Outcome.CANCELLED, String.valueOf(run.error())));
        }
    }

    private void renewLeases() {
        membership.renew();
        for (Attempt attempt : attempts) {
            if (!leases.reservations().sharingClaimOf(attempt.reservation()).renew(attempt.key(), lease)) {
                // Cancelling waits for the step's database, which the other leases must not.
                timer.execute(() -> attempt.stop(Outcome.LOST, "Its lease ran out."));
            }
        }
    }
}
