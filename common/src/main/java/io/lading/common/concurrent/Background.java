package io.lading.common.concurrent;

import io.lading.common.error.LadingException;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Threads that outlive their failures. */
public final class Background {
    private static final Logger LOG = LoggerFactory.getLogger(Background.class);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private Background() {}

    public static ThreadFactory threads(String name) {
        AtomicInteger count = new AtomicInteger();
        return work -> {
            Thread thread = new Thread(work, name + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }

    /** One turn of a loop. */
    @FunctionalInterface
    public interface Turn {
        void run() throws InterruptedException;
    }

    /** Repeats the turn on a thread of its own while the condition holds. */
    public static Thread loop(String name, BooleanSupplier goOn, Turn turn) {
        Thread thread = threads(name).newThread(() -> {
            try {
                while (goOn.getAsBoolean()) {
                    try {
                        turn.run();
                    } catch (RuntimeException e) {
                        if (goOn.getAsBoolean()) {
                            report(name, e);
                            Thread.sleep(PAUSE_AFTER_FAILURE.toMillis());
                        }
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        thread.start();
        return thread;
    }

    /** Runs the task now and after each pause, until the timer is shut down. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
    public static void every(Duration pause, ScheduledExecutorService timer, String name, Runnable task) {
        timer.scheduleWithFixedDelay(() -> attempt(name, task), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** For work whose failure something else makes up for. */
    public static void attempt(String name, Runnable task) {
        try {
            task.run();
        } catch (RuntimeException e) {
            report(name, e);
        }
    }

    /** An earlier interrupt does not cut it short: what follows may need the thread to be gone. */
    public static void join(Thread thread, Duration longest) {
        boolean interrupted = Thread.interrupted();
        try {
            thread.join(longest.toMillis());
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    public static void stop(ExecutorService executor, Duration longest) {
        executor.shutdown();
        try {
            executor.awaitTermination(longest.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void report(String name, RuntimeException error) {
        if (error instanceof LadingException) {
            LOG.warn("{}: {}", name, error.getMessage());
        } else {
            LOG.error("{} failed", name, error);
        }
    }
}
