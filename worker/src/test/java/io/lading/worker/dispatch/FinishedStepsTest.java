package io.lading.worker.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.control.AttemptKey;
import io.lading.worker.dispatch.FinishedSteps.Company;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FinishedStepsTest {
    private static final AttemptKey FIRST = new AttemptKey(1, "first", 1);
    private static final AttemptKey SECOND = new AttemptKey(1, "second", 1);

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Semaphore timerMayRun = new Semaphore(0);
    private final BlockingQueue<List<AttemptKey>> events = new LinkedBlockingQueue<>();
    private volatile Supplier<Company> company = () -> Company.RUNNING;
    private final FinishedSteps finished = new FinishedSteps(timer, () -> company.get(), events::add);

    @BeforeEach
    void holdTimer() {
        timer.execute(timerMayRun::acquireUninterruptibly);
    }

    @AfterEach
    void stopTimer() {
        timerMayRun.release();
        timer.shutdownNow();
    }

    @Test
    void briefStepsWaitForTheTimerAndShareAnEvent() throws InterruptedException {
        finished.tell(FIRST, Duration.ZERO);
        finished.tell(SECOND, Duration.ZERO);
        assertThat(events).isEmpty();
        timerMayRun.release();
        assertThat(events.poll(1, TimeUnit.MINUTES)).containsExactly(FIRST, SECOND);
    }

    @Test
    void whileStepsQueueACompletionWaitsLongerButNotForEver() throws InterruptedException {
        AtomicInteger looks = new AtomicInteger();
        company = () -> {
            if (looks.incrementAndGet() == 4) {
                finished.tell(SECOND, Duration.ZERO);
            }
            return Company.QUEUED;
        };
        finished.tell(FIRST, Duration.ZERO);

        timerMayRun.release();

        assertThat(events.poll(1, TimeUnit.MINUTES)).containsExactly(FIRST, SECOND);
    }

    @Test
    void theLastRunningStepWaitsForNothing() {
        finished.tell(FIRST, Duration.ZERO);
        company = () -> Company.NONE;
        finished.tell(SECOND, Duration.ZERO);
        assertThat(events).containsExactly(List.of(FIRST, SECOND));
    }

    @Test
    void aLongStepWaitsForNothing() {
        finished.tell(FIRST, Duration.ofSeconds(1));
        assertThat(events).containsExactly(List.of(FIRST));
    }
}
