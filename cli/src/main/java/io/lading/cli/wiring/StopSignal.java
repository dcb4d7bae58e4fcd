package io.lading.cli.wiring;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Lets a command stop in good order on Ctrl-C or SIGTERM. */
public final class StopSignal {
    private static final Duration LONGEST_STOP = Duration.ofMinutes(1);

    private final CountDownLatch requested = new CountDownLatch(1);
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    private final AtomicBoolean hasFailed = new AtomicBoolean();
    private volatile Duration patience = LONGEST_STOP;

    public static StopSignal onShutdown() {
        StopSignal signal = new StopSignal();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            signal.request();
            waitFor(signal.stopped, signal.patience);
        }));
        return signal;
    }

    /** Gives the command this much longer to stop. */
    public void allow(Duration more) {
        patience = LONGEST_STOP.plus(more);
    }

    public void request() {
        requested.countDown();
        listeners.forEach(Runnable::run);
    }

    /** Notes that the command cannot go on. True the first time. */
    public boolean fail() {
        return !hasFailed.getAndSet(true);
    }

    public boolean hasFailed() {
        return hasFailed.get();
    }

    public void onRequest(Runnable listener) {
        listeners.add(listener);
    }

    /** Pauses, and returns true as soon as a stop is asked for. */
    public boolean isRequestedWithin(Duration pause) {
        return waitFor(requested, pause);
    }

    public void stopped() {
        stopped.countDown();
    }

    private static boolean waitFor(CountDownLatch latch, Duration longest) {
        try {
            return latch.await(longest.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
