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
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FinishedStepsTest {
    private static final AttemptKey FIRST = new AttemptKey(1, "first", 1);
    private static final AttemptKey SECOND = new AttemptKey(1, "second", 1);

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Semaphore timerMayRun = new Semaphore(0);
    private final BlockingQueue<List<AttemptKey>> events = new LinkedBlockingQueue<>();
    private final FinishedSteps finished = new FinishedSteps(timer, events::add);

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
        finished.tell(FIRST, Duration.ZERO, Company.RUNNING);
        finished.tell(SECOND, Duration.ZERO, Company.RUNNING);
        assertThat(events).isEmpty();
        timerMayRun.release();
        assertThat(events.poll(1, TimeUnit.MINUTES)).containsExactly(FIRST, SECOND);
    }

    @Test
    void theLastRunningStepWaitsForNothing() {
        finished.tell(FIRST, Duration.ZERO, Company.RUNNING);
        finished.tell(SECOND, Duration.ZERO, Company.NONE);
        assertThat(events).containsExactly(List.of(FIRST, SECOND));
    }

    @Test
    void aLongStepWaitsForNothing() {
        finished.tell(FIRST, Duration.ofSeconds(1), Company.RUNNING);
        assertThat(events).containsExactly(List.of(FIRST));
    }
}
