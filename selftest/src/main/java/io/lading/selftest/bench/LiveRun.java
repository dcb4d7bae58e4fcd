package io.lading.selftest.bench;

import io.lading.common.concurrent.Background;
import io.lading.common.control.AttemptKey;
import io.lading.common.control.Holder;
import io.lading.common.control.Nodes;
import io.lading.common.control.Outcome;
import io.lading.common.control.Reports;
import io.lading.common.control.Reservations;
import io.lading.common.control.Run;
import io.lading.common.control.Runs;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourceConnectors;
import io.lading.common.trial.Patience;
import io.lading.coordinator.schedule.Scheduler;
import io.lading.engine.api.LoadEngine;
import io.lading.worker.attempt.Assignment;
import io.lading.worker.attempt.Attempt;
import io.lading.worker.dispatch.Reserver;
import io.lading.worker.outside.Reach;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * A run that is under way. The coordinator's scheduler releases its steps, and workers' own code reserves and runs them. Only the broker
 * is left out: each released step is handed straight to the threads that race for it.
 */
public final class LiveRun implements AutoCloseable {
    /** Longer than any check, so that nothing has to be renewed. */
    private static final Duration LEASE = Duration.ofMinutes(30);

    private static final Duration SWEEP_PAUSE = Duration.ofMillis(200);
    private static final Duration LONGEST_STOP = Duration.ofSeconds(15);
    private static final int SLOTS = 4;

    private final Site site;
    private final LoadEngine engine;
    private final int rivals;
    private final Reach reach;
    private final Holder holder = Holder.ofOwn();
    private final Nodes.Member worker = Nodes.Member.of("worker", holder, SLOTS);
    private final ExecutorService threads = Executors.newCachedThreadPool(Background.threads("selftest-run"));
    private final Semaphore news = new Semaphore(0);
    private final Set<Attempt> running = ConcurrentHashMap.newKeySet();
    private final List<Throwable> errors = new CopyOnWriteArrayList<>();
    private final CompletableFuture<EndedRun> end = new CompletableFuture<>();
    private final Run run;

    /** @param rivals how many try to reserve each step at once */
    public LiveRun(
            Site site, SourceConnectors connectors, Function<Holder, Runs.Request> request, int rivals, Reach reach) {
        this.reach = reach;
        this.site = site;
        this.engine = new LoadEngine(site.ledgers().connections(), connectors);
        this.rivals = rivals;
        Nodes.Member coordinator = Nodes.Member.of("coordinator", holder, 0);
        List.of(coordinator, worker).forEach(member -> site.store().nodes().renew(member, LEASE));
        this.run = site.store().runs().submit(request.apply(holder));
        if (run.unlisted()) {
            // The bench has just listed its tables.
            site.store().runs().markListed(run, site.store().versions().get(run.versionHash()));
        }
        inThread(() -> {
            coordinate();
            Patience.until("its attempts to return", running::isEmpty);
            List.of(coordinator, worker).forEach(site.store().nodes()::leave);
            Reports reports = site.store().reports();
            end.complete(new EndedRun(
                    run.batchId(),
                    site.store().runs().find(run.batchId()).orElseThrow().status(),
                    reports.steps(run.batchId()),
                    reports.loadCounts(run.batchId()),
                    errors));
        });
    }

    public Run run() {
        return run;
    }

    /** Its attempts that have not returned. */
    public List<Attempt> running() {
        return List.copyOf(running);
    }

    public boolean hasEnded() {
        return end.isDone();
    }

    /** Fails at once if the run ends first. */
    public void await(String what, BooleanSupplier condition) {
        Patience.until(what, () -> {
            if (end.isDone()) {
                end().succeeds();
                throw new Expect.Unmet("The run ended before " + what + ".", null);
            }
            return condition.getAsBoolean();
        });
    }

    public EndedRun end() {
        try {
            return end.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        end.completeExceptionally(new LadingException(ErrorCode.STOPPED, "The run was stopped."));
        threads.shutdown();
        running.forEach(attempt -> attempt.stop(Outcome.INTERRUPTED, "The check is over."));
        Background.stop(threads, LONGEST_STOP);
    }

    private void coordinate() throws InterruptedException {
        Scheduler scheduler = new Scheduler(site.store(), holder, new CompositeMeterRegistry(), this::offer, () -> {});
        while (!end.isDone()
                && !site.store()
                        .runs()
                        .find(run.batchId())
                        .orElseThrow()
                        .status()
                        .isEnded()) {
            if (!scheduler.advance() && !news.tryAcquire(SWEEP_PAUSE.toMillis(), TimeUnit.MILLISECONDS)) {
                site.store().schedule().expireAttempts(holder);
            }
        }
    }

    private void offer(List<AttemptKey> keys) {
        for (int rival = 0; rival < rivals; rival++) {
            inThread(() -> new Reserver(site.store(), worker, LEASE, this::start).reserve(keys));
        }
    }

    private void start(Assignment assignment, Reservations reservation) {
        Attempt attempt = new Attempt(assignment, reservation, site.store(), site.ledgers(), engine, reach);
        running.add(attempt);
        inThread(() -> {
            attempt.run();
            attempt.error().ifPresent(errors::add);
            running.remove(attempt);
            news.release();
        });
    }

    private interface Work {
        void run() throws InterruptedException;
    }

    /** Whatever escapes it ends the run. */
    private void inThread(Work work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (RuntimeException | InterruptedException e) {
                end.completeExceptionally(e);
            }
        });
    }
}
