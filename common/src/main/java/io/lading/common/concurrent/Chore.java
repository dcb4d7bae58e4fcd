package io.lading.common.concurrent;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Work that is repeated on a thread of its own: after each pause, or at once when it is woken. */
public final class Chore implements AutoCloseable {
    private static final Duration LONGEST_STOP = Duration.ofSeconds(30);

    private final Semaphore wakes = new Semaphore(1);
    private final Thread thread;
    private volatile boolean running = true;

    public Chore(String name, Duration pause, Runnable work) {
        this(name, () -> pause, work);
    }

    public Chore(String name, Supplier<Duration> pause, Runnable work) {
        this.thread = Background.loop(name, () -> running, () -> {
            if (wakes.tryAcquire(pause.get().toMillis(), TimeUnit.MILLISECONDS)) {
                wakes.drainPermits();
            }
            if (running) {
                work.run();
            }
        });
    }

    public void wake() {
        wakes.release();
    }

    /** False once an error such as a lack of memory has ended its thread. */
    public boolean isAlive() {
        return !running || thread.isAlive();
    }

    @Override
    public void close() {
        running = false;
        wake();
        Background.join(thread, LONGEST_STOP);
    }
}
